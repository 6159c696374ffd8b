"""A rectangle of marks becomes tiles, unless a mark is unknown or can be read in two ways."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from mazegame.arrays import Floats
from mazegame.errors import MazeError
from mazegame.storage.formats.advice import WALL_BITS, may_be_wall_bits
from mazegame.storage.formats.dialects import Dialect
from mazegame.storage.formats.header import Header
from mazegame.storage.formats.import_options import ImportOptions
from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marks import Marks
from mazegame.world.legend import NUMBER, TILES_ON_OFFER, Meaning
from mazegame.world.level import Grid
from mazegame.world.tiles import Tile

_MOST_LISTED = 40
_MOST_TWOS = 8  # with more, that fill a tenth of a bare grid of digits, 2 may well be its wall


@dataclass
class MarkedGrid:
    path: Path
    options: ImportOptions
    marks: Marks
    rows: list[Line]
    header: Header = field(default_factory=Header)
    notes: list[str] = field(default_factory=list)  # whatever was decided, for `import` to show
    is_plain: bool = True  # its cells are run together or spaced, as in our own format

    @cached_property
    def text(self) -> str:
        return "".join(row.text for row in self.rows)

    @cached_property
    def used(self) -> set[str]:
        return set(self.text)

    @property
    def dialect(self) -> Dialect:
        return self.marks.dialect_of(self.used)

    @cached_property
    def meanings(self) -> dict[str, Meaning | None]:
        """Of each mark that occurs, in the order of their names. None where we cannot know."""
        known, named = self.marks.meanings(self.used), self.marks.legend
        lone = self.dialect.lone_exit
        has_exit = self.options.exits or self.marks.standing_for(Tile.EXIT, self.used)
        if lone and lone not in named and not has_exit and self.text.count(lone) == 1:
            known[lone] = Meaning(Tile.EXIT)
        if self._are_spaces_floor(known):
            known.setdefault(" ", Meaning(Tile.FLOOR))
        if self._has_too_many_twos():
            known.pop("2", None)
        return {mark: known.get(mark) for mark in sorted(self.used, key=self.marks.name)}

    def tiles(self) -> tuple[Grid, Floats | None]:
        """And the rewards that marks have of their own."""
        known = {mark: meaning for mark, meaning in self.meanings.items() if meaning}
        if len(known) < len(self.meanings):
            raise self._unknown_mark()
        self._keep_exits_apart()
        codes = self.text.translate({ord(mark): int(each.tile) for mark, each in known.items()})
        grid = np.frombuffer(codes.encode("ascii"), np.uint8).reshape(len(self.rows), -1).copy()
        own = {mark: each.reward for mark, each in known.items() if each.reward is not None}
        if not own:
            return grid, None
        cells = np.frombuffer(self.text.encode("utf-32-le"), "<u4").reshape(grid.shape)
        rewards = np.full(grid.shape, np.nan)
        for mark, reward in own.items():
            rewards[cells == ord(mark)] = reward
        return grid, rewards

    def advice(self, rewarded: dict[str, str] | None = None, **changes: object) -> str:
        """A command that names every mark as it was read, for a person to correct."""
        read = {self.marks.name(mark): each or "TILE" for mark, each in self.meanings.items()}
        entries = [f"{name[:12]}={each}" for name, each in (read | (rewarded or {})).items()]
        legend = ",".join(entries[:_MOST_LISTED] + ["..."] * (len(entries) > _MOST_LISTED))
        command = self.options.command(self.path, **changes, legend=legend)
        return f"try {command}, with its legend put right (the tiles are {TILES_ON_OFFER})"

    def error_at(self, place: int, cause: str) -> MazeError:
        row, column = divmod(place, len(self.rows[0].text))
        return self.rows[row].error(cause, column, MazeError)

    def _are_spaces_floor(self, known: dict[str, Meaning]) -> bool:
        """Not beside a usual mark for floor, nor among digits alone: there a cell is missing."""
        used = self.used - {" "}
        floors = self.marks.standing_for(Tile.FLOOR, used)
        walls = self.marks.standing_for(Tile.WALL, used) or used - known.keys()
        is_missing = floors - self.marks.legend.keys() or (
            floors and "".join(floors | walls).isdigit()
        )
        return self.dialect.spaces_are_floor or bool(walls and not is_missing)

    def _has_too_many_twos(self) -> bool:
        unnamed = self.used - self.marks.legend.keys()
        if self.header.has_entries or "2" not in unnamed or not unnamed <= set("0123456789SGE "):
            return False
        twos = self.text.count("2")
        return twos > _MOST_TWOS and 10 * twos >= len(self.text)

    def _unknown_mark(self) -> MazeError:
        unknown = [mark for mark, meaning in self.meanings.items() if not meaning]
        place = min(map(self.text.index, unknown[:_MOST_LISTED]))
        mark, names = self.text[place], set(map(self.marks.name, self.used))
        cause = f"unknown mark '{self.marks.name(mark)[:12]}'"
        if may_be_wall_bits(names):
            cause += f" (if these are gym-maze's or the like, this is {WALL_BITS})"
        elif mark == " ":
            cause = "a space or an empty cell"
        elif mark == "2":
            cause = f"2 fills {self.text.count(mark):,} cells, so it may be a wall and not an exit"
        worths = [name for name in map(self.marks.name, unknown) if _is_a_worth(name)]
        keeping = f"; {worths[0]}=exit:{worths[0].lstrip('+')} keeps a reward" if worths else ""
        return self.error_at(place, f"{cause}: {self.advice()}{keeping}")

    def _keep_exits_apart(self) -> None:
        exits = [mark for mark, each in self.meanings.items() if each == Meaning(Tile.EXIT)]
        numbers = [name for name in map(self.marks.name, exits) if NUMBER.fullmatch(name.upper())]
        if len(numbers) < 2 or self.options.exits:
            return
        merged = f"{' and '.join(numbers[:_MOST_LISTED])} are exits of the same worth"
        rewarded = {name: f"exit:{name.lstrip('+')}" for name in numbers}
        if any(map(_is_a_worth, numbers)):
            raise MazeError(f"as read, {merged}: to keep their own, {self.advice(rewarded)}")
        self.notes.append(
            f"{merged}: {numbers[-1]}={rewarded[numbers[-1]]} would give one its own."
        )


def _is_a_worth(name: str) -> bool:
    """As against a single digit, which is only a mark."""
    return bool(NUMBER.fullmatch(name.upper())) and not re.fullmatch("[0-9]", name)
