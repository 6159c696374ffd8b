"""What the board, and the notes beside it, show."""

from textual.content import Content

from mazegame.games.solo import Control, Solo
from mazegame.tui import explain
from mazegame.tui.board.scene import Scene, figures_of
from mazegame.tui.board.widget import Board
from mazegame.tui.overlays import PLAIN, View, colour_scale


def scene_of(solo: Solo, view: View, bumped: bool) -> Scene:
    walk, space, state = solo.walk, solo.solution.rules.space, solo.agent_state
    agent_cell = None if state is None else space.cell(state)
    return Scene(
        grid=space.tiles(solo.situation),
        focus=solo.pointer or (agent_cell if agent_cell and solo.step else walk.cell),
        figures=figures_of(solo.solution.level.grid, walk.cell, agent_cell, bumped),
        trail=walk.visited if view is PLAIN else None,
        overlay=view.of(solo.watched_agent, solo.situation),
        pointer=solo.pointer,
    )


def notes_on(solo: Solo, view: View, board: Board) -> tuple[str, str | Content]:
    """A heading, and what goes under it."""
    if solo.training.failure is not None:
        return "Your learner", explain.MEND_IT
    if solo.step is not None:
        return "One step", explain.step_facts(solo.agent, solo.step, solo.control is Control.TEACH)
    if solo.pointer is not None:
        return "Inspector", explain.cell_facts(solo.agent, solo.pointer, solo.situation)
    if view is PLAIN and solo.own_class:
        return (
            "Your learner",
            "t trains it. After you edit its file, f reloads it and starts it afresh.",
        )
    if view is PLAIN:
        return "This level", solo.solution.level.about or "Get the rat to the cheese."
    scale = colour_scale(board) if view.has_scale else ""
    return solo.situation.caption(view.name), Content.assemble(scale, view.legend)
