"""A lesson: a level, the pieces on offer, and one or two kinds of rat, each with a goal."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from mazegame.errors import MazeError
from mazegame.games.school.goal import LessonGoal
from mazegame.games.school.pieces import Piece, Placing
from mazegame.solving.solver import Solution, solve
from mazegame.text import count
from mazegame.training.settings import Settings
from mazegame.world.legend import Meaning
from mazegame.world.level import Cell, Level
from mazegame.world.rules import Rules
from mazegame.world.tiles import Tile


@dataclass(frozen=True)
class Pupil:
    settings: Settings
    episodes: int | None  # with none, it learns until it knows the best plan
    goal: LessonGoal


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    level: Level
    pupils: tuple[Pupil, ...]
    offer: Mapping[Piece, int]
    rewards: Mapping[Piece, float]
    idea: str  # told after a pass
    answer: Placing | None  # with the fewest pieces

    @cached_property
    def cells(self) -> list[Cell]:
        """Where a piece may go: plain floor that is no part of a goal."""
        taken = {cell for pupil in self.pupils for cell in pupil.goal.cells}
        floor = (cell for cell in self.level.cells_of(Tile.FLOOR) if cell not in taken)
        return [cell for cell in floor if self.level.meaning(cell).reward is None]

    def level_with(self, placing: Placing) -> Level:
        """Raises `MazeError` for a placing that is not allowed."""
        for piece, used in Counter(placing.values()).items():
            if piece not in self.offer:
                raise MazeError(f"no {piece} is on offer here, only: {', '.join(self.offer)}")
            if used > self.offer[piece]:
                raise MazeError(f"too many: this lesson has {count(self.offer[piece], piece)}")
        for cell in placing:
            self._require_free(cell)
        level = self.level.with_tiles({cell: self._meaning(each) for cell, each in placing.items()})
        if Piece.WALL in placing.values() and _exits_in_reach(level) != self._exits_in_reach:
            raise MazeError("a wall may not cut off an exit")
        return level

    def world_with(self, placing: Placing) -> Solution:
        return solve(self.level_with(placing), may_stay=True)

    def _require_free(self, cell: Cell) -> None:
        (row, col), level = cell, self.level
        if not (0 <= row < level.rows and 0 <= col < level.cols):
            last = f"{level.rows - 1},{level.cols - 1}"
            raise MazeError(f"{row},{col} is off the grid, which runs from 0,0 to {last}")
        if cell not in self.cells:
            tile = Tile(level.grid[cell])
            what = {Tile.FLOOR: "marked", Tile.WALL: "a wall"}.get(tile, f"the {tile.name.lower()}")
            raise MazeError(f"{row},{col} is {what}: a piece goes on plain floor")

    def _meaning(self, piece: Piece) -> Meaning:
        if piece is Piece.WALL:
            return Meaning(Tile.WALL)
        return Meaning(Tile.CRUMB if piece is Piece.CRUMB else Tile.FLOOR, self.rewards[piece])

    @cached_property
    def _exits_in_reach(self) -> set[Cell]:
        return _exits_in_reach(self.level)


def _exits_in_reach(level: Level) -> set[Cell]:
    ground = Rules.of_ground(level)
    return {
        cell
        for cell in level.cells_of(Tile.EXIT)
        for situation in ground.space.situations
        if ground.reached[ground.space.state(cell, situation)]
    }
