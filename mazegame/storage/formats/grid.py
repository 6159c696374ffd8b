"""From the lines below the header to a rectangle of marks, and the dialect that they are in."""

import re
from collections.abc import Sequence
from statistics import mode

from mazegame.storage.formats import cells
from mazegame.storage.formats.dialects import Dialect
from mazegame.storage.formats.header import stated_size
from mazegame.storage.formats.lines import Line
from mazegame.text import count
from mazegame.world.legend import Legend
from mazegame.world.level import check_size
from mazegame.world.tiles import Tile


class GridReader:
    def __init__(self, dialects: Sequence[Dialect], legend: Legend) -> None:
        self.marks = cells.Marks()
        self.legend = {self.marks[mark]: tile for mark, (tile, _) in legend.items()}
        self.rewards = {
            self.marks[m]: reward for m, (_, reward) in legend.items() if reward is not None
        }
        self.is_thin_walled = False
        self._dialects = dialects

    def dialect_of(self, rows: list[Line]) -> Dialect:
        """The first that knows every mark, or else the one that knows most."""
        used = _marks_in(rows)
        possible = [d for d in self._dialects if not d.needs or d.needs in used]
        return min(possible, key=lambda d: len(used - d.tiles(self.legend).keys() - {" "}))

    def rows(self, lines: list[Line]) -> list[Line]:
        """A size line on top is checked and dropped."""
        size = stated_size(lines[0])
        below = _trimmed(lines[1:]) if size else []
        if not below:
            return self._rectangle(_trimmed(lines))
        rows, top = self._rectangle(below), self._cut([cells.unquoted(lines[0])], probing=True)
        height, width = len(rows), len(rows[0].text)
        shapes = [(height, width), (height // 2, width // 2)][: 1 + self.is_thin_walled]
        fits = any(sorted(size) in (sorted(shape), [shape[0]], [shape[1]]) for shape in shapes)
        known = self.dialect_of(rows).tiles(self.legend)
        could_be_row = len(top[0].text) == width and _marks_in(top) <= known.keys()
        if fits and could_be_row and len(size) == 2:
            raise lines[0].error("this may be a size line or a row: drop it, or write it in . # G")
        if fits and not could_be_row:
            return rows
        if len(top[0].text) != width and not _marks_in(top) <= known.keys():
            raise lines[0].error(f"this size is not that of the grid, which is {height}x{width}")
        return self._rectangle(_trimmed(lines))

    def _cut(self, lines: list[Line], probing: bool = False) -> list[Line]:
        if cells.is_list(lines):
            return cells.list_rows(lines, self.marks)
        if not probing and cells.is_thin_walled(lines):
            self.is_thin_walled = True
            return cells.thin_wall_rows(lines, self.marks)
        if delimiter := cells.delimiter_of(lines):
            return cells.delimited_rows(lines, delimiter, self.marks)
        lines = [cells.unquoted(line) for line in lines]
        if probing or not self._spaces_are_floor(lines):
            return cells.spaced_rows(lines, self.marks)
        if " " not in self.legend:
            _refuse_if_spaced_out(lines)
        return lines

    def _rectangle(self, lines: list[Line]) -> list[Line]:
        rows = self._cut(lines)
        if self._spaces_are_floor(rows):
            rows = self._padded(rows)
            self.legend.setdefault(" ", Tile.FLOOR)
        rows = [row for row in rows if row.text]
        if not rows:
            raise lines[0].error("there is no grid here")
        width = mode(len(row.text) for row in rows)
        check_size(len(rows), width)
        for row in rows:
            if len(row.text) != width:
                raise row.error(
                    f"this row has {count(len(row.text), 'cell')} where others have {width}:"
                    " make all rows as long, and remove any notes",
                    min(len(row.text), width),
                )
        return rows

    def _spaces_are_floor(self, rows: list[Line]) -> bool:
        used, dialect = _marks_in(rows), self.dialect_of(rows)
        if " " in self.legend or dialect.spaces_are_floor:
            return True
        tiles = dialect.tiles(self.legend)
        if any(tiles.get(mark) == Tile.WALL and not mark.isdigit() for mark in used):
            return all(tiles.get(mark) != Tile.FLOOR for mark in used)
        # Among marks that we do not know, uneven gaps cannot be separators.
        strange = not used - {" "} <= tiles.keys() and not any(map(str.isdigit, used))
        return strange and any(re.search(r"\S\S +\S|\S +\S\S", row.text) for row in rows)

    def _padded(self, rows: list[Line]) -> list[Line]:
        """Editors add and strip trailing spaces, so the visible marks set the width."""
        filled = [row for row in rows if row.text.strip()]
        width = max((len(row.text.rstrip()) for row in filled), default=0)
        tiles = self.dialect_of(rows).tiles(self.legend)
        edge = "".join(row.text.ljust(width)[width - 1] for row in filled)
        openings = "".join(" " if tiles.get(mark) == Tile.WALL else "o" for mark in edge).split()
        if len(openings) > 1 and len({len(row.text) for row in filled}) == 1:
            width = len(filled[0].text)  # a blank last column that joins two openings
        # In a maze with a wall round it, a blank line cannot be a row.
        walled = (
            len(filled) > 2
            and edge.count(" ") <= 1
            and sum(row.text.startswith(" ") for row in filled) <= 1
            and " " not in filled[0].text[:width].strip()
        )
        double_spaced = len(rows) == 2 * len(filled) - 1 and len(filled) > 2
        padded = []
        for row in rows:
            if row.text.strip() or (len(row.text) >= width and not walled):
                # An outer wall one cell early is a missing cell, not a stripped space.
                early = (
                    walled and len(row.text) == width - 1 and tiles.get(row.text[-1]) == Tile.WALL
                )
                stays_short = early or row is rows[0] or row is rows[-1]
                padded.append(Line(row.number, row.text.ljust(0 if stays_short else width)[:width]))
            elif not (walled or double_spaced or " " not in _marks_in(filled)):
                raise row.error("this may be a blank line or a row of floor: write floor as dots")
        return padded


def _refuse_if_spaced_out(lines: list[Line]) -> None:
    filled = [line for line in lines if line.text.strip()]
    if any(line.text[2:].strip() for line in filled) and not any(
        line.text[1::2].strip() for line in filled
    ):
        raise filled[0].error("the spaces may be floor or separate cells: write floor as dots", 1)


def _marks_in(rows: list[Line]) -> set[str]:
    return set().union(*(row.text for row in rows))


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [place for place, line in enumerate(lines) if not line.is_blank]
    return lines[filled[0] : filled[-1] + 1] if filled else []
