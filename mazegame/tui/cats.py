"""The cats on the board: their steps one after the other, and the moves that they make fatal."""

from collections.abc import Callable

from textual.widget import Widget

from mazegame.tui.board.scene import Badge, Figure
from mazegame.tui.clocks import Alarm
from mazegame.world.actions import ARROWS, OFFSETS
from mazegame.world.level import Cell
from mazegame.world.rules import Rules
from mazegame.world.walk import Walk

_STEP_SECONDS = 0.085
CAT_RULE = "The cat takes two steps to your one, sideways towards you if it can."


class CatMotion:
    """Only the picture lags: the move is over at once, so no key ever waits for it."""

    def __init__(self, owner: Widget, redraw: Callable[[], object]) -> None:
        self._alarm, self._redraw = Alarm(owner), redraw
        self._frames: list[tuple[Cell, ...]] = []  # still to be shown, before the last
        self._states: list[int] = []  # of the move

    def start(self, walk: Walk) -> None:
        self._frames, self._states = walk.cat_steps[:-1], walk.states[-2:]
        self._wait()

    def figures(self, walk: Walk) -> dict[Cell, Figure]:
        if self._frames and walk.states[-2:] == self._states:
            return dict.fromkeys(self._frames[0], Figure.CAT)
        figures = cat_figures(walk.rules, walk.state)
        if walk.moves and not walk.terminated and Figure.TWO_CATS not in figures.values():
            figures |= dict.fromkeys(figures.keys() & walk.cat_steps[0], Figure.STUCK_CAT)
        return figures

    def _wait(self) -> None:
        if self._frames:
            self._alarm.after(_STEP_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        self._frames = self._frames[1:]
        self._wait()
        self._redraw()


def cat_figures(rules: Rules, state: int) -> dict[Cell, Figure]:
    rat, cats = rules.space.cell(state), rules.space.situation(state).cats
    hunting = Figure.CAT if len(set(cats)) == len(cats) else Figure.TWO_CATS
    return {cat: Figure.FED_CAT if cat == rat else hunting for cat in cats}


def cell_towards(walk: Walk, action: int) -> Cell:
    """It may be off the grid."""
    return walk.cell[0] + OFFSETS[action][0], walk.cell[1] + OFFSETS[action][1]


def fatal_badges(walk: Walk) -> dict[Cell, int]:
    cells = {cell_towards(walk, action) for action in walk.fatal_moves}
    return dict.fromkeys(cells.difference(walk.situation.cats), Badge.FATAL)


def fatal_words(walk: Walk) -> str:
    """A bump against the edge has no cell to mark."""
    if len(walk.fatal_moves) == len(ARROWS):
        return "Every move is fatal now: press u to undo."
    arrows = " ".join(ARROWS[action] for action in walk.fatal_moves)
    return f"Fatal now: {arrows}" if arrows else ""
