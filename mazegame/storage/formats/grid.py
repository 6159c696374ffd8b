"""From the lines below the header to a rectangle of marks."""

import re
from collections import Counter

from mazegame.storage.formats import cells, lists, spaces
from mazegame.storage.formats.header import stated_size
from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marks import Marks, marks_in
from mazegame.storage.formats.thin_walls import is_thin_walled, thin_wall_rows
from mazegame.text import count
from mazegame.world.level import check_size


def grid_rows(lines: list[Line], marks: Marks, *, whole: bool) -> list[Line]:
    """A size line on top is checked and dropped. `whole` is that no lines were picked out."""
    size, below = stated_size(lines[0]), _trimmed(lines[1:])
    if not (size and below):
        return _rectangle(_trimmed(lines), marks, whole)
    rows, top = _rectangle(below, marks, whole), _as_row(lines[0], marks)
    height, width = len(rows), len(rows[0].text)
    shapes = [(height, width), (height // 2, width // 2)][: 1 + is_thin_walled(below, marks)]
    fits = any(sorted(size) in (sorted(shape), [shape[0]], [shape[1]]) for shape in shapes)
    is_marks = set(top.text) <= marks.meanings(marks_in(rows)).keys()
    could_be_row = is_marks and len(top.text) == width
    if fits and not could_be_row:
        return rows
    if fits and len(size) == 2:
        raise top.error("this may be a size line or a row: drop it, or write it in . # G")
    if not is_marks and len(top.text) != width:
        raise top.error(f"this size is not that of the grid, which is {height}x{width}")
    return _rectangle(_trimmed(lines), marks, whole)


def _as_row(size_line: Line, marks: Marks) -> Line:
    fields = re.findall(r'[^\s,;"]+', size_line.text)
    return marks.row(size_line.number, fields[0] if len(fields) == 1 else fields)


def _rectangle(lines: list[Line], marks: Marks, whole: bool) -> list[Line]:
    rows = [row for row in _cut(lines, marks, whole) if row.text]
    if not rows:
        raise lines[0].error("there are no cells here")
    [(width, _)] = Counter(len(row.text) for row in rows).most_common(1)
    check_size(len(rows), width)
    for row in rows:
        if len(row.text) != width:
            raise row.error(
                f"this row has {count(len(row.text), 'cell')} where others have {width}:"
                " make all rows as long",
                min(len(row.text), width),
            )
    return rows


def _cut(lines: list[Line], marks: Marks, whole: bool) -> list[Line]:
    if lists.is_list(lines, marks):
        rows, are_strings = lists.list_rows(lines, marks, whole=whole)
        return spaces.padded(rows, marks) if are_strings and spaces.are_floor(rows, marks) else rows
    if is_thin_walled(lines, marks):
        return thin_wall_rows(lines, marks)
    if delimiter := cells.delimiter_of(lines):
        rows = cells.delimited_rows(lines, delimiter, marks)
        return spaces.padded(rows, marks) if spaces.are_floor(rows, marks) else rows
    lines = [cells.unquoted(line) for line in lines]
    if not (spaces.are_floor(lines, marks) or spaces.make_rows_equal(lines)):
        return cells.spaced_rows(lines, marks)
    if " " not in marks.legend:
        spaces.refuse_if_spaced_out(lines)
    return spaces.padded([marks.row(*line) for line in lines], marks)


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [place for place, line in enumerate(lines) if not line.is_blank]
    return lines[filled[0] : filled[-1] + 1] if filled else []
