"""A level: tiles and the numbers of its header. Immutable."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegame.arrays import Floats, Mask
from mazegame.errors import EndsError, MazeError, require_between, require_count
from mazegame.text import count, did_you_mean, printable
from mazegame.world.legend import SPARE_MARKS, Legend, Meaning, parse_legend, plain_mark
from mazegame.world.numbers import MAX_REWARD
from mazegame.world.tiles import CHANCES, MARKS, REWARDS, TILE_OF_MARK, TILES, USUAL_MARK, Tile
lazy from mazegame.pictures import level_picture, png

Cell = tuple[int, int]
Grid = NDArray[np.uint8]

MAX_SIDE = 2048
MAX_SLIPPERY_STATES = 1_100_000  # an open field of that size takes a minute and 1.4 GB to solve


DEFAULTS = REWARDS | CHANCES | {"gamma": 1.0}


def check_number(key: str, value: float) -> None:
    if key not in DEFAULTS:
        raise MazeError(f"unknown rule '{key}'{did_you_mean(key, DEFAULTS)}")
    if key in REWARDS:
        require_between(key, value, -MAX_REWARD, MAX_REWARD)
    elif key not in CHANCES:
        require_between(key, value, 0, 1)
    elif not 0 <= value < 1:
        raise MazeError(f"{key} must be at least 0 and below 1, not {value}")


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_SIDE:
        raise MazeError(f"the maze is too large: the limit is {MAX_SIDE:,} cells a side")
    if min(rows, cols) < 1:
        raise MazeError("a maze needs at least one row and one column")


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×, ]\s*(\d{1,9})\s*", text)
    if not found:
        raise MazeError("write a size as ROWSxCOLS, such as 21x31")
    check_size(int(found[1]), int(found[2]))
    return int(found[1]), int(found[2])


def _checked_rewards(rewards: Floats | None, grid: Grid) -> Floats | None:
    if rewards is None or np.isnan(rewards).all():
        return None
    require_between("a reward", np.nanmax(np.abs(rewards)), 0, MAX_REWARD)
    checked: Floats = rewards.reshape(grid.shape) + 0.0
    checked.flags.writeable = False
    return checked


@dataclass(frozen=True, eq=False)
class Level:
    """It need not be playable: the editor holds unfinished ones, and `solve` says what is wrong."""

    grid: Grid = field(repr=False)
    title: str = ""
    about: str = ""
    numbers: Mapping[str, float] = field(default_factory=dict)  # only those that were given
    own_rewards: Floats | None = field(default=None, repr=False)  # by cell; NaN where none
    wind: tuple[int, ...] = ()  # by column: how many rows it lifts a rat that leaves it

    def __post_init__(self) -> None:
        check_size(*self.grid.shape)
        for key, value in self.numbers.items():
            check_number(key, value)
        grid = np.array(self.grid, np.uint8, order="C")
        if grid[0, 0] == Tile.FLOOR and not (grid == Tile.START).any():
            grid[0, 0] = Tile.START
        grid.flags.writeable = False
        object.__setattr__(self, "grid", grid)
        object.__setattr__(self, "own_rewards", _checked_rewards(self.own_rewards, grid))
        if len(self.rewarded) > len(SPARE_MARKS):
            raise MazeError(f"at most {len(SPARE_MARKS)} marks can have rewards of their own")
        if self.wind and len(self.wind) != self.cols:
            given = count(len(self.wind), "number")
            raise MazeError(f"wind has {given}, but needs one for each of the {self.cols} columns")
        for lift in self.wind:
            require_count("wind", lift, 0, MAX_SIDE)
        object.__setattr__(self, "wind", tuple(map(int, self.wind)) if any(self.wind) else ())
        object.__setattr__(self, "title", printable(self.title).strip())
        object.__setattr__(self, "about", printable(self.about).strip())
        object.__setattr__(self, "numbers", {k: float(v) for k, v in self.numbers.items()})

    @classmethod
    def from_array(
        cls,
        cells: ArrayLike,
        title: str = "",
        about: str = "",
        legend: str = "",
        wind: Sequence[int] = (),
        **numbers: float,
    ) -> Self:
        """A level from 0 (floor), 1 (wall) and 2 (exit), or from the marks of a level file."""
        try:
            array = np.asarray(cells)
        except ValueError:
            raise MazeError("the rows differ in length: make them all the same") from None
        if array.ndim != 2:
            raise MazeError(f"a grid has rows and columns, but this array has shape {array.shape}")
        check_size(*array.shape)
        kinds, kind_of_cell = np.unique(
            array.astype(str) if array.dtype == object else array, return_inverse=True
        )
        marks = [plain_mark(k if isinstance(k, str) else f"{k:g}") for k in kinds.tolist()]
        known = {mark: Meaning(tile) for mark, tile in TILE_OF_MARK.items()}
        known |= parse_legend(legend)
        if unknown := set(marks) - set(known):
            raise MazeError(f"unknown mark '{min(unknown)}': use {' '.join(known)}, or a legend")
        places = kind_of_cell.reshape(array.shape)
        tiles = np.array([known[mark].tile for mark in marks], np.uint8)[places]
        rewards = np.array([known[mark].reward for mark in marks], float)
        return cls(tiles, title, about, numbers, rewards[places] if legend else None, tuple(wind))

    @property
    def rows(self) -> int:
        return int(self.grid.shape[0])

    @property
    def cols(self) -> int:
        return int(self.grid.shape[1])

    @cached_property
    def start(self) -> Cell:
        starts = np.argwhere(self.grid == Tile.START)
        if len(starts) > 1:
            raise EndsError("there is more than one start: keep one S")
        if len(starts) == 0 and self.grid[0, 0] not in (Tile.MUD, Tile.ICE):
            raise EndsError("there is no start, and the top-left cell is not floor: mark one S")
        return (int(starts[0, 0]), int(starts[0, 1])) if len(starts) else (0, 0)

    def nearest_cell(self, row: int, col: int) -> Cell:
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def has(self, tile: Tile) -> bool:
        return bool((self.grid == int(tile)).any())

    @property
    def slips(self) -> bool:
        return any(self.number(TILES[tile].slip.name) and self.has(tile) for tile in Tile)

    def check_slippery_size(self) -> None:
        if 2 * self.grid.size <= MAX_SLIPPERY_STATES or not self.slips:
            return
        states = int((self.grid != int(Tile.WALL)).sum()) * (2 if self.has(Tile.KEY) else 1)
        if states > MAX_SLIPPERY_STATES:
            raise MazeError(
                f"where moves slip the limit is {MAX_SLIPPERY_STATES:,} open cells, or half that"
                " with a key: make the maze smaller, or take out the slip and the ice"
            )

    @property
    def has_free_moves(self) -> bool:
        return 0 in (self.number("step"), self.number("bump"))

    def number(self, key: str) -> float:
        """A header number or its default. The solver may lower the default of `trap`."""
        if key == "gamma" and self.has_free_moves:
            return self.numbers.get(key, 0.99)  # undiscounted, nothing would favour a short route
        return self.numbers.get(key, DEFAULTS[key])

    def with_numbers(self, **numbers: float) -> Self:
        return replace(self, numbers={**self.numbers, **numbers}) if numbers else self

    def with_tile(self, cell: Cell, tile: Tile, reward: float | None = None) -> Self:
        return self.with_tiles({cell: Meaning(tile, reward)})

    def with_tiles(self, changes: Mapping[Cell, Meaning]) -> Self:
        grid, rewards = self.grid.copy(), self.own_rewards
        if rewards is not None or any(each.reward is not None for each in changes.values()):
            rewards = np.full(grid.shape, np.nan) if rewards is None else rewards.copy()
        for cell, (tile, reward) in changes.items():
            grid[cell] = tile
            if rewards is not None:
                rewards[cell] = np.nan if reward is None else reward
        return replace(self, grid=grid, own_rewards=rewards)

    def meaning(self, cell: Cell) -> Meaning:
        reward = np.nan if self.own_rewards is None else float(self.own_rewards[cell])
        return Meaning(Tile(self.grid[cell]), None if np.isnan(reward) else reward)

    def cells_of(self, tile: Tile) -> list[Cell]:
        return [(row, col) for row, col in np.argwhere(self.grid == int(tile)).tolist()]

    def where(self, meaning: Meaning) -> Mask:
        """The cells of a tile with this reward of its own."""
        cells: Mask = (self.grid == int(meaning.tile)) & (self.own_rewards == meaning.reward)
        return cells

    @cached_property
    def rewarded(self) -> list[Meaning]:
        """Each tile and reward of its own that occurs."""
        if self.own_rewards is None:
            return []
        has_own = ~np.isnan(self.own_rewards)
        tiles, rewards = self.grid[has_own], self.own_rewards[has_own]
        return [
            Meaning(Tile(tile), reward)
            for tile in np.unique(tiles).tolist()
            for reward in np.unique(rewards[tiles == tile]).tolist()
        ]

    @property
    def legend(self) -> Legend:
        """For those marks of `lines` that mean nothing by themselves."""
        unmarked = {USUAL_MARK[t]: Meaning(t) for t in Tile if not MARKS[t] and self.has(t)}
        return unmarked | dict(zip(SPARE_MARKS, self.rewarded, strict=False))

    def lines(self, drawn_over: Mapping[Cell, str] | None = None) -> list[str]:
        """The grid in the marks of a level file."""
        marks = np.frombuffer("".join(USUAL_MARK[tile] for tile in Tile).encode(), np.uint8)
        drawn = marks.astype("<u4")[self.grid]
        for mark, meaning in zip(SPARE_MARKS, self.rewarded, strict=False):
            drawn[self.where(meaning)] = ord(mark)
        for cell, mark in (drawn_over or {}).items():
            drawn[cell] = ord(mark)
        return [row.tobytes().decode("utf-32-le") for row in drawn]

    @cached_property
    def fingerprint(self) -> str:
        """Names the grid and rules whatever the title. Stored agents and scores depend on it."""
        changed = sorted(
            (key, value + 0.0)
            for key, value in self.numbers.items()
            if value != DEFAULTS[key] or key in ("trap", "gamma")  # their defaults vary
        )
        identity = f"{self.rows}x{self.cols}{changed}".encode() + self.grid.tobytes()
        if self.own_rewards is not None:
            identity += np.nan_to_num(self.own_rewards, nan=np.inf).astype("<f8").tobytes()
        identity += str(self.wind or "").encode()
        return hashlib.sha256(identity).hexdigest()[:16]

    def __repr__(self) -> str:
        return f"<Level {self.title!r}, {self.rows}x{self.cols}>"

    def _repr_png_(self) -> bytes:
        return png(level_picture(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[str, str, str]:
        return self.fingerprint, self.title, self.about
