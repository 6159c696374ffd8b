"""Numbered lines, and the errors that point at them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from mazegame.errors import MazeError
from mazegame.storage.formats.import_options import WHOLE, ImportOptions
from mazegame.world.level import MAX_SIDE, check_size

NOT_TEXT = (
    "this is not UTF-8 text: save the maze as UTF-8 text,"
    " or import a PNG, GIF, BMP or JPEG picture or a .npy array"
)

_FENCE = re.compile(r"\s*(```|~~~[a-z])[\w ]*$|\s*\"\"\"\s*$")
_CELL = re.compile(r"[^\s,;\"']+")
_BRACKET = re.compile(r"[\[\]{}]")
_BOX_POST = re.compile("[│┃║┌-╏╒-╿]")
_QUOTED = re.compile(r'"([^"]*)"?')
_MOST_LINES = 2 * MAX_SIDE  # room for a header


class ShapeError(MazeError):
    """Lines that make no grid, perhaps because some of them are not part of it."""


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_blank(self) -> bool:
        return not self.text.strip(' \t,;"\xa0')

    def error(
        self, cause: str, column: int | None = None, kind: type[MazeError] = ShapeError
    ) -> MazeError:
        where = f"line {self.number}" + ("" if column is None else f", column {column + 1}")
        return kind(f"{where}: {cause}")


def read_lines(source: Iterable[str], options: ImportOptions) -> list[Line]:
    """The lines that matter: no code fence, nothing after one, and no runs of blank lines.

    A grid that is plainly too large is refused here, before the rest is read.
    """
    lines: list[Line] = []
    fenced, filled = False, 0
    for number, text in islice(enumerate(source, 1), options.lines.first - 1, options.lines.last):
        if text == "\n" and (not lines or not lines[-1].text):
            continue
        line = Line(number, text.rstrip("\n").replace("\xa0", " "))
        if "\0" in text:
            raise MazeError(NOT_TEXT)
        if _FENCE.match(text):
            if fenced:
                break
            fenced = True
            continue
        # Brackets may stand on lines of their own, and so may each cell between them.
        filled = 0 if _BRACKET.search(text) else filled + (not line.is_blank)
        if filled > _MOST_LINES:
            check_size(filled, 1)
        if len(text) > MAX_SIDE and options.columns == WHOLE:
            check_size(1, _cells_at_least(line.text) or 1)
        if not line.is_blank or len(lines) < 4 * _MOST_LINES:
            lines.append(line)
    return lines


def _cells_at_least(text: str) -> int:
    text = text[: 32 * MAX_SIDE]
    if re.match(r'"?\w+:', text):  # an entry of the header
        return 0
    if text.lstrip().startswith(("+-", "+ ", "o--", "o ")):
        return 2 * text.count(text.lstrip()[0]) - 1 if "--" in text else 0
    if posts := len(_BOX_POST.findall(text)):
        return 2 * posts - 1 if "──" in text else 0
    if _BRACKET.search(text):
        rows = (part.count(",") for part in _BRACKET.split(text))
        return max(*rows, *map(len, _QUOTED.findall(text)), 0)
    if re.search("[:|+]|--|   ", text):  # drawn walls, or prose
        return 0
    cells = _CELL.findall(text)
    return len(cells[0]) if len(cells) == 1 else len(cells)
