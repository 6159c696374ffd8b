"""The one place that knows what a state's number means."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.errors import MazeError
from mazegame.world.level import Cell, Grid, Level
from mazegame.world.tiles import TILES, Tile


class Situation(NamedTuple):
    """All of a state but where the rat is."""

    has_key: bool = False

    def caption(self, title: str) -> str:
        return f"{title}, with the key" if self.has_key else title


OPENING = Situation()


class StateSpace:
    """A state is `row * cols + column`, plus `rows * cols` once the key is held.

    Where many cells are passed at once, each is its place in the flattened grid.
    """

    def __init__(self, level: Level) -> None:
        self._level, self._cells = level, level.grid.size
        self.situations = (OPENING, Situation(has_key=True)) if level.has(Tile.KEY) else (OPENING,)
        self.count = len(self.situations) * self._cells

    def state(self, cell: Cell, situation: Situation = OPENING) -> int:
        return cell[0] * self._level.cols + cell[1] + situation.has_key * self._cells

    def states(self, cells: Ints, situation: Situation = OPENING) -> Ints:
        return cells + situation.has_key * self._cells

    def board(self, situation: Situation = OPENING) -> Ints:
        """The state of every cell, in the shape of the grid."""
        cells = np.arange(self._cells, dtype=np.int32).reshape(self._level.grid.shape)
        return self.states(cells, situation)

    def after_entering(self, cells: Ints, tiles: Grid, situation: Situation) -> Ints:
        """The states of a rat that has just entered these cells, which had these tiles."""
        entered = self.states(cells, situation)
        entered[tiles == int(Tile.KEY)] += self._cells
        return entered

    def cell(self, state: int) -> Cell:
        return divmod(int(state) % self._cells, self._level.cols)

    def cells(self, states: Ints) -> Ints:
        return states % self._cells

    def situation(self, state: int) -> Situation:
        return self.situations[int(state) // self._cells]

    def by_situation(self, states: Ints) -> Iterator[tuple[Situation, Ints]]:
        """These states, a board at a time."""
        for number, situation in enumerate(self.situations):
            if len(found := states[states // self._cells == number]):
                yield situation, found

    def tiles(self, situation: Situation) -> Grid:
        """The grid as it stands in a situation."""
        return self._unlocked if situation.has_key else self._level.grid

    def describe(self, state: int) -> str:
        row, col = self.cell(state)
        return f"{row},{col} with key" if self.situation(state).has_key else f"{row},{col}"

    def columns(self, states: Ints) -> dict[str, Ints]:
        """What these states stand for, as the columns of a table."""
        has_key, row, column = np.unravel_index(states, (2, *self._level.grid.shape))
        return {"row": row, "column": column, "has_key": has_key}

    def states_of(self, columns: Mapping[str, Floats]) -> Ints | None:
        """The reverse of `columns`; or from a `state` column; None if there is neither."""
        if {"row", "column"} <= columns.keys():
            places = [columns.get("has_key", 0 * columns["row"]), columns["row"], columns["column"]]
            shape: tuple[int, ...] = (len(self.situations), *self._level.grid.shape)
        elif "state" in columns:
            places, shape = [columns["state"]], (self.count,)
        else:
            return None
        if not all(
            np.isin(each, range(size)).all() for each, size in zip(places, shape, strict=True)
        ):
            raise MazeError("a row is for a state that this level does not have")
        return np.ravel_multi_index(tuple(each.astype(int) for each in places), shape)

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """The shapes of array that have an entry for each state, in order."""
        rows, cols = self._level.grid.shape
        by_cell = (rows, cols) if len(self.situations) == 1 else (len(self.situations), rows, cols)
        return [(self.count,), by_cell]

    @cached_property
    def _unlocked(self) -> Grid:
        becomes = [tile if TILES[tile].with_key is None else TILES[tile].with_key for tile in Tile]
        return np.array(becomes, np.uint8)[self._level.grid]
