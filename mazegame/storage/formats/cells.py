"""Cuts lines into cells at commas, semicolons, tabs or spaces."""

import re
lazy import csv

from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marks import Marks
from mazegame.world.level import check_size


def delimiter_of(lines: list[Line]) -> str | None:
    """Semicolons and tabs come first, since a comma beside them is a decimal comma."""
    inner = [line.text.strip().rstrip(",;") for line in lines]
    return next((d for d in ";\t," if any(d in text for text in inner)), None)


def delimited_rows(lines: list[Line], delimiter: str, marks: Marks) -> list[Line]:
    """An empty cell comes out as a space."""
    rows = []
    for line in lines:
        text = line.text.rstrip(" \t,;")
        if marks.columns.stop > marks.most_cells:  # then it is not cut short on the right
            check_size(1, max(text.count(delimiter) - marks.columns.start, 1))
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            raise line.error("a cell is far too long to be a mark") from None
        rows.append(marks.row(line.number, cells))
    filled = [row.text for row in rows if row.text.strip()]
    margin = min((len(text) - len(text.lstrip()) for text in filled), default=0)
    return [Line(row.number, row.text[margin:].rstrip()) for row in rows]


def unquoted(line: Line) -> Line:
    """A row that is run together, without the quotes or the separator put round it."""
    text = line.text.rstrip(",;\t")
    if whole := re.fullmatch(r"""\s*(["'])([^"']*)\1\s*""", text):
        text = whole[2]
    return Line(line.number, text.upper())


def spaced_rows(lines: list[Line], marks: Marks) -> list[Line]:
    """Cells split by spaces, or run together."""
    filled = [line for line in lines if line.text.strip()]
    if filled and all(re.fullmatch(r"\s*\d\.0+\s*", line.text) for line in filled):
        raise filled[0].error("this may be one number or several cells: write whole numbers")
    rows = []
    for line in filled:
        cells = line.text.split(None, marks.most_cells)
        together = len(cells) == 1 and not re.search(r"\dE\+\d", cells[0])
        rows.append(marks.row(line.number, cells[0] if together else cells))
    return rows
