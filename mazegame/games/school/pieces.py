"""What can be placed, and a placing."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum

from mazegame.errors import MazeError
from mazegame.text import did_you_mean
from mazegame.world.level import Cell


class Piece(StrEnum):
    CRUMB = "crumb"
    FEEDER = "feeder"
    SHOCK = "shock"
    WALL = "wall"


Placing = Mapping[Cell, Piece]

_PLACED = re.compile(r"(\w+)\s*[= ]\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})")


def piece_named(word: str) -> Piece:
    name = word.lower().removesuffix("s")
    if name not in set(Piece):
        hint = did_you_mean(name, Piece) or f": use {', '.join(Piece)}"
        raise MazeError(f"unknown piece '{word[:20]}'{hint}")
    return Piece(name)


def parse_placing(entries: Iterable[str]) -> Placing:
    """Each entry has one or more of `crumb=1,3`."""
    placing = {}
    for entry in entries:
        if _PLACED.sub("", entry).strip(" ,;") or not entry.strip():
            raise MazeError(f"write a piece as crumb=ROW,COLUMN, not '{entry[:30]}'")
        for name, row, col in _PLACED.findall(entry):
            if (cell := (int(row), int(col))) in placing:
                raise MazeError(f"there are two pieces on {row},{col}: a cell takes one")
            placing[cell] = piece_named(name)
    return placing


def placing_text(placing: Placing) -> str:
    return " ".join(f"{piece}={row},{col}" for (row, col), piece in placing.items())
