"""A board as pixels, for videos, notebooks and networks."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
lazy from PIL import Image

from mazegame.world.level import Cell, Grid, Level
from mazegame.world.tiles import TILES, Tile

Pixels = NDArray[np.uint8]  # rows, columns, and red, green and blue

_LARGEST_CELL, _LONGEST_SIDE = 32, 640
_RAT, _CAT, _ROUTE = 0xFF7AC6, 0xFF8C2E, 0xE0218A
_MUTED_WALL = 0x9A9A9A
_SCALE = np.array([[70, 32, 122], [51, 96, 141], [31, 150, 139], [92, 200, 99], [216, 226, 25]])
_DOTS = {Tile.CRUMB: 0.3, Tile.KEY: 0.5}  # these lie on the floor, at this share of a cell


def picture(
    grid: Grid,
    rat: Cell | None = None,
    cats: Sequence[Cell] = (),
    route: Sequence[Cell] = (),
    shares: NDArray[np.floating] | None = None,
) -> Pixels:
    """`shares` colours the cells by a scale from 0 to 1, except where it is NaN."""
    size = min(max(_LONGEST_SIDE // max(grid.shape) // 2 * 2, 2), _LARGEST_CELL)
    colours = np.array([TILES[Tile.FLOOR if t in _DOTS else t].colour for t in Tile], np.uint32)
    by_cell = colours[grid]
    if shares is not None:
        known, stops = np.isfinite(shares), np.linspace(0, 1, len(_SCALE))
        red, green, blue = (
            np.interp(shares[known], stops, each).astype(np.uint32) for each in _SCALE.T
        )
        by_cell[known] = red << 16 | green << 8 | blue
        by_cell[grid == Tile.WALL] = _MUTED_WALL
    image = by_cell.repeat(size, 0).repeat(size, 1)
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


def level_picture(level: Level, route: Sequence[Cell] = ()) -> Pixels:
    grid = np.where(level.grid == Tile.CAT, np.uint8(Tile.FLOOR), level.grid)
    start = next(iter(level.cells_of(Tile.START)), None)
    return picture(grid, start, level.cells_of(Tile.CAT), route)


def png(pixels: Pixels) -> bytes:
    Image.fromarray(pixels).save(file := BytesIO(), "PNG")
    return file.getvalue()
