"""What the board, and the notes beside it, show."""

import numpy as np
from textual.content import Content

from mazegame.games.solo import Control, Solo
from mazegame.tui import explain
from mazegame.tui.board.scene import Badge, Scene, figures_of
from mazegame.tui.board.widget import Board
from mazegame.tui.cats import CatMotion, cat_figures, cell_towards, fatal_badges
from mazegame.tui.overlays import PLAIN, View, colour_scale
from mazegame.world.level import Cell

_MOST_GLOWING = 200


def scene_of(solo: Solo, view: View, cats: CatMotion, *, bumped: bool, marks_fatal: bool) -> Scene:
    walk, rules, watched = solo.walk, solo.solution.rules, solo.watched_state
    is_yours = solo.agent_state is None or solo.has_steered
    your_cell: Cell | None = walk.cell
    agent_cell = None if solo.agent_state is None else rules.space.cell(solo.agent_state)
    if rules.space.opening.cats:  # they chase one rat, so a second would only confuse
        your_cell, agent_cell = (your_cell, None) if is_yours else (None, agent_cell)
    figures = figures_of(rules.level.grid, your_cell, agent_cell, bumped)
    badges = fatal_badges(walk) if marks_fatal and is_yours else {}
    if (advice := solo.adviser.advice) and advice.after_moves == walk.moves:
        badges[cell_towards(walk, advice.action)] = Badge.HINT + advice.action
    if solo.pointer:
        badges[solo.pointer] = Badge.POINTER
    return Scene.of(
        rules.space,
        rules.space.situation(watched),
        focus=solo.pointer or (agent_cell if agent_cell and solo.step else walk.cell),
        figures=figures | (cats.figures(walk) if is_yours else cat_figures(rules, watched)),
        trail=walk.visited if view is PLAIN else None,
        overlay=view.of(solo.watched_agent, watched),
        badges=badges,
        glow=_glow(solo) if agent_cell else {},
    )


def _glow(solo: Solo) -> dict[Cell, float]:
    """Traces, or rehearsals. The strongest in a cell counts."""
    agent = solo.watched_agent
    states, strengths = agent.snapshot().glow()
    strongest = np.argsort(strengths[: len(states)])[-_MOST_GLOWING:]
    return {agent.rules.space.cell(states[each]): strengths[each] for each in strongest}


def notes_on(solo: Solo, view: View, board: Board, caption: str) -> tuple[str, str | Content]:
    """A heading, and what goes under it."""
    if solo.training.failure is not None:
        return "Stopped", explain.MEND_IT if solo.own_class else "Backspace starts a new agent."
    if solo.step is not None:
        return "One step", explain.step_facts(solo.agent, solo.step, solo.control is Control.TEACH)
    if solo.pointer is not None:
        return "Inspector", explain.cell_facts(solo.agent, solo.pointer, solo.watched_state)
    if view is PLAIN and solo.own_class:
        return (
            "Your learner",
            "t trains it. After you edit its file, f reloads it and starts it afresh.",
        )
    if view is PLAIN:
        return "This level", caption
    scale = colour_scale(board) if view.has_scale else ""
    situation = solo.solution.rules.space.situation(solo.watched_state)
    return situation.caption(view.name), Content.assemble(scale, view.legend)
