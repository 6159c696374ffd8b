"""The tone of each cell in a picture of a maze."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from mazegame.arrays import Mask
from mazegame.errors import MazeError
from mazegame.storage.formats.lattice import Axis, find_lattice
from mazegame.world.level import MAX_SIDE, Grid

MAX_PIXELS = 6000 * 6000
DARK, LIGHT = "DARK", "LIGHT"  # the two commonest colours, whatever they are
GREY = "GREY"  # about halfway between them
# The first eight are corners of the colour cube, with a bit each for red, green and blue.
TONES = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE", DARK, LIGHT, GREY)

_BY_BRIGHTNESS = 0, 4, 1, 5, 2, 6, 3, 7
_MOST_GREY = 0.001  # of its pixels, in a picture that was not smoothed
_FEWEST_PLAIN = 0.6  # the share that is dark or light, in any picture of a maze
_GLANCE = 199
_NO_MAZE = "no maze of square cells shows in this picture: crop it to just the maze"


def read_picture(path: Path, wall: str) -> tuple[Grid, str]:
    """Places in `TONES`, and how the cells were found. `wall` is `DARK` or `LIGHT`."""
    image = _opened(path)
    glance = image.resize((_GLANCE, _GLANCE), Image.Resampling.NEAREST)
    if _share(_tones(glance), DARK, LIGHT) < _FEWEST_PLAIN:
        raise MazeError(_NO_MAZE)
    tones = _tones(image)
    whole, tones = tones.shape, tones[_inside_margin(tones == TONES.index(wall))]
    walls = tones == TONES.index(wall)
    is_smoothed = _share(tones, GREY) > _MOST_GREY
    rows, cols = find_lattice(walls, is_smoothed)
    if (rows.pitch == 1 and is_smoothed) or min(rows.blocks, cols.blocks) < 2:
        raise MazeError(_NO_MAZE)
    if max(rows.blocks, cols.blocks) > MAX_SIDE:
        raise MazeError(
            f"this picture is no maze, or one over the limit of {MAX_SIDE:,} cells a side"
        )
    cells = tones[np.ix_(rows.middles(), cols.middles())]
    size = "a pixel" if rows.pitch == 1 else f"{rows.pitch - rows.thickness:.3g} pixels"
    note = f"A cell is {size} wide{', inside a margin' * (whole != tones.shape)}."
    if rows.thickness:
        cells[_thin_walls(walls, rows, cols)] = TONES.index(wall)
        note += " Its thin walls became blocks, so that n cells make 2n+1."
    return cells, note


def _opened(path: Path) -> Image.Image:
    """Upright, and on white where it is transparent."""
    too_large = MazeError(f"the picture is too large: the limit is {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            if not image.has_transparency_data:
                return image.convert("L" if image.mode in ("1", "L") else "RGB")
            flat, clear = Image.new("RGB", image.size, "white"), image.convert("RGBA")
            flat.paste(clear, mask=clear)
            return flat
    except Image.DecompressionBombError:
        raise too_large from None
    except MazeError:
        raise
    except OSError, SyntaxError, ValueError:
        raise MazeError("this picture is damaged: save it again") from None


def _tones(image: Image.Image) -> Grid:
    channels = image.split()
    levels = np.flatnonzero(np.reshape(image.histogram(), (-1, 256)).any(axis=0))
    middle, near = (levels[0] + levels[-1]) / 2, (levels[-1] - levels[0]) / 8
    corners, is_grey = np.zeros(image.size[::-1], np.uint8), np.ones(image.size[::-1], bool)
    for channel, bit in zip(channels, (1, 2, 4) if len(channels) > 1 else (7,), strict=True):
        pixels = np.asarray(channel)
        corners += (pixels > int(middle)) * np.uint8(bit)
        is_grey &= (pixels > int(middle - near)) & (pixels < int(middle + near))
    counts = Image.fromarray(corners).histogram()
    dark, light = sorted(np.argsort(counts[:8])[-2:], key=_BY_BRIGHTNESS.index)
    names = list(range(256))
    names[dark], names[light] = TONES.index(DARK), TONES.index(LIGHT)
    tones = np.array(Image.fromarray(corners).point(names))
    tones[is_grey] = TONES.index(GREY)
    return tones


def _share(tones: Grid, *names: str) -> float:
    return sum(np.count_nonzero(tones == TONES.index(name)) for name in names) / tones.size


def _inside_margin(walls: Mask) -> tuple[slice, slice]:
    """Only an outer wall can tell a margin from floor."""
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    if len(rows):
        box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
        inner, rim = walls[box], 2
        sides = inner[:rim], inner[-rim:], inner.T[:rim], inner.T[-rim:]
        if all(side.any(axis=0).mean() > 0.5 for side in sides) and not inner.all():
            return box
    return slice(None), slice(None)


def _thin_walls(walls: Mask, rows: Axis, cols: Axis) -> Mask:
    """By block: each line between two cells that has any wall across it, and its two posts."""
    found = np.zeros((rows.blocks, cols.blocks), bool)
    for blocks, pixels, lines, cells in (found, walls, rows, cols), (found.T, walls.T, cols, rows):
        for shift in lines.reach():
            across = (lines.middles()[::2] + shift).clip(0, lines.pixels - 1)
            blocks[::2, 1::2] |= pixels[np.ix_(across, cells.middles()[1::2])]
        blocks[::2, :-1:2] |= blocks[::2, 1::2]
        blocks[::2, 2::2] |= blocks[::2, 1::2]
    return found
