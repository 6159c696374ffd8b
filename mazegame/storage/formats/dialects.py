"""Other people's marks. A dialect changes marks, never rules."""

from collections.abc import Mapping
from typing import NamedTuple

from mazegame.world.legend import Meaning
from mazegame.world.tiles import MARKS, Tile

FLOOR, WALL, START, EXIT, TRAP = Tile.FLOOR, Tile.WALL, Tile.START, Tile.EXIT, Tile.TRAP


class Dialect(NamedTuple):
    name: str
    marks: Mapping[Tile, str]
    lone_exit: str = ""  # a floor mark that is the exit if it occurs just once
    spaces_are_floor: bool = False  # even beside another floor mark
    needs: str = ""  # a mark that must occur

    @property
    def meanings(self) -> dict[str, Meaning]:
        return {mark: Meaning(tile) for tile, marks in self.marks.items() for mark in marks}


OURS = Dialect("mazegame", MARKS)
MOVING_AI = Dialect("Moving AI", {FLOOR: ".GS", WALL: "@OTW"})  # known by its preamble

# A grid is read in the first of these that knows all of its marks.
DIALECTS = (
    OURS,
    Dialect("A to B", {FLOOR: ".", WALL: "#█", START: "AS", EXIT: "BEG"}),
    Dialect("FrozenLake", {FLOOR: "F", TRAP: "H", START: "S", EXIT: "G"}),
    Dialect("Pacman", {FLOOR: ".", WALL: "%", START: "P"}, ".", spaces_are_floor=True, needs="%"),
)
