"""A level being drawn, with undo and redo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mazegame.world.legend import Meaning
from mazegame.world.level import Cell, Level, check_size
from mazegame.world.tiles import Tile

_UNDO_BYTES = 200_000_000


def blank_level(rows: int, cols: int) -> Level:
    check_size(rows, cols)
    grid = np.zeros((rows, cols), np.uint8)
    grid[-1, -1] = Tile.EXIT
    return Level(grid, "My maze")


def resized(level: Level, rows: int, cols: int) -> Level:
    """Cut or grown at the bottom and the right."""
    check_size(rows, cols)
    growth = (0, max(rows - level.rows, 0)), (0, max(cols - level.cols, 0))
    rewards = level.own_rewards
    if rewards is not None:
        rewards = np.pad(rewards[:rows, :cols], growth, constant_values=np.nan)
    grid, wind = np.pad(level.grid[:rows, :cols], growth), (*level.wind, *[0] * cols)[:cols]
    return replace(level, grid=grid, own_rewards=rewards, wind=wind)


def _bytes_in(level: Level) -> int:
    return level.grid.nbytes + (0 if level.own_rewards is None else level.own_rewards.nbytes)


class Draft:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._past: deque[Level] = deque()
        self._future: list[Level] = []
        self._in_stroke = False

    def set(self, level: Level) -> None:
        self._in_stroke = False
        if level != self.level:
            self._past.append(self.level)
            while len(self._past) > max(_UNDO_BYTES // _bytes_in(level), 1):
                self._past.popleft()
            self.level, self._future = level, []

    def paint(self, cells: Iterable[Cell], tile: Tile, *, same_stroke: bool = False) -> None:
        """A stroke is undone as one. Painting the start moves it."""
        before, changes = self.level, dict.fromkeys(cells, Meaning(tile))
        if tile == Tile.START:
            old_starts = dict.fromkeys(before.cells_of(Tile.START), Meaning(Tile.FLOOR))
            changes = old_starts | dict([changes.popitem()])
        painted = before.with_tiles(changes)
        if same_stroke and self._in_stroke:
            self.level = painted
        else:
            self.set(painted)
            self._in_stroke = self.level is not before

    def undo(self) -> None:
        self._in_stroke = False
        if self._past:
            self._future.append(self.level)
            self.level = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.level)
            self.level = self._future.pop()
