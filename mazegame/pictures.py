"""A board as pixels, for videos, notebooks and networks. It needs only NumPy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazegame.world.level import Cell, Grid
from mazegame.world.tiles import TILES, Tile

Pixels = NDArray[np.uint8]  # rows, columns, and red, green and blue

_LARGEST_CELL, _LONGEST_SIDE = 32, 640
_RAT, _CAT, _ROUTE = 0xFF7AC6, 0xFF8C2E, 0x3B3540
_DOTS = {Tile.CRUMB: 0.3, Tile.KEY: 0.5}  # these lie on the floor, at this share of a cell


def picture(
    grid: Grid, rat: Cell | None = None, cats: Sequence[Cell] = (), route: Sequence[Cell] = ()
) -> Pixels:
    size = min(max(_LONGEST_SIDE // max(grid.shape) // 2 * 2, 2), _LARGEST_CELL)
    colours = np.array([TILES[Tile.FLOOR if t in _DOTS else t].colour for t in Tile], np.uint32)
    image = colours[grid].repeat(size, 0).repeat(size, 1)
    across = np.abs(np.arange(size) - (size - 1) / 2) * 2 / size
    round_, pointed = np.hypot(*np.ix_(across, across)), np.add.outer(across, across)

    def draw(cells: Sequence[Sequence[int]], shape: NDArray[np.bool_], colour: int) -> None:
        for row, col in cells:
            image[row * size :, col * size :][:size, :size][shape] = colour

    draw(route, round_ <= max(0.2, round_.min()), _ROUTE)
    for tile, share in _DOTS.items():
        draw(
            np.argwhere(grid == tile).tolist(),
            round_ <= max(share, round_.min()),
            TILES[tile].colour,
        )
    draw([rat] if rat else [], round_ <= 0.8, _RAT)
    draw(cats, pointed <= 1, _CAT)
    return np.stack([image >> 16, image >> 8, image], axis=-1).astype(np.uint8)
