"""The views of what an agent knows, each with its legend."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from textual.content import Content

from mazegame.arrays import Ints
from mazegame.learners.snapshot import Snapshot
from mazegame.solving.solver import Solution
from mazegame.text import number
from mazegame.training import views
from mazegame.training.agent import Agent
from mazegame.tui.board.scene import SHADES, Mark, Overlay
from mazegame.tui.board.widget import Board


class View(NamedTuple):
    name: str
    legend: str
    draw: Callable[[Snapshot, Solution, Ints], Overlay] | None = None  # given states
    has_scale: bool = True

    def of(self, agent: Agent, state: int) -> Callable[[Ints], Overlay] | None:
        """In the situation of that state."""
        draw, snapshot, solution = self.draw, agent.snapshot(), agent.solution
        if draw is None:
            return None
        states_of = views.states_seen_from(solution.rules, state)
        return lambda cells: draw(snapshot, solution, states_of(cells))


def _marked(snapshot: Snapshot, solution: Solution, states: Ints, marks: Ints | int) -> Ints:
    marked = np.where(snapshot.has_tried(states), marks, Mark.UNKNOWN)
    return np.where(solution.rules.standable[states], marked, Mark.NONE)


def _values(snapshot: Snapshot, solution: Solution, states: Ints) -> Overlay:
    return Overlay(
        values=views.known_values(snapshot, solution.rules, states),
        marks=_marked(snapshot, solution, states, Mark.NONE),
        bright=views.knows_the_way(snapshot, solution.rules, states),
        labelled=True,
    )


def _arrows(snapshot: Snapshot, solution: Solution, states: Ints) -> Overlay:
    arrows = Mark.ARROW + snapshot.policy(states)
    if not snapshot.guesses:
        arrows = _marked(snapshot, solution, states, arrows)
    arrows = np.where(solution.rules.standable[states], arrows, Mark.NONE)
    return _values(snapshot, solution, states)._replace(marks=arrows, labelled=False)


def _visits(snapshot: Snapshot, solution: Solution, states: Ints) -> Overlay:
    counts = views.visit_counts(snapshot, solution.rules, states)
    marks = _marked(snapshot, solution, states, Mark.NONE)
    return Overlay(counts, marks, labelled=True, logarithmic=True)


def _mistakes(snapshot: Snapshot, solution: Solution, states: Ints) -> Overlay:
    wrong = views.mistakes(snapshot, solution, states) & snapshot.has_tried(states)
    marks = _marked(snapshot, solution, states, np.where(wrong, Mark.WRONG, Mark.NONE))
    return Overlay(np.where(wrong, 1.0, np.nan), marks)


PLAIN = View("Maze", "")
VALUES = View(
    "Values",
    "The reward it expects from each cell on.\nDim: only a hope, so far\n?  never tried",
    _values,
)
VISITS = View("Visits", "How many moves it has made from each cell.\n?  never tried", _visits)
VIEWS = (
    PLAIN,
    VALUES,
    View("Arrows", "The move it thinks best.\nDim: only a hope, so far\n?  never tried", _arrows),
    VISITS,
    View(
        "Mistakes",
        "✗ The move it thinks best is not optimal. Off its route that need not matter."
        "\n?  never tried",
        _mistakes,
        has_scale=False,
    ),
)


class ViewChoice:
    """Until the person has chosen a view, the screen may."""

    def __init__(self) -> None:
        self._suggested = PLAIN
        self._chosen: View | None = None

    @property
    def view(self) -> View:
        return self._chosen or self._suggested

    def suggest(self, view: View) -> None:
        self._suggested = view

    def choose_next(self) -> None:
        self._chosen = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]


def colour_scale(board: Board) -> Content:
    """A line for a legend, with its line end."""
    if board.span is None:
        return Content("")
    low, high = (number(end, 3) for end in board.span)
    shades = board.painter.palette.shades
    swatches = [
        ("█", colour.hex) for colour in (shades[SHADES:] if board.is_dim else shades[:SHADES])
    ]
    return Content.assemble(f"{low} ", *swatches, f" {high}\n")
