"""A scout in a level, to be watched: it explores, and meanwhile may train in other mazes."""

import threading
from collections.abc import Callable, Iterator
from typing import cast

import numpy as np

from mazegame.arrays import Mask
from mazegame.scouting.fog import REACH
from mazegame.scouting.mazes import maze_of
from mazegame.scouting.runs import Outing, ScoutRun, most_moves
from mazegame.scouting.scout import Scout
from mazegame.storage.scouts import KeptScout
from mazegame.training.trainer import new_seed
from mazegame.world.level import Cell, Level
from mazegame.world.tiles import Tile


class Expedition:
    def __init__(
        self, level: Level, start: Cell, scout: Scout | None, warn: Callable[[str], object]
    ) -> None:
        """With no scout it is the kept one. Raises `MazeError` for tiles that no scout knows."""
        self.level, self._maze = level, maze_of(level)._replace(start=start)
        self._limit = most_moves(self._maze)
        self._kept = None if scout else KeptScout(new_seed(), warn)
        self.scout = scout or cast(KeptScout, self._kept).scout
        self.runs: list[ScoutRun] = []
        self._lock = threading.Lock()
        self.restart()

    @property
    def cell(self) -> Cell:
        return self.outing.fog.cell(0)

    @property
    def moves(self) -> int:
        return int(self.outing.fog.moves[0])

    @property
    def is_out(self) -> bool:
        return bool(self.level.grid[self.cell] == Tile.EXIT)

    @property
    def is_over(self) -> bool:
        return self.is_out or self.moves >= self._limit

    @property
    def window(self) -> Mask:
        """The cells that its network is told of."""
        (row, col), window = self.cell, np.zeros(self.level.grid.shape, bool)
        window[max(row - REACH, 0) : row + REACH + 1, max(col - REACH, 0) : col + REACH + 1] = True
        return window

    def restart(self) -> None:
        self.outing = Outing(self.scout.network, self._maze, new_seed())
        self.trail = np.zeros(self.level.grid.shape, bool)

    def move(self, action: int | None = None) -> None:
        """With no action, the scout's own."""
        if not self.is_over:
            self.trail[self.cell] = True
            self.outing.fog.step(np.array([self.outing.choose() if action is None else action]))
            if self.is_over:
                self.runs.append(ScoutRun(self.is_out, self.moves))

    def train(self) -> Iterator[float]:
        """For ever, in slices."""
        while True:
            with self._lock:
                self.scout.train_a_round()
            yield 0.0

    def keep(self) -> None:
        with self._lock:
            if self._kept:
                self._kept.save()
