"""Numbered lines, and the errors that point at them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mazegame.errors import MazeError
from mazegame.world.level import MAX_SIDE, check_size

_FENCE = re.compile(r"\s*(```|~~~[a-z])[\w ]*$|\s*\"\"\"\s*$")
_CELL = re.compile(r"[^\s,;\"']+")
_MOST_LINES = 2 * MAX_SIDE  # room for a header, and for brackets on lines of their own


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_blank(self) -> bool:
        return not self.text.strip(' \t,;"\xa0')

    def error(self, cause: str, column: int | None = None) -> MazeError:
        where = f"line {self.number}" + ("" if column is None else f", column {column + 1}")
        return MazeError(f"{where}: {cause}")


def read_lines(source: Iterable[str]) -> list[Line]:
    """The lines that matter: no code fence, nothing after one, and no runs of blank lines.

    A grid that is plainly too large is refused here, before the rest is read.
    """
    lines: list[Line] = []
    fenced, filled, bracketed = False, 0, False
    for number, text in enumerate(source, 1):
        if text == "\n" and (not lines or not lines[-1].text):
            continue
        line = Line(number, text.rstrip("\n").replace("\xa0", " "))
        if "\0" in text:
            raise MazeError("this is not a text file: save the maze as UTF-8 text")
        if _FENCE.match(text):
            if fenced:
                break
            fenced = True
            continue
        bracketed = bracketed or "[" in text
        filled += not line.is_blank
        if not bracketed:
            check_size(max(filled - _MOST_LINES + MAX_SIDE, 1), max(_cells_at_least(line.text), 1))
        if not line.is_blank or len(lines) < 4 * _MOST_LINES:
            lines.append(line)
    return lines


def _cells_at_least(text: str) -> int:
    if len(text) <= MAX_SIDE or re.search("[:|+]|--|   ", text):  # a header, or drawn walls
        return 0
    cells = _CELL.findall(text, 0, 32 * MAX_SIDE)
    return len(cells[0]) if len(cells) == 1 else len(cells)
