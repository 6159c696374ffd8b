"""The yardstick for a scout: no learning, and always making for the nearest unseen ground."""

import numpy as np

from mazegame.scouting.fog import SIGHT
from mazegame.world.actions import OFFSETS
from mazegame.world.tiles import Tile


def explorer_moves(level):
    """Once it has seen the exit, it heads there, taking unseen ground to be open."""
    grid, seen, rat, moves = level.grid, np.zeros(level.grid.shape, bool), level.start, 0
    while grid[rat] != Tile.EXIT:
        top, left = max(rat[0] - SIGHT, 0), max(rat[1] - SIGHT, 0)
        seen[top : rat[0] + SIGHT + 1, left : rat[1] + SIGHT + 1] = True
        exits = seen & (grid == Tile.EXIT)
        rat, moves = (
            _first_step(rat, exits if exits.any() else ~seen, ~seen | (grid != Tile.WALL)),
            moves + 1,
        )
    return moves


def _first_step(rat, goals, is_open):
    first, queue = {rat: None}, [rat]
    for row, col in queue:
        for down, right in OFFSETS:
            near = row + down, col + right
            is_inside = 0 <= near[0] < len(goals) and 0 <= near[1] < goals.shape[1]
            if is_inside and near not in first and is_open[near]:
                first[near] = first[row, col] or near
                if goals[near]:
                    return first[near]
                queue.append(near)
    raise ValueError("there is no way out")
