"""The start and the exits: as marked, as told, or at the two gaps in the outer wall."""

import numpy as np

from mazegame.errors import EndsError, MazeError
from mazegame.storage.formats.marked import MarkedGrid
from mazegame.world.level import Cell, Grid, Level
from mazegame.world.tiles import Tile


def place_ends(grid: Grid, marked: MarkedGrid) -> None:
    start, exits = marked.options.start, marked.options.exits
    if start in exits:
        raise MazeError("the start and an exit are the same cell: move one")
    if marked.options.is_shown and not (start or exits) and (gaps := _unmarked_gaps(grid)):
        start, exits = gaps[0], gaps[1:]
        marked.notes.append("No ends are marked, so they are the two gaps in the outer wall.")
    for tile, cells in (Tile.START, [start] if start else []), (Tile.EXIT, exits):
        if cells and tile in grid:
            grid[grid == tile] = Tile.FLOOR
            marked.notes.append(f"--{tile.name.lower()} makes floor of any that was marked.")
        for row, col in cells:
            where = f"the {tile.name.lower()} {row},{col}"
            if not (0 <= row < grid.shape[0] and 0 <= col < grid.shape[1]):
                last = f"{grid.shape[0] - 1},{grid.shape[1] - 1}"
                raise MazeError(f"{where} is outside the grid, which runs from 0,0 to {last}")
            if grid[row, col] == Tile.WALL:
                raise MazeError(
                    f"{where} is a wall, counting row,column from 0,0 at the top left:"
                    f" move it, or {marked.advice()}"
                )
            grid[row, col] = tile


def require_ends(level: Level, marked: MarkedGrid) -> None:
    starts = np.flatnonzero(level.grid == Tile.START)
    if len(starts) > 1:
        advice = marked.advice(start="R,C")
        raise marked.error_at(int(starts[1]), f"a second start: keep one, or {advice}")
    missing = [] if level.has(Tile.EXIT) else ["exit"]
    try:
        _ = level.start
    except EndsError:
        missing.insert(0, "start")
    if len(missing) == 2 and _unmarked_gaps(level.grid):
        raise EndsError(f"no ends are marked: to use the gaps in the outer wall, {marked.advice()}")
    if missing:
        advice = marked.advice(None, **dict.fromkeys(missing, "R,C"))
        raise EndsError(f"no {' and no '.join(missing)} is marked: {advice}")


def _unmarked_gaps(grid: Grid) -> list[Cell]:
    """The outer wall's two gaps of one cell each, if it has just those and no end is marked."""
    if min(grid.shape) < 3 or Tile.START in grid or Tile.EXIT in grid:
        return []
    is_gap = grid != Tile.WALL
    is_gap[1:-1, 1:-1] = False
    gaps = np.argwhere(is_gap)
    if len(gaps) != 2 or abs(gaps[0] - gaps[1]).sum() == 1:
        return []
    return [(row, col) for row, col in gaps.tolist()]
