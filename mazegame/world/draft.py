"""A level being drawn, with undo and redo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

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
    kept = level.grid[:rows, :cols]
    return replace(level, grid=np.pad(kept, ((0, rows - len(kept)), (0, cols - kept.shape[1]))))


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
            while len(self._past) > max(_UNDO_BYTES // level.grid.size, 1):
                self._past.popleft()
            self.level, self._future = level, []

    def paint(self, cells: Iterable[Cell], tile: Tile, *, same_stroke: bool = False) -> None:
        """A stroke is undone as one. Painting the start moves it."""
        grid = self.level.grid.copy()
        for cell in cells:
            if tile == Tile.START:
                grid[grid == Tile.START] = Tile.FLOOR
            grid[cell] = tile
        painted, before = replace(self.level, grid=grid), self.level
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
