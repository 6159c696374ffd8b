"""Reads a level in our format or in another dialect. It refuses rather than guess."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats
from mazegame.errors import EndsError, MazeError
from mazegame.storage.files import blaming, require_file
from mazegame.storage.formats.dialects import DIALECTS, MOVING_AI, OURS, Dialect
from mazegame.storage.formats.grid import GridReader
from mazegame.storage.formats.header import split_header
from mazegame.storage.formats.lines import Line, read_lines
from mazegame.text import shell_command
from mazegame.world.legend import Legend
from mazegame.world.level import Cell, Grid, Level
from mazegame.world.tiles import Tile

MAX_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Hints:
    """What `mazegame import` is told about a file."""

    legend: Legend = field(default_factory=dict)
    start: Cell | None = None
    exits: Sequence[Cell] = ()
    more_keys: Sequence[str] = ()  # of the header, for a file that is more than a level


class Reading(NamedTuple):
    level: Level
    is_plain: bool  # in our marks, run together or spaced: writing it back changes no dialect
    words: Mapping[str, str]  # the header's entries that are no numbers
    marks: list[str]  # the grid, a row at a time, in upper case


def read_file(path: Path, hints: Hints | None = None, *, finished: bool = True) -> Reading:
    """`finished` asks for one start and an exit; the editor can do without."""
    with blaming(path):
        if require_file(path) > MAX_BYTES:
            raise MazeError("the file is too large: the limit is 32 MB")
        try:
            with path.open(encoding="utf-8-sig") as file:
                return _read(file, path, hints or Hints(), finished)
        except UnicodeDecodeError:
            raise MazeError("this is not UTF-8 text: save the maze as UTF-8 text") from None


def read_text(text: str, hints: Hints | None = None, *, finished: bool = True) -> Level:
    source = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    return _read(source, Path("level"), hints or Hints(), finished).level


def _read(source: Iterable[str], path: Path, hints: Hints, finished: bool) -> Reading:
    marks = [set(dialect.tiles({})) | set(hints.legend) for dialect in DIALECTS]
    header, lines = split_header(read_lines(source), marks, hints.more_keys)
    if not lines:
        raise MazeError("there is no grid in it: write rows such as S..G")
    hints = replace(hints, legend={**(header.legend or {}), **hints.legend})
    reader = GridReader([MOVING_AI] if header.preamble else DIALECTS, hints.legend)
    rows = reader.rows(lines)
    dialect = reader.dialect_of(rows)
    command = shell_command("mazegame", "import", path)
    grid = _tiles(rows, dialect, reader, command)
    rewards, as_marked = _own_rewards(rows, reader), grid.copy()
    _place_ends(grid, rows, dialect, hints)
    if rewards is not None:
        rewards[grid != as_marked] = np.nan
    captions = header.captions
    title = header.words.get("title") or (captions.pop(0) if captions else path.stem)
    about = header.words.get("about", " ".join(captions))
    level = Level(grid, title, about, header.numbers, rewards, header.wind)
    _require_ends(level, rows, command, finished)
    foreign = reader.is_thin_walled or any(set(line.text) & set(',;\t["') for line in lines)
    is_plain = dialect is OURS and not foreign and len(header.captions) < 2
    return Reading(level, is_plain, header.words, [row.text for row in rows])


def _tiles(rows: list[Line], dialect: Dialect, reader: GridReader, command: str) -> Grid:
    tiles = dialect.tiles(reader.legend)
    text, width = "".join(row.text for row in rows), len(rows[0].text)
    if unknown := set(text) - tiles.keys():
        marks = sorted(unknown, key=text.index)[:6] if len(unknown) < 99 else [min(unknown)]
        names = [reader.marks.spelling.get(m, "space" if m == " " else m)[:12] for m in marks]
        row, column = divmod(text.index(marks[0]), width)
        legend = shell_command(",".join(f"{name}=TILE" for name in names))
        cause = "an empty cell" if marks[0] == " " else f"unknown mark {names[0]!r}"
        raise rows[row].error(
            f"{cause}: name it in a `legend:` line, or try `{command} --legend {legend}`,"
            f" where TILE is one of {', '.join(tile.name.lower() for tile in Tile)}",
            column,
        )
    codes = text.translate({ord(mark): int(tile) for mark, tile in tiles.items()})
    return np.frombuffer(codes.encode("ascii"), np.uint8).reshape(-1, width).copy()


def _own_rewards(rows: list[Line], reader: GridReader) -> Floats | None:
    if not reader.rewards:
        return None
    marks = np.frombuffer("".join(row.text for row in rows).encode("utf-32-le"), "<u4")
    rewards = np.full(len(marks), np.nan)
    for mark, reward in reader.rewards.items():
        rewards[marks == ord(mark)] = reward
    return rewards.reshape(len(rows), -1)


def _place_ends(grid: Grid, rows: list[Line], dialect: Dialect, hints: Hints) -> None:
    if dialect.lone_exit and dialect.lone_exit not in hints.legend and Tile.EXIT not in grid:
        text = "".join(row.text for row in rows)
        if text.count(dialect.lone_exit) == 1:
            grid.flat[text.index(dialect.lone_exit)] = Tile.EXIT
    if hints.start in hints.exits:
        raise MazeError("the start and an exit are the same cell: move one")
    for tile, cells in (Tile.START, [hints.start] if hints.start else []), (Tile.EXIT, hints.exits):
        if cells:
            grid[grid == tile] = Tile.FLOOR
        for row, col in cells:
            where = f"the {tile.name.lower()} {row},{col}"
            if not (0 <= row < grid.shape[0] and 0 <= col < grid.shape[1]):
                last = f"{grid.shape[0] - 1},{grid.shape[1] - 1}"
                raise MazeError(f"{where} is outside the grid, which runs from 0,0 to {last}")
            if grid[row, col] == Tile.WALL:
                raise MazeError(f"{where} is a wall: cells count from 0,0 at the top left")
            grid[row, col] = tile


def _require_ends(level: Level, rows: list[Line], command: str, finished: bool) -> None:
    starts = np.flatnonzero(level.grid == Tile.START)
    if len(starts) > 1 and finished:
        row, column = divmod(int(starts[1]), level.cols)
        raise rows[row].error(f"a second start: keep one, or try `{command} --start R,C`", column)
    missing = [] if level.has(Tile.EXIT) else ["exit"]
    try:
        _ = level.start
    except EndsError:
        missing.insert(0, "start")
    if missing and finished:
        options = " ".join(f"--{end} R,C" for end in missing)
        raise EndsError(f"no {' and no '.join(missing)} is marked: try `{command} {options}`")
