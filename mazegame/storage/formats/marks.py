"""The marks of one file, and what they stand for.

A row is a `Line` with one upper-case character a cell. A mark of several characters, such as `-1`,
gets a private-use character to stand for it.
"""

from collections.abc import Sequence

from mazegame.storage.formats.dialects import DIALECTS, Dialect
from mazegame.storage.formats.import_options import ImportOptions
from mazegame.storage.formats.lines import Line, ShapeError
from mazegame.world.legend import Meaning, mark_name, plain_mark
from mazegame.world.level import MAX_SIDE, check_size
from mazegame.world.tiles import Tile

_STAND_INS = 0xF0000
_MOST_MARKS = 1000


class Marks(dict[str, str]):
    """Maps a cell as it is written to its one character."""

    def __init__(self, options: ImportOptions, dialects: Sequence[Dialect] = DIALECTS) -> None:
        super().__init__()
        self._spelling: dict[str, str] = {}
        self._dialects = dialects
        self.columns = options.columns.indices
        self.most_cells = MAX_SIDE + options.columns.first  # no row need be split further
        self.legend = {self[mark]: meaning for mark, meaning in options.legend.items()}
        self.assumed: dict[str, Meaning] = {}  # what the kind of file implies, such as dark walls

    def __missing__(self, written: str) -> str:
        if len(self) > _MOST_MARKS:
            raise ShapeError("this does not look like a maze: nearly every cell has another mark")
        mark = plain_mark(written.strip().strip("\"'").strip()) or " "
        if len(mark) > 1:
            known = {name: stand_in for stand_in, name in self._spelling.items()}
            stand_in = known.get(mark, chr(_STAND_INS + len(known)))
            self._spelling[stand_in], mark = mark, stand_in
        self[written] = mark
        return mark

    def name(self, mark: str) -> str:
        return self._spelling[mark].lower() if mark in self._spelling else mark_name(mark)

    def row(self, number: int, cells: Sequence[str]) -> Line:
        """Those cells that are in the chosen columns. A string is cells that are run together."""
        cells = cells[self.columns]
        if isinstance(cells, str):
            return Line(number, cells.upper())
        check_size(1, max(len(cells) - 1, 1))  # one to spare, for a trailing separator
        return Line(number, "".join(map(self.__getitem__, cells)))

    def dialect_of(self, used: set[str]) -> Dialect:
        """The first that knows every mark, or else the one that knows most."""
        strange = used - self.legend.keys() - {" "}
        possible = [each for each in self._dialects if not each.needs or each.needs in used]
        return min(possible, key=lambda each: len(strange - each.meanings.keys()))

    def meanings(self, used: set[str]) -> dict[str, Meaning]:
        return self.dialect_of(used).meanings | self.assumed | self.legend

    def standing_for(self, tile: Tile, used: set[str]) -> set[str]:
        return used & {mark for mark, each in self.meanings(used).items() if each.tile == tile}


def marks_in(rows: Sequence[Line]) -> set[str]:
    return set().union(*(row.text for row in rows))
