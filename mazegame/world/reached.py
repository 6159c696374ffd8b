"""The states of a level with cats or crumbs. Few of their combinations can come about, so only
those that a rat can reach are numbered."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Ints, Mask
from mazegame.errors import MazeError
from mazegame.world.cats import STEPS_PER_TURN, cat_step
from mazegame.world.level import Cell
from mazegame.world.states import NO_STATE, GridSpace, Situation, StateSpace
from mazegame.world.tiles import Effect, Tile

MOST_CATS = 2
MOST_CRUMBS = 12
MOST_STATES = 2_000_000

_CHUNK = 100_000  # states moved at once, to bound the memory
_TOO_MANY = (
    f"it has too many states: with cats or crumbs the limit is {MOST_STATES:,},"
    " so use fewer of them, or a smaller maze"
)


class _Parts(NamedTuple):
    """Of many states. Packed into one number each, they sort in the order of our numbering."""

    place: Ints  # the rat's cell and the key, as a `GridSpace` numbers them
    cats: Sequence[Ints]  # their cells, lowest first
    eaten: Ints  # a bit for each crumb


class Moves(NamedTuple):
    """By state and direction."""

    next_state: Ints
    ate: Mask
    caught: Mask


class ReachedSpace(StateSpace):
    def __init__(self, ground: GridSpace, next_place: Ints) -> None:
        """`next_place` is where each move leads in the same level with no cat or crumb."""
        super().__init__(level := ground.level)
        for tile, most in (Tile.CAT, MOST_CATS), (Tile.CRUMB, MOST_CRUMBS):
            if (found := np.count_nonzero(level.grid == tile)) > most:
                name = tile.name.lower()
                raise MazeError(f"it has {found:,} {name}s, but a level may have {most} at most")
        self._ground, self._next_place, self._cells = ground, next_place, level.grid.size
        self.crumbs = level.cells_of(Tile.CRUMB)
        self.opening = Situation(cats=tuple(level.cells_of(Tile.CAT)))
        self.situations = (self.opening,)
        if (ground.count * self._cells ** len(self.opening.cats)) << len(self.crumbs) >= 2**63:
            raise MazeError(_TOO_MANY)
        self._crumb_bit = np.zeros(self._cells, np.int16)
        self._crumb_bit[self._flat(self.crumbs)] = 1 << np.arange(len(self.crumbs))
        self._is_open = ground.effects != Effect.BLOCK
        self._codes = self._explore()
        self.count = len(self._codes)
        if self.crumbs:
            self.stages = np.bitwise_count(self._unpack(self._codes).eaten)

    @property
    def places(self) -> Ints:
        """By state: that of the same level with no cat or crumb."""
        return self._unpack(self._codes).place

    @cached_property
    def terminal(self) -> Mask:
        return self._has_ended(self._unpack(self._codes))

    def moves(self) -> Moves:
        chunks = []
        for first in range(0, self.count, _CHUNK):
            before = self._unpack(self._codes[first : first + _CHUNK, None])
            after = self._moved(before)
            next_state = self._find(self._pack(after)).astype(np.int32)
            chunks.append((next_state, after.eaten != before.eaten, self._is_caught(after)))
        return Moves(*map(np.concatenate, zip(*chunks, strict=True)))

    def states(self, cells: Ints, situation: Situation) -> Ints:
        return self._find(self._codes_of(cells, situation))

    def cells(self, states: Ints) -> Ints:
        return self._ground.cells(self._unpack(self._codes[states]).place)

    def situation(self, state: int) -> Situation:
        place, cats, eaten = self._unpack(self._codes[[state]])
        return Situation(
            self._ground.situation(place[0]).has_key,
            tuple(crumb for bit, crumb in enumerate(self.crumbs) if eaten[0] >> bit & 1),
            self._as_cells(cats),
        )

    def cat_steps(self, state: int, next_state: int) -> list[tuple[Cell, ...]]:
        cats = self._unpack(self._codes[[state]]).cats
        rat = self._unpack(self._codes[[next_state]])._replace(cats=cats)
        steps = [self._as_cells(cats)]
        for _ in range(0 if self._has_ended(rat)[0] else STEPS_PER_TURN):
            cats = [self._cat_step(cat, rat.place) for cat in cats]
            steps.append(self._as_cells(cats))
        return list(dict.fromkeys(steps))

    def columns(self, states: Ints) -> dict[str, Ints]:
        place, cats, eaten = self._unpack(self._codes[states])
        columns = self._ground.columns(place)
        for name, cat in zip(("cat", "other_cat"), cats, strict=False):
            columns[f"{name}_row"], columns[f"{name}_column"] = np.divmod(cat, self.level.cols)
        return columns | ({"eaten": eaten} if self.crumbs else {})

    def matching(self, columns: Mapping[str, Ints]) -> Ints:
        place, names = self._ground.matching(columns), ("cat", "other_cat")
        if columns.keys() != self.columns(place[:0]).keys():
            return np.full_like(place, NO_STATE)
        cats = [
            columns[f"{name}_row"] * self.level.cols + columns[f"{name}_column"]
            for name in names[: len(self.opening.cats)]
        ]
        found = self._find(self._pack(_Parts(place, cats, columns.get("eaten", 0 * place))))
        return np.where(place == NO_STATE, NO_STATE, found)

    def is_numbered_like(self, other: StateSpace) -> bool:
        return isinstance(other, ReachedSpace) and np.array_equal(self._codes, other._codes)

    def _explore(self) -> Ints:
        frontier = self._codes_of(self._flat([self.level.start]), self.opening)
        seen, ongoing = set(frontier.tolist()), 0
        while len(frontier := frontier[~self._has_ended(self._unpack(frontier))]):
            if (ongoing := ongoing + len(frontier)) > MOST_STATES:
                raise MazeError(_TOO_MANY)
            ahead = self._pack(self._moved(self._unpack(frontier[:, None])))
            new = set(ahead.ravel().tolist()) - seen
            seen |= new
            frontier = np.fromiter(new, np.int64, len(new))
        return np.sort(np.fromiter(seen, np.int64, len(seen)))

    def _moved(self, before: _Parts) -> _Parts:
        """From a column of states to a row of four each: the rat, its crumb, and then the cats."""
        place = self._next_place[before.place[:, 0]].astype(np.int64)
        eaten = before.eaten | self._crumb_bit[self._ground.cells(place)]
        cats = before.cats
        if cats:
            is_over = self._has_ended(_Parts(place, cats, eaten))
            for _ in range(STEPS_PER_TURN):
                cats = [np.where(is_over, cat, self._cat_step(cat, place)) for cat in cats]
        return _Parts(place, cats, eaten)

    def _cat_step(self, cat: Ints, rat_place: Ints) -> Ints:
        """It moves on the rat's own layer of the ground, where the key has opened the doors."""
        layer = rat_place - self._ground.cells(rat_place)
        return cat_step(cat + layer, rat_place, self._is_open, self.level.cols) - layer

    def _is_caught(self, parts: _Parts) -> Mask:
        cell = self._ground.cells(parts.place)
        caught = np.zeros(cell.shape, bool)
        for cat in parts.cats:
            caught |= cat == cell
        return caught

    def _has_ended(self, parts: _Parts) -> Mask:
        ended: Mask = self._ground.terminal[parts.place] | self._is_caught(parts)
        return ended

    def _pack(self, parts: _Parts) -> Ints:
        cats, code = parts.cats, parts.eaten.astype(np.int64)
        if len(cats) == MOST_CATS:  # they are alike, so which is which makes no new state
            cats = [np.minimum(*cats), np.maximum(*cats)]
        for cat in reversed(cats):
            code = code * self._cells + cat
        return code * self._ground.count + parts.place

    def _unpack(self, codes: Ints) -> _Parts:
        codes, place = np.divmod(codes, self._ground.count)
        cats = []
        for _ in self.opening.cats:
            codes, cat = np.divmod(codes, self._cells)
            cats.append(cat)
        return _Parts(place, cats, codes)

    def _codes_of(self, cells: Ints, situation: Situation) -> Ints:
        eaten = self._crumb_bit[self._flat(situation.eaten)].sum(keepdims=True)
        cats = list(self._flat(situation.cats)[:, None])
        return self._pack(_Parts(self._ground.states(cells, situation), cats, eaten))

    def _find(self, codes: Ints) -> Ints:
        found = np.minimum(np.searchsorted(self._codes, codes), self.count - 1)
        return np.where(self._codes[found] == codes, found, NO_STATE)

    def _flat(self, cells: Sequence[Cell]) -> Ints:
        return np.array([row * self.level.cols + col for row, col in cells], np.int64)

    def _as_cells(self, cats: Sequence[Ints]) -> tuple[Cell, ...]:
        return tuple(divmod(int(cat[0]), self.level.cols) for cat in cats)
