"""What a state's number means. Nothing but a `StateSpace` knows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.errors import MazeError
from mazegame.world.level import Cell, Grid, Level
from mazegame.world.tiles import TERMINAL, TILES, USUAL_MARK, Tile

NO_STATE = -1


class Situation(NamedTuple):
    """All of a state but where the rat is."""

    has_key: bool = False
    eaten: tuple[Cell, ...] = ()
    cats: tuple[Cell, ...] = ()

    def caption(self, title: str) -> str:
        return f"{title}, with the key" if self.has_key else title


class StateSpace(ABC):
    """Where many cells are passed at once, each is its place in the flattened grid."""

    count: int
    opening: Situation
    crumbs: Sequence[Cell] = ()
    situations: tuple[Situation, ...]  # those that are worth a board each, in a report
    stages: Ints | None = None  # by state, if there are several: no move leads to an earlier one

    def __init__(self, level: Level) -> None:
        self.level = level

    @abstractmethod
    def states(self, cells: Ints, situation: Situation) -> Ints:
        """NO_STATE where a rat is never on that cell in that situation."""

    @abstractmethod
    def cells(self, states: Ints) -> Ints: ...

    @abstractmethod
    def situation(self, state: int) -> Situation: ...

    @abstractmethod
    def columns(self, states: Ints) -> dict[str, Ints]:
        """What these states stand for, as the columns of a table."""

    @abstractmethod
    def matching(self, columns: Mapping[str, Ints]) -> Ints:
        """The reverse of `columns`, with NO_STATE for a row that is none of ours."""

    @property
    @abstractmethod
    def terminal(self) -> Mask:
        """By state: has the episode ended?"""

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """The shapes of array that have an entry for each state, in order."""
        return [(self.count,)]

    def cat_steps(self, state: int, next_state: int) -> list[tuple[Cell, ...]]:
        """Where the cats stand before a move's turn, and after each step that any takes."""
        return [()]

    def state(self, cell: Cell, situation: Situation) -> int:
        return int(self.states(np.array([cell[0] * self.level.cols + cell[1]]), situation)[0])

    def cell(self, state: int) -> Cell:
        return divmod(int(self.cells(np.array(state))), self.level.cols)

    def board(self, situation: Situation) -> Ints:
        """The state of every cell, in the shape of the grid."""
        cells = np.arange(self.level.grid.size, dtype=np.int32)
        return self.states(cells.reshape(self.level.grid.shape), situation)

    def tiles(self, situation: Situation) -> Grid:
        """The ground as it stands in a situation, with no cat on it."""
        grid = self._unlocked if situation.has_key else self._locked
        if situation.eaten:
            grid = grid.copy()
            grid[tuple(np.transpose(situation.eaten))] = Tile.FLOOR
        return grid

    def own_rewards(self, situation: Situation) -> Floats | None:
        """Likewise: those of a key or a crumb go with it."""
        if (rewards := self.level.own_rewards) is None:
            return None
        is_gone = np.isin(self.level.grid, (Tile.KEY, Tile.CRUMB)) & (
            self.tiles(situation) == Tile.FLOOR
        )
        return np.where(is_gone, np.nan, rewards)

    def marks(self, situation: Situation) -> dict[Cell, str]:
        """What to draw over the level's text, for it to show a situation."""
        gone = dict.fromkeys((*self.opening.cats, *situation.eaten), USUAL_MARK[Tile.FLOOR])
        return gone | dict.fromkeys(situation.cats, USUAL_MARK[Tile.CAT])

    def describe(self, state: int) -> str:
        situation = self.situation(state)
        words = ["{},{}".format(*self.cell(state)), *(["with key"] if situation.has_key else [])]
        notes = ["cat at {},{}".format(*cat) for cat in situation.cats]
        notes += ["crumb {},{} gone".format(*crumb) for crumb in situation.eaten]
        return " ".join(words) + (f" ({'; '.join(notes)})" if notes else "")

    def by_situation(self, states: Ints) -> Iterator[tuple[Situation, Ints]]:
        """These states, a board at a time, in the order that they come."""
        while len(states):
            situation = self.situation(states[0])
            is_there = self.states(self.cells(states), situation) == states
            yield situation, states[is_there]
            states = states[~is_there]

    def states_of(self, table: Mapping[str, Floats]) -> Ints | None:
        """For the rows of someone's table, if it has our columns, or one named `state`."""
        names = list(self.columns(np.zeros(0, int)))
        filled = {"has_key": np.zeros_like(table.get("row"))} | dict(table)
        if not (set(names) <= filled.keys() or "state" in table):
            return None
        names = names if set(names) <= filled.keys() else ["state"]
        if all(np.isin(filled[name], range(max(self.count, 1 << 12))).all() for name in names):
            whole = {name: filled[name].astype(int) for name in names}
            states = whole["state"] if "state" in whole else self.matching(whole)
            if ((states >= 0) & (states < self.count)).all():
                return states
        raise MazeError("a row is for a state that this level does not have")

    def is_numbered_like(self, other: StateSpace) -> bool:
        return self.count == other.count and type(self) is type(other)

    @cached_property
    def _locked(self) -> Grid:
        grid = self.level.grid
        return (
            np.where(grid == Tile.CAT, np.uint8(Tile.FLOOR), grid)
            if self.level.has(Tile.CAT)
            else grid
        )

    @cached_property
    def _unlocked(self) -> Grid:
        becomes = [tile if TILES[tile].with_key is None else TILES[tile].with_key for tile in Tile]
        return np.array(becomes, np.uint8)[self._locked]


class GridSpace(StateSpace):
    """A state is `row * cols + column`, plus `rows * cols` once the key is held."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._cells, self.opening = level.grid.size, Situation()
        unlocked = [Situation(has_key=True)] if level.has(Tile.KEY) else []
        self.situations = (self.opening, *unlocked)
        self.count = len(self.situations) * self._cells

    def states(self, cells: Ints, situation: Situation) -> Ints:
        return cells + situation.has_key * self._cells

    def after_entering(self, cells: Ints, tiles: Ints, situation: Situation) -> Ints:
        """The states of a rat that has just entered these cells, which had these tiles."""
        entered = self.states(cells, situation)
        entered[tiles == int(Tile.KEY)] += self._cells
        return entered

    def cell(self, state: int) -> Cell:
        return divmod(int(state) % self._cells, self.level.cols)

    def cells(self, states: Ints) -> Ints:
        return states % self._cells

    def situation(self, state: int) -> Situation:
        return self.situations[int(state) // self._cells]

    def columns(self, states: Ints) -> dict[str, Ints]:
        has_key, row, column = np.unravel_index(states, (2, *self.level.grid.shape))
        return {"row": row, "column": column, "has_key": has_key}

    def matching(self, columns: Mapping[str, Ints]) -> Ints:
        has_key, row, column = columns["has_key"], columns["row"], columns["column"]
        states = (has_key * self.level.rows + row) * self.level.cols + column
        fits = (row < self.level.rows) & (column < self.level.cols) & (states < self.count)
        return np.where(fits, states, NO_STATE)

    @cached_property
    def terminal(self) -> Mask:
        return self.effects >= TERMINAL

    @property
    def effects(self) -> Ints:
        """By state: that of entering its cell."""
        by_tile = np.array([TILES[tile].outcome.effect for tile in Tile], np.uint8)
        return np.concatenate([by_tile[self.tiles(each)].ravel() for each in self.situations])

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        layers = () if len(self.situations) == 1 else (len(self.situations),)
        return [(self.count,), (*layers, *self.level.grid.shape)]
