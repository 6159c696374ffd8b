"""Mazes and curves as plain text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from mazegame.engine.level import Cell, Level, Tile
from mazegame.engine.rules import OFFSETS, Floats, Ints, Mask, Rules
from mazegame.text import bars, number

ARROWS = "^v<>"
WIDEST = 160  # a report draws no maze wider or taller than this


def draw(level: Level, marks: dict[Cell, str]) -> str:
    gap = " " if level.cols <= 40 else ""
    return "\n".join(map(gap.join, level.lines(marks)))


def draw_route(rules: Rules, states: Sequence[int]) -> str:
    marks = {}
    for here, there in pairwise(map(rules.cell, states)):
        offset = there[0] - here[0], there[1] - here[1]
        if here != there and rules.level.grid[here] not in (Tile.START, Tile.KEY, Tile.DOOR):
            marks[here] = ARROWS[OFFSETS.index(offset)] if offset in OFFSETS else "*"
    return draw(rules.level, marks)


def draw_policy(
    rules: Rules, policy: Ints, known: Mask, title: str, unknown: str = "?"
) -> Iterator[str]:
    """`policy` and `known` are by state."""
    cells = rules.level.grid.size
    for has_key in (False, True)[: rules.states // cells]:
        states = np.arange(cells) + has_key * cells
        marks = {
            rules.cell(state): ARROWS[policy[state]] if known[state] else unknown
            for state in states[rules.standable[states]].tolist()
        }
        yield f"\n{title}{', with the key' if has_key else ''}\n{draw(rules.level, marks)}"


def draw_curve(
    rewards: Floats, last_episode: int, height: int = 6, span: tuple[float, float] | None = None
) -> str:
    low, high = span or (rewards.min(), rewards.max())
    labels = [number(high), *[""] * (height - 2), number(low), ""]
    axis = "episode 1" + f" to {last_episode:,}".rjust(len(rewards) - 9)
    rows = [*bars(rewards.tolist(), height, (low, high)), axis]
    return "\n".join(f"{label:>8} {row}".rstrip() for label, row in zip(labels, rows, strict=True))
