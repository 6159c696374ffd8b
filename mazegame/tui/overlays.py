"""The views of what an agent knows, each with its legend."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from textual.content import Content

from mazegame.engine import views
from mazegame.engine.agent import Agent
from mazegame.engine.rules import Ints
from mazegame.text import number
from mazegame.tui.board.scene import SHADES, Mark, Overlay
from mazegame.tui.board.widget import Board


class View(NamedTuple):
    name: str
    legend: str
    draw: Callable[[Agent, Ints], Overlay] | None = None  # given states
    has_scale: bool = True

    def of(self, agent: Agent, has_key: bool) -> Callable[[Ints], Overlay] | None:
        draw, first = self.draw, has_key * agent.level.grid.size
        return None if draw is None else lambda cells: draw(agent, cells + first)


def _marked(agent: Agent, states: Ints, marks: Ints | int) -> Ints:
    untried = np.isnan(views.visit_counts(agent, states))
    return np.where(untried, Mark.UNKNOWN, marks) * agent.rules.standable[states]


def _values(agent: Agent, states: Ints) -> Overlay:
    values, bright = views.known_values(agent, states), views.knows_the_way(agent, states)
    return Overlay(values, _marked(agent, states, Mark.NONE), bright, labelled=True)


def _arrows(agent: Agent, states: Ints) -> Overlay:
    arrows = _marked(agent, states, Mark.ARROW + agent.ranking[states].argmax(axis=-1))
    return _values(agent, states)._replace(marks=arrows, labelled=False)


def _visits(agent: Agent, states: Ints) -> Overlay:
    counts, marks = views.visit_counts(agent, states), _marked(agent, states, Mark.NONE)
    return Overlay(counts, marks, labelled=True, logarithmic=True)


def _mistakes(agent: Agent, states: Ints) -> Overlay:
    wrong = views.mistakes(agent, states) & ~np.isnan(views.visit_counts(agent, states))
    marks = _marked(agent, states, wrong * Mark.WRONG)
    return Overlay(np.where(wrong, 1.0, np.nan), marks)


PLAIN = View("Maze", "")
VALUES = View(
    "Values",
    "The reward it expects from each cell on.\nDim: no way out known yet\n?  never tried",
    _values,
)
VIEWS = (
    PLAIN,
    VALUES,
    View("Arrows", "The move it thinks best.\nDim: no way out known yet\n?  never tried", _arrows),
    View("Visits", "How many moves it has made from each cell.\n?  never tried", _visits),
    View(
        "Mistakes",
        "✗ The move it thinks best is not optimal. Off its route that need not matter."
        "\n?  never tried",
        _mistakes,
        has_scale=False,
    ),
)


def colour_scale(board: Board) -> Content:
    """A line for a legend, with its line end."""
    if board.span is None:
        return Content("")
    low, high = (number(end, 3) for end in board.span)
    swatches = [("█", colour.hex) for colour in board.painter.palette.shades[:SHADES]]
    return Content.assemble(f"{low} ", *swatches, f" {high}\n")
