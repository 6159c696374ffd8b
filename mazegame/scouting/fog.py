"""Many rats in fog, each in a maze of its own and with a memory of it, moved all at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Array, Ints, Mask
from mazegame.learners.network import Tensor
from mazegame.world.actions import OFFSETS
from mazegame.world.level import Cell, Grid
from mazegame.world.tiles import Tile

SIGHT = 2  # cells around it that a rat sees
REACH = 3  # cells around it that a scout is told of, from its memory
WINDOW = 2 * REACH + 1
PLANES = "wall", "unseen", "exit", "visits", "recency"
SENSES = WINDOW * WINDOW * len(PLANES)

_WALL, _UNSEEN, _EXIT, _VISITS, _RECENCY = range(len(PLANES))
_FADING = (0.95 ** np.arange(200)).astype(np.float32)
_LONG_AGO = -len(_FADING)
_FADING[-1] = 0
_VISITS_SCALE = 0.5


class Maze(NamedTuple):
    grid: Grid
    start: Cell


class Fog:
    """Each maze lies in a frame of wall, and a place is an index into all of them, flattened."""

    def __init__(self, mazes: Sequence[Maze]) -> None:
        rows, cols = np.max([maze.grid.shape for maze in mazes], axis=0) + 2 * REACH
        self._shape = shape = len(mazes), int(rows), int(cols)
        self._tiles = np.zeros(shape, np.uint8).ravel()
        self._memory = np.zeros((len(self._tiles), len(PLANES)), np.float32)
        self._visits = np.zeros(len(self._tiles), np.int32)
        self._last_visit = np.zeros(len(self._tiles), np.int32)
        self._places = np.zeros(len(mazes), np.int64)
        self.moves = np.zeros(len(mazes), np.int32)
        self._ways = np.array([down * cols + right for down, right in OFFSETS])
        self._in_sight, self._in_window = (_square(reach, cols) for reach in (SIGHT, REACH))
        for rat, maze in enumerate(mazes):
            self.enter(rat, maze)

    @property
    def arrays(self) -> dict[str, Array]:
        """All that changes, to be saved or filled in."""
        names = "_tiles", "_memory", "_visits", "_last_visit", "_places", "moves"
        return {name.lstrip("_"): getattr(self, name) for name in names}

    @property
    def is_sound(self) -> bool:
        """Is each rat within its own frame?"""
        rats, rows, cols = np.unravel_index(self._places, self._shape)
        margins = rows, cols, self._shape[1] - 1 - rows, self._shape[2] - 1 - cols
        return bool((rats == np.arange(len(rats))).all() and np.min(margins) >= REACH)

    def enter(self, rat: int, maze: Maze) -> None:
        """It starts anew there, and remembers nothing."""
        _, rows, cols = self._shape
        own = slice(rat * rows * cols, (rat + 1) * rows * cols)
        self._tiles[own] = Tile.WALL
        self._inside(self._tiles, rat)[: len(maze.grid), : maze.grid.shape[1]] = maze.grid
        self._memory[own], self._visits[own], self._last_visit[own] = 0, 0, _LONG_AGO
        self._memory[own, _UNSEEN] = 1
        self.moves[rat] = -1
        self.move_to(rat, maze.start)

    def move_to(self, rat: int, cell: Cell) -> None:
        """For a rat that other rules move."""
        self._places[rat] = np.ravel_multi_index(
            (rat, cell[0] + REACH, cell[1] + REACH), self._shape
        )
        self._arrive(slice(rat, rat + 1))

    def step(self, actions: Ints) -> tuple[Ints, Mask]:
        """Returns how many open cells each has newly seen, and whether it is at an exit."""
        ahead = self._places + self._ways[actions]
        np.copyto(self._places, ahead, where=self._tiles[ahead] != int(Tile.WALL))
        return self._arrive(slice(None)), self._tiles[self._places] == int(Tile.EXIT)

    def senses(self) -> Tensor:
        """By rat: the planes of each cell of its window."""
        window = self._places[:, None] + self._in_window
        senses = self._memory.take(window, axis=0)
        age = self.moves[:, None] - self._last_visit.take(window)
        senses[..., _RECENCY] = _FADING.take(age, mode="clip")
        return senses.reshape(len(window), SENSES)

    def open_ways(self) -> Mask:
        """By rat and action. It sees the walls beside it, as a person does."""
        is_open: Mask = self._tiles[self._places[:, None] + self._ways] != int(Tile.WALL)
        return is_open

    def cell(self, rat: int) -> Cell:
        _, row, col = np.unravel_index(self._places[rat], self._shape)
        return int(row) - REACH, int(col) - REACH

    def seen(self, rat: int) -> Mask:
        seen: Mask = self._inside(self._memory[:, _UNSEEN], rat) == 0
        return seen

    def _inside(self, by_place: Array, rat: int) -> Array:
        return by_place.reshape(self._shape)[rat, REACH:-REACH, REACH:-REACH]

    def _arrive(self, rats: slice) -> Ints:
        self.moves[rats] += 1
        places, memory = self._places[rats], self._memory
        self._visits[places] += 1
        self._last_visit[places] = self.moves[rats]
        memory[places, _VISITS] = _VISITS_SCALE * np.log1p(self._visits[places])
        around = places[:, None] + self._in_sight
        is_new = memory[around, _UNSEEN] > 0
        new, tiles = around[is_new], self._tiles[around]
        memory[new, _UNSEEN] = 0
        memory[new, _WALL] = tiles[is_new] == int(Tile.WALL)
        memory[new, _EXIT] = tiles[is_new] == int(Tile.EXIT)
        found: Ints = (is_new & (tiles != int(Tile.WALL))).sum(axis=1)
        return found


def _square(reach: int, cols: int) -> Ints:
    steps = np.arange(-reach, reach + 1)
    return np.add.outer(steps * cols, steps).ravel()
