"""What to try with a file that was refused. Nothing here changes how a file is read."""

import re
from collections.abc import Callable
from itertools import groupby, pairwise

from mazegame.storage.formats.import_options import WHOLE, ImportOptions, Span
from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.lists import without_declaration

WALL_BITS = "a table of wall bits, which cannot be read: draw it as blocks, or save its picture"

_FIELD = re.compile(r"""(["']).*?\1|[^\s,;\[\](){}"']+""")
_PYAMAZE = re.compile(r"\W*cell\W+E\W+W\W+N\W+S\W*$", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z][a-z]{2}[ :=].*\w")
_BITS = {*map(str, range(16)), *"ABCDEF"}
_FEWEST_ROWS = 3


def is_pyamaze(lines: list[Line]) -> bool:
    return bool(lines and _PYAMAZE.match(lines[0].text))


def may_be_wall_bits(names: set[str]) -> bool:
    """One bit for each side of a cell, as gym-maze saves it."""
    return names <= _BITS and (names >= set("1248") or len(names) > 10)


def labels(lines: list[Line], options: ImportOptions) -> dict[str, Span]:
    """The options that leave out a row or a column of numbers that count up."""
    filled = [line for line in lines if not line.is_blank]
    found = {}
    if len(filled) > 1 and _counts_up(_fields(filled[0])[1:]):
        found["lines"] = Span(filled[1].number)
    if options.columns == WHOLE and _counts_up(
        [field for line in filled[1:] for field in _fields(line, 20)[:1]]
    ):
        found["columns"] = Span(2)
    return found


def block_of_rows(lines: list[Line]) -> list[Line]:
    """The one run of lines that are as long as each other, in cells or in characters, if any."""
    filled = [line for line in lines if not line.is_blank]
    measures: list[Callable[[Line], int]] = [_cells, lambda line: len(line.text.rstrip())]
    runs = [(list(run), measure) for measure in measures for _, run in groupby(filled, measure)]
    runs = [(run, measure) for run, measure in runs if _could_be_rows(run)]
    if not runs:
        return []
    block, measure = max(runs, key=lambda each: len(each[0]) * len(each[0][0].text.strip()))
    others = [line for line in filled if not block[0].number <= line.number <= block[-1].number]
    near = [line for line in others if line.number in (block[0].number - 2, block[-1].number + 2)]
    used, length = set().union(*(row.text for row in block)), measure(block[0])
    is_torn = any(measure(line) == length and set(line.text) <= used for line in near)
    return block if others and not is_torn else []


def _could_be_rows(run: list[Line]) -> bool:
    return len(run) >= _FEWEST_ROWS and not all(_WORD.search(line.text[:40]) for line in run)


def _fields(line: Line, most_characters: int = 20_000) -> list[str]:
    text = without_declaration(line.text[:most_characters]).partition("//")[0]
    return [field[0].strip("\"'") for field in _FIELD.finditer(text)]


def _cells(line: Line) -> int:
    fields = _fields(line)
    return len(fields[0] if len(fields) == 1 else fields)


def _counts_up(fields: list[str]) -> bool:
    if len(fields) < _FEWEST_ROWS or not all(re.fullmatch("[0-9]{1,9}", each) for each in fields):
        return False
    return all(int(after) == int(before) + 1 for before, after in pairwise(fields))
