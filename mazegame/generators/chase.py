"""A layout of walls, one cat, a rat and an exit, searched as fast as plain Python can.

The generator tries thousands, so each is made from the last by one change, and shares the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from mazegame.world.actions import OFFSETS
from mazegame.world.cats import cat_step


class Search(NamedTuple):
    route: list[tuple[int, int]]  # the rat's cell and the cat's, from the start; empty if none
    best_routes: int  # how many are as short
    states: int  # that were reached by then


@dataclass(frozen=True)
class Layout:
    """Cells are places in the flattened grid."""

    cols: int
    is_open: list[bool]
    rat: int
    cat: int
    exit: int
    _rat_moves: list[tuple[int, ...]]  # by cell: where a move can end, so a bump is the cell itself
    _cat_moves: list[list[int]]  # by the cat's cell and the rat's: one step

    @classmethod
    def of(cls, cols: int, is_open: list[bool], rat: int, cat: int, exit: int) -> Self:
        moves = [_moves_from(cell, is_open, cols) for cell in range(len(is_open))]
        return cls(cols, is_open, rat, cat, exit, *map(list, zip(*moves, strict=True)))

    def flipped(self, cell: int) -> Self:
        is_open, rat_moves, cat_moves = self.is_open[:], self._rat_moves[:], self._cat_moves[:]
        is_open[cell] = not is_open[cell]
        for near in _neighbours(cell, len(is_open), self.cols):
            rat_moves[near], cat_moves[near] = _moves_from(near, is_open, self.cols)
        return replace(self, is_open=is_open, _rat_moves=rat_moves, _cat_moves=cat_moves)

    def search(self) -> Search:
        """Breadth first. A state is `rat * cells + cat`."""
        cells, rat_moves, cat_moves = len(self.is_open), self._rat_moves, self._cat_moves
        exit, start = self.exit, self.rat * cells + self.cat
        came_from, layer = {start: start}, {start: 1}  # with the number of ways to each
        while layer:
            ahead: dict[int, int] = {}
            ways_out = last = 0
            for state, ways in layer.items():
                cat = state % cells
                for rat in rat_moves[state // cells]:
                    if rat == exit != cat:
                        ways_out, last = ways_out + ways, state
                    elif (chaser := cat_moves[cat_moves[cat][rat]][rat]) != rat:
                        if (reached := rat * cells + chaser) not in came_from:
                            came_from[reached], ahead[reached] = state, ways
                        elif reached in ahead:
                            ahead[reached] += ways
            if ways_out:
                states = [exit * cells + last % cells, last]
                while states[-1] != start:
                    states.append(came_from[states[-1]])
                return Search([divmod(s, cells) for s in states[::-1]], ways_out, len(came_from))
            layer = ahead
        return Search([], 0, len(came_from))

    def distances(self) -> dict[int, int]:
        """Moves to the exit with no cat, from the cells that have a way there."""
        found, queue = {self.exit: 0}, [self.exit]
        for cell in queue:
            for near in self._rat_moves[cell]:
                if near not in found:
                    found[near] = found[cell] + 1
                    queue.append(near)
        return found

    def dash(self, distances: dict[int, int]) -> Iterator[int]:
        """The cells of a run straight for the exit, for as long as it is not caught."""
        rat, cat = self.rat, self.cat
        while rat != self.exit:
            rat = min(self._rat_moves[rat], key=distances.__getitem__)
            if (cat := self._cat_moves[self._cat_moves[cat][rat]][rat]) == rat:
                return
            yield rat


def _moves_from(cell: int, is_open: list[bool], cols: int) -> tuple[tuple[int, ...], list[int]]:
    ways = tuple(near for near in _neighbours(cell, len(is_open), cols) if is_open[near])
    return _moves(cell, ways, len(is_open), cols)


@cache
def _moves(
    cell: int, ways: tuple[int, ...], cells: int, cols: int
) -> tuple[tuple[int, ...], list[int]]:
    is_open = np.zeros(cells, bool)
    is_open[list(ways)] = True
    cat_moves = cat_step(np.array([cell]), np.arange(cells), is_open, cols).tolist()
    return ways if len(ways) == len(OFFSETS) else (*ways, cell), cat_moves


@cache
def _neighbours(cell: int, cells: int, cols: int) -> list[int]:
    row, col = divmod(cell, cols)
    near = ((row + down, col + right) for down, right in OFFSETS)
    return [r * cols + c for r, c in near if 0 <= r < cells // cols and 0 <= c < cols]
