"""Reads a level in our format or in anyone else's. It refuses rather than guess."""

import io
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazegame.errors import MazeError
from mazegame.storage.files import blaming, require_file
from mazegame.storage.formats.dialects import OURS
from mazegame.storage.formats.ends import place_ends, require_ends
from mazegame.storage.formats.import_options import ImportOptions
from mazegame.storage.formats.lines import NOT_TEXT
from mazegame.storage.formats.marked import MarkedGrid
from mazegame.storage.formats.text_grid import text_grid
from mazegame.world.level import Level
lazy from mazegame.storage.formats import binary_grid

MAX_BYTES = 32 * 2**20

_SIGNATURES = re.compile(
    rb"(?P<picture>\x89PNG|GIF8[79]a|BM....\0\0\0\0|\xff\xd8\xff)"
    rb"|(?P<array>\x93NUMPY)"
    rb"|(?P<workbook>PK\x03\x04|\xd0\xcf\x11\xe0)",
    re.DOTALL,
)


class Reading(NamedTuple):
    level: Level
    marked: MarkedGrid

    @property
    def is_plain(self) -> bool:
        """Writing it back would change no dialect and lose no words."""
        marked, has_title = self.marked, "title" in self.marked.header.words
        keeps_captions = len(marked.header.captions) < 3 - has_title
        return marked.is_plain and marked.dialect is OURS and keeps_captions


def read_file(
    path: Path, options: ImportOptions | None = None, *, finished: bool = True
) -> Reading:
    """`finished` asks for one start and an exit; the editor can do without."""
    with blaming(path):
        return _reading(_marked(path, options or ImportOptions()), finished)


def read_text(text: str, options: ImportOptions | None = None, *, finished: bool = True) -> Level:
    source = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    return _reading(text_grid(source, Path("level"), options or ImportOptions()), finished).level


def _marked(path: Path, options: ImportOptions) -> MarkedGrid:
    size = require_file(path)
    with path.open("rb") as file:
        signature = _SIGNATURES.match(file.read(16))
    kind = signature and signature.lastgroup
    if kind == "workbook" and path.suffix.lower() in (".npz", ".zip"):
        raise MazeError("this is an archive or an agent, not a maze: name a level or one array")
    if kind == "workbook":
        raise MazeError("this is a workbook or another office file: save the maze's sheet as CSV")
    if kind and not options.is_shown:
        raise MazeError(f"this {kind} is not a level yet: try {options.command(path)}")
    if kind:
        read = binary_grid.of_picture if kind == "picture" else binary_grid.of_array
        return read(path, options)
    if size > MAX_BYTES:
        raise MazeError("the file is too large: the limit is 32 MB")
    try:
        with path.open(encoding="utf-8-sig") as source:
            return text_grid(source, path, options)
    except UnicodeDecodeError:
        raise MazeError(NOT_TEXT) from None


def _reading(marked: MarkedGrid, finished: bool) -> Reading:
    grid, rewards = marked.tiles()
    as_marked, header = grid.copy(), marked.header
    place_ends(grid, marked)
    if rewards is not None:
        rewards[grid != as_marked] = np.nan
    captions = [caption.text for caption in header.captions]
    title = header.words.get("title") or (captions.pop(0) if captions else marked.path.stem)
    about = header.words.get("about", " ".join(captions))
    level = Level(grid, title, about, header.numbers, rewards, header.wind)
    if finished:
        require_ends(level, marked)
    return Reading(level, marked)
