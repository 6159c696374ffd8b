"""Cat puzzles, found by changing a layout a cell at a time and keeping what is no worse.

The daily puzzle comes from here, so a seed must give the same puzzle for ever. Hence whole
numbers only, a fixed count of tries, and the raw bits of PCG64, which NumPy promises to keep.
"""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazegame.errors import MazeError
from mazegame.generators.chase import Layout, Search
from mazegame.world.level import Level
from mazegame.world.tiles import Tile

Span = tuple[int, int]

LEAST_DETOUR = 6  # moves that the cat adds
LONGEST_SIDE = 25

_CELLS_PER_WALL = 4
_FLIPS = 12  # for each change that moves the rat, the cat or the exit
_POLISHES = 3000
_STALE = 100  # changes with no gain, for each step back that it will take
_WORK = 5_000_000  # in states searched, and a fixed charge for each try
_A_TRY = 120


def cat_puzzle(rows: int, cols: int, seed: int, par: Span | None = None) -> Level:
    if max(rows, cols) > LONGEST_SIDE or min(rows, cols) < 3:
        raise MazeError(f"a cat puzzle has from 3 to {LONGEST_SIDE} cells a side")
    low, high = par = par or usual_par(rows, cols)
    if low > high:
        raise MazeError(f"a par of {low}-{high} is the wrong way round: write LOW-HIGH")
    if high <= LEAST_DETOUR:
        raise MazeError(f"the cat adds {LEAST_DETOUR} moves at least, so par must be above that")
    designer = _Designer(rows, cols, par, np.random.PCG64(seed))
    layout = designer.reach_par() if low <= 2 * rows * cols else None
    if layout is None:
        wanted = f"{low}" if low == high else f"{low} to {high}"
        raise MazeError(
            f"no {rows}x{cols} puzzle with a par of {wanted} was found: ask for a larger size,"
            " or another par"
        )
    return _level(designer.polish(layout), f"Cat {rows}x{cols}, seed {seed}")


def parse_par(text: str) -> Span:
    found = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", text)
    if not found:
        raise MazeError("write a par as LOW-HIGH, such as 20-30")
    return int(found[1]), int(found[2] or found[1])


def usual_par(rows: int, cols: int) -> Span:
    low = min(max(rows * cols * 3 // 8, LEAST_DETOUR + 1), 60)
    return low, max(low * 8 // 5, 16)


class _Designer:
    def __init__(self, rows: int, cols: int, par: Span, rng: np.random.PCG64) -> None:
        self._cells, self._cols, self._rng = rows * cols, cols, rng
        self._low, self._high = par
        self._work = 0

    def reach_par(self) -> Layout | None:
        layout = self._random_layout()
        shortfall, stale = self._shortfall(layout), 0
        while shortfall and self._work < _WORK:
            changed = self._changed(layout)
            new = self._shortfall(changed)
            stale = 0 if new < shortfall else stale + 1
            # The longer that it has been stuck, the further back it will step.
            if new <= shortfall + 2 * (stale // _STALE):
                stale = 0 if new > shortfall else stale
                layout, shortfall = changed, new
        return None if shortfall else layout

    def polish(self, layout: Layout) -> Layout:
        best, last_work = self._merit(layout), self._work + _WORK // 4
        assert best is not None
        for _ in range(_POLISHES):
            merit = self._merit(changed := self._changed(layout))
            if merit is not None and merit >= best:
                layout, best = changed, merit
            if self._work > last_work:
                break
        return layout

    def _search(self, layout: Layout) -> Search:
        search = layout.search()
        self._work += search.states + _A_TRY
        return search

    def _shortfall(self, layout: Layout) -> int:
        """Until par is near, only what the cat adds counts: a long corridor is no puzzle."""
        if (par := len(self._search(layout).route) - 1) < 0:
            return 10 * self._high
        detour = par - layout.distances()[layout.rat]
        wanted = max(LEAST_DETOUR, self._low * 2 // 3)
        return max(self._low - par, par - self._high, 0) + max(wanted - detour, 0)

    def _merit(self, layout: Layout) -> int | None:
        """None if it is not what was asked for."""
        route, best_routes, _ = self._search(layout)
        if not self._low <= (par := len(route) - 1) <= self._high:
            return None
        distances = layout.distances()
        if par - distances[layout.rat] < LEAST_DETOUR:
            return None
        rats = [rat for rat, _ in route]
        cat_moved = [before[1] != after[1] for before, after in pairwise(route)]
        lures = sum(moved and not still_moving for moved, still_moving in pairwise(cat_moved))
        idling = "".join(" " if moved else "i" for moved in cat_moved).split()
        is_start_wrong = distances[rats[1]] >= distances[rats[0]]
        dash = len(list(layout.dash(distances)))
        return (
            6 * lures  # each time that the cat is led somewhere and left
            - sum(max(len(stretch) - 5, 0) * 3 for stretch in idling)
            - 4 * (best_routes - 1).bit_length()
            + (8 + 3 * min(dash, 3) if is_start_wrong else 0)
            + len(set(rats)) // 2
        )

    def _random_layout(self) -> Layout:
        ends: list[int] = []
        while len(ends) < 3:
            ends = list(dict.fromkeys([*ends, self._any_cell()]))
        is_open = [self._below(_CELLS_PER_WALL) > 0 or cell in ends for cell in range(self._cells)]
        return Layout.of(self._cols, is_open, *ends)

    def _changed(self, layout: Layout) -> Layout:
        while (cell := self._any_cell()) in (layout.rat, layout.cat, layout.exit):
            pass
        if (piece := self._below(3 + _FLIPS)) >= 3 or not layout.is_open[cell]:
            return layout.flipped(cell)
        if piece == 0:
            return replace(layout, rat=cell)
        return replace(layout, cat=cell) if piece == 1 else replace(layout, exit=cell)

    def _any_cell(self) -> int:
        return self._below(self._cells)

    def _below(self, limit: int) -> int:
        return int(self._rng.random_raw()) % limit


def _level(layout: Layout, title: str) -> Level:
    """Floor that no one can get to is walled up."""
    grid = np.full(len(layout.is_open), Tile.WALL, np.uint8)
    grid[list(layout.distances())] = Tile.FLOOR
    grid[[layout.rat, layout.cat, layout.exit]] = Tile.START, Tile.CAT, Tile.EXIT
    return Level(grid.reshape(-1, layout.cols), title, numbers={"bump": -1})
