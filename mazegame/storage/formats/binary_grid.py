"""The marks of a NumPy array or a picture."""

from pathlib import Path

import numpy as np

from mazegame.arrays import Array
from mazegame.errors import MazeError
from mazegame.storage.archive import DAMAGE
from mazegame.storage.formats.import_options import ImportOptions
from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marked import MarkedGrid
from mazegame.storage.formats.marks import Marks
from mazegame.world.legend import Meaning
from mazegame.world.level import check_size
from mazegame.world.tiles import Tile
lazy from mazegame.storage.formats.picture import DARK, LIGHT, TONES, read_picture


def of_array(path: Path, options: ImportOptions) -> MarkedGrid:
    try:
        array = np.load(path, mmap_mode="r")  # so that only the header is read before the checks
    except DAMAGE:
        raise MazeError("this array is damaged, or holds objects: save one of numbers") from None
    if array.ndim != 2 or array.dtype.kind not in "biufU":
        raise MazeError(
            f"a grid has rows and columns of marks, but this is {array.dtype.name} {array.shape}"
        )
    return _marked(path, options, array.view(np.uint8) if array.dtype == bool else array)


def of_picture(path: Path, options: ImportOptions) -> MarkedGrid:
    named = {mark: meaning.tile for mark, meaning in options.legend.items()}
    are_walls_light = named.get(LIGHT) == Tile.WALL or named.get(DARK) == Tile.FLOOR
    tones, note = read_picture(path, LIGHT if are_walls_light else DARK)
    marked = _marked(path, options, tones, TONES)
    marked.marks.assumed = {
        marked.marks[DARK]: Meaning(Tile.FLOOR if are_walls_light else Tile.WALL),
        marked.marks[LIGHT]: Meaning(Tile.WALL if are_walls_light else Tile.FLOOR),
    }
    marked.notes.append(note)
    return marked


def _marked(
    path: Path, options: ImportOptions, array: Array, names: tuple[str, ...] = ()
) -> MarkedGrid:
    """With `names`, the array's numbers stand for those."""
    array = array[options.lines.indices, options.columns.indices]
    check_size(*array.shape)
    marks, kinds = Marks(options), np.unique(array)
    stand_ins = np.array([marks[names[kind] if names else str(kind)] for kind in kinds], "<U1")
    cells = stand_ins[np.searchsorted(kinds, array)]
    rows = [row.tobytes().decode("utf-32-le") for row in cells]
    lines = [Line(number, row) for number, row in enumerate(rows, options.lines.first)]
    return MarkedGrid(path, options, marks, lines, is_plain=False)
