"""Cat puzzles from gentle to hard. The daily puzzle stands on these, so they must never change."""

import itertools
from contextlib import suppress

from mazegame.errors import MazeError
from mazegame.generators.cat_puzzles import cat_puzzle
from mazegame.world.level import Level

# Rows, columns, and the lowest and highest par. The largest still fits half of an 80x24 screen.
RUNGS = (
    (6, 6, 12, 16),
    (6, 7, 17, 21),
    (7, 7, 22, 26),
    (7, 8, 27, 32),
    (8, 8, 33, 38),
    (8, 9, 39, 46),
    (9, 10, 47, 60),
)
_NEXT_TRY = 10**9
_PAR_PER_RUNG_BEYOND, _HIGHEST_PAR = 4, 75


def ladder_puzzle(rung: int, seed: int) -> Level:
    """Counting from 0. Beyond the last rung, only par still rises."""
    rows, cols, low, high = RUNGS[min(rung, len(RUNGS) - 1)]
    rise = min(max(rung + 1 - len(RUNGS), 0) * _PAR_PER_RUNG_BEYOND, _HIGHEST_PAR - low)
    seeds = itertools.count(seed, _NEXT_TRY)
    while True:
        with suppress(MazeError):  # now and then a search finds none
            return cat_puzzle(rows, cols, next(seeds), (low + rise, high + rise))
