"""Other people's marks. A dialect changes marks, never rules."""

from collections.abc import Mapping
from typing import NamedTuple

from mazegame.errors import MazeError
from mazegame.world.tiles import MARKS, Tile

FLOOR, WALL, START, EXIT, TRAP = Tile.FLOOR, Tile.WALL, Tile.START, Tile.EXIT, Tile.TRAP


class Dialect(NamedTuple):
    name: str
    marks: Mapping[Tile, str]
    lone_exit: str = ""  # a floor mark that is the exit if it occurs just once
    spaces_are_floor: bool = False  # even beside another floor mark
    needs: str = ""  # a mark that must occur

    def tiles(self, legend: Mapping[str, Tile]) -> dict[str, Tile]:
        return {mark: tile for tile, marks in self.marks.items() for mark in marks} | dict(legend)


OURS = Dialect("mazegame", MARKS)
MOVING_AI = Dialect("Moving AI", {FLOOR: ".GS", WALL: "@OTW"})  # known by its preamble

# A grid is read in the first of these that knows all of its marks.
DIALECTS = (
    OURS,
    Dialect("A to B", {FLOOR: ".", WALL: "#█", START: "AS", EXIT: "BEG"}),
    Dialect("FrozenLake", {FLOOR: "F", TRAP: "H", START: "S", EXIT: "G"}),
    Dialect("Pacman", {FLOOR: ".", WALL: "%", START: "P"}, ".", spaces_are_floor=True, needs="%"),
)

_TILE_NAMES = {tile.name.lower(): tile for tile in Tile} | {"goal": EXIT, "hole": TRAP}
_MARK_NAMES = {"space": " ", "comma": ","}


def parse_legend(text: str) -> dict[str, Tile]:
    """`X=wall,A=start`"""
    legend: dict[str, Tile] = {}
    for entry in filter(str.strip, text.split(",")):
        mark, equals, name = entry.rpartition("=")
        tile = _TILE_NAMES.get(name.strip().lower())
        if not equals or not mark or tile is None:
            names = ", ".join(tile.name.lower() for tile in Tile)
            raise MazeError(f"the legend needs MARK=TILE, not '{entry}'; the tiles are {names}")
        mark = _MARK_NAMES.get(mark.strip().lower(), mark.strip().upper() or " ")
        if legend.setdefault(mark, tile) != tile:
            raise MazeError(f"the legend gives '{mark}' twice (letter case does not matter)")
    return legend
