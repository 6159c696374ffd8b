"""A table of numbers as text: CSV from a spreadsheet, pandas or NumPy, with or without labels."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats
from mazegame.errors import MazeError
from mazegame.text import count

_MISSING = {"", "NA", "N/A", "NULL", "NONE"}


class Sheet(NamedTuple):
    names: list[str]  # of the columns, in lower case; empty if there is no header
    cells: Floats  # NaN where one is empty


def read_sheet(source: Iterable[str]) -> Sheet:
    """The last line of words above the numbers is the header, if it is as wide as they are."""
    lines = [(n, line) for n, line in enumerate(source, 1) if line.strip(' \t\r\n,;"\xa0')]
    if not lines:
        raise MazeError("there is no table in it")
    words: list[str] = []
    rows: list[tuple[int, list[float]]] = []
    for number, cells in _split(lines):
        try:
            rows.append((number, list(map(_number, cells))))
        except ValueError as error:
            if rows:
                raise MazeError(f"line {number}: {error} is not a number") from None
            words = cells
    if not rows:
        raise MazeError("there are no rows of numbers in it: save the table as CSV, or as .npy")
    for number, row in rows:
        if len(row) != len(rows[0][1]):
            raise MazeError(
                f"line {number} has {count(len(row), 'number')},"
                f" but line {rows[0][0]} has {len(rows[0][1])}: make all rows as long"
            )
    table = np.array([row for _, row in rows])
    names = [word.strip("# ").lower() for word in words] if len(words) == table.shape[1] else []
    used = np.flatnonzero(~np.isnan(table).all(axis=0))  # a spreadsheet's margins are empty
    kept = slice(used.min(initial=table.shape[1]), used.max(initial=0) + 1)
    return Sheet(names[kept] if all(names[kept][1:]) else [], table[:, kept])


def _split(lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Semicolons and tabs come first, since a comma beside them is a decimal comma."""
    delimiter = next((d for d in ";\t|," if d in lines[-1][1]), " ")
    texts = (re.sub(r"[][]", "", text).strip(" \r\n") for _, text in lines)
    rows = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    try:
        yield from zip((number for number, _ in lines), rows, strict=False)
    except csv.Error:
        raise MazeError("this is not a table: save it as CSV, or as .npy") from None


def _number(cell: str) -> float:
    text = cell.strip().replace("−", "-").replace(",", ".")
    try:
        return np.nan if text.upper() in _MISSING else float(text)
    except ValueError:
        raise ValueError(repr(cell[:20])) from None
