"""Mazes and curves as plain text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.text import bars, number
from mazegame.training.views import boards
from mazegame.world.actions import OFFSETS, initials
from mazegame.world.level import Cell, Level
from mazegame.world.rules import Rules
from mazegame.world.tiles import USUAL_MARK, Tile

ARROWS = "^v<>"
CURVE_COLUMNS = 68
WIDEST = 160  # a report draws no maze wider or taller than this
_WIDEST_SPACED = 40
_LANDMARKS = Tile.START, Tile.KEY, Tile.DOOR, Tile.CRUMB, Tile.CAT


def draw(level: Level, marks: dict[Cell, str]) -> str:
    gap = " " if level.cols <= _WIDEST_SPACED else ""
    return "\n".join(map(gap.join, level.lines(marks)))


def draw_route(rules: Rules, states: Sequence[int]) -> str:
    marks = {}
    for here, there in pairwise(map(rules.space.cell, states)):
        offset = there[0] - here[0], there[1] - here[1]
        if here != there and rules.level.grid[here] not in _LANDMARKS:
            marks[here] = ARROWS[OFFSETS.index(offset)] if offset in OFFSETS else "+"
    return draw(rules.level, marks)


def spelt(actions: Iterable[int]) -> str:
    return textwrap.fill(initials(actions), 80)


def draw_policy(
    rules: Rules, policy: Ints, known: Mask, title: str, unknown: str = "?"
) -> Iterator[str]:
    """`policy` and `known` are by state."""
    for situation, states in boards(rules):
        shown = states[rules.standable[states]]
        rows, cols = np.divmod(rules.space.cells(shown), rules.level.cols)
        arrows = np.where(known[shown], np.array(list(ARROWS))[policy[shown]], unknown)
        marks = dict(
            zip(zip(rows.tolist(), cols.tolist(), strict=True), arrows.tolist(), strict=True)
        )
        marks |= dict.fromkeys(situation.cats, USUAL_MARK[Tile.CAT])
        first = ", as a rat would first get to each cell" if situation.cats else ""
        yield f"\n{situation.caption(title)}{first}\n{draw(rules.level, marks)}"


def draw_curve(
    rewards: Floats,
    last: int,
    height: int = 6,
    span: tuple[float, float] | None = None,
    unit: str = "episode",
) -> str:
    low, high = span or (rewards.min(), rewards.max())
    labels = [number(high), *[""] * (height - 2), number(low), ""]
    axis = f"{unit} 1" + f" to {last:,}".rjust(len(rewards) - len(unit) - 2)
    rows = [*bars(rewards.tolist(), height, (low, high)), axis]
    return "\n".join(f"{label:>8} {row}".rstrip() for label, row in zip(labels, rows, strict=True))
