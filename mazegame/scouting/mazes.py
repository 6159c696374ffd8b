"""The mazes that a scout trains on, and others that it has never met."""

from functools import lru_cache

import numpy as np

from mazegame.arrays import Ints
from mazegame.errors import MazeError
from mazegame.generators.mazes import STYLES, generate
from mazegame.scouting.fog import Maze
from mazegame.world.level import Grid, Level
from mazegame.world.tiles import Tile

SIZE = 17, 21

_KNOWN = Tile.FLOOR, Tile.WALL, Tile.START, Tile.EXIT
_TRAINING, _UNSEEN = 2**63, 2**62  # added to seeds, to keep them from each other and from people's
_ANYWHERE = 0.2  # the share of its mazes whose start and exit may be anywhere


def foggy_level(size: tuple[int, int], seed: int, style: str = "loops") -> Level:
    """The exit is anywhere in the far half, or one would know where to head."""
    level = generate(*size, seed, style)
    grid = np.where(level.grid == Tile.EXIT, np.uint8(Tile.FLOOR), level.grid)
    floor = _open_floor(grid)
    far = floor[floor.sum(axis=1) >= sum(size) // 2]
    row, col = far[np.random.default_rng([seed, 2]).choice(len(far))]
    grid[row, col] = Tile.EXIT
    return Level(grid, f"Fog, seed {seed}")


@lru_cache(10_000)
def training_maze(seed: int, number: int) -> Maze:
    """Of each style in turn, from the second."""
    rng = np.random.default_rng([seed, number])
    level = foggy_level(SIZE, _TRAINING + int(rng.integers(2**60)), _style(number))
    if number == 0 or rng.random() >= _ANYWHERE:
        return Maze(level.grid, level.start)
    grid = np.where(level.grid == Tile.WALL, level.grid, np.uint8(Tile.FLOOR))
    start, exit = rng.choice(_open_floor(grid), 2, replace=False).tolist()
    grid[tuple(exit)] = Tile.EXIT
    return Maze(grid, tuple(start))


@lru_cache(1000)
def unseen_level(number: int) -> Level:
    level = foggy_level(SIZE, _UNSEEN + number, _style(number))
    return Level(level.grid, f"Unseen maze {number + 1} ({_style(number)})")


def maze_of(level: Level) -> Maze:
    """Raises `MazeError` for a level with more than floor and walls."""
    strange = [tile.name.lower() for tile in Tile if tile not in _KNOWN and level.has(tile)]
    strange += ["slips"] if level.number("slip") else []
    strange += ["wind"] if level.wind else []
    if strange:
        raise MazeError(
            f"a scout knows only floor and walls, and has never met: {', '.join(strange)}"
        )
    return Maze(level.grid, level.start)


def _open_floor(grid: Grid) -> Ints:
    """Its cells, without the odd one that has walls all round."""
    around = np.pad(grid != int(Tile.WALL), 1)
    has_a_way = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    return np.argwhere((grid == int(Tile.FLOOR)) & has_a_way)


def _style(number: int) -> str:
    return list(STYLES)[(number + 1) % len(STYLES)]
