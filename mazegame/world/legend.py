"""A legend gives marks a meaning: `&=cat, a=exit:10`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from mazegame.errors import MazeError, require_between
from mazegame.text import did_you_mean
from mazegame.world.numbers import MAX_REWARD, format_number, parse_number
from mazegame.world.tiles import Tile

SPARE_MARKS = "abfhijlnopqruvwxyz3456789!$%+/<>?^_"  # none means anything by itself

NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*|,[0-9]+)?|\.[0-9]+)(E[-+]?[0-9]+)?")
TILES_ON_OFFER = ", ".join(tile.name.lower() for tile in Tile)

_TILE_NAMES = {tile.name.lower(): tile for tile in Tile} | {"goal": Tile.EXIT, "hole": Tile.TRAP}
_MARK_NAMES = {"space": " ", "comma": ","}
# A comma before digits alone is a decimal one. A space or a semicolon splits before `MARK=`.
_BETWEEN_ENTRIES = re.compile(r",(?!\d+\s*(?:[,;\s](?!\s*=)|$))|(?<=\w)\s*[;\s]\s*(?=[^\s=:]+\s*=)")


class Meaning(NamedTuple):
    tile: Tile
    reward: float | None = None  # for entering it, in place of the tile's

    def __str__(self) -> str:
        own = "" if self.reward is None else f":{format_number(self.reward)}"
        return self.tile.name.lower() + own


Legend = Mapping[str, Meaning]


def plain_mark(written: str) -> str:
    """Letter case does not matter, and `1`, `1.` and `1.0` are one mark. `+1` is another."""
    mark = written.upper()
    if not NUMBER.fullmatch(mark):
        return mark
    value = float(mark.replace(",", "."))
    return "+" * mark.startswith("+") + repr(value + 0.0).removesuffix(".0").upper()


def parse_legend(text: str) -> Legend:
    legend: dict[str, Meaning] = {}
    written: set[str] = set()
    for entry in filter(str.strip, _BETWEEN_ENTRIES.split(text)):
        typed, meaning = _entry(entry)
        mark = _MARK_NAMES.get(typed.lower(), plain_mark(typed) or " ")
        if typed in written or legend.setdefault(mark, meaning) != meaning:
            raise MazeError(f"the legend gives '{typed}' twice (a is A, and 1 is 1.0)")
        written.add(typed)
    return legend


def legend_text(legend: Legend) -> str:
    return ", ".join(f"{mark_name(mark)}={meaning}" for mark, meaning in legend.items())


def mark_name(mark: str) -> str:
    """As it is typed in a legend."""
    return next((name for name, named in _MARK_NAMES.items() if named == mark), mark)


def _entry(entry: str) -> tuple[str, Meaning]:
    mark, _, meaning = entry.rpartition("=")
    name, colon, written = (part.strip().lower() for part in meaning.partition(":"))
    if not mark or name not in _TILE_NAMES:
        raise MazeError(
            f"the legend needs MARK=TILE, not '{entry.strip()[:30]}'"
            f"{did_you_mean(name, _TILE_NAMES) if mark else ''};"
            f" the tiles are {TILES_ON_OFFER}"
        )
    reward = parse_number("a reward", written) + 0.0 if colon else None
    require_between("a reward", reward or 0, -MAX_REWARD, MAX_REWARD)
    return mark.strip(), Meaning(_TILE_NAMES[name], reward)
