"""A scout at large: it chooses moves, and learns nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Ints
from mazegame.learners.network import Network, Tensor
from mazegame.scouting.fog import Fog, Maze
from mazegame.world.level import Cell
from mazegame.world.tiles import Tile

TEST_EPSILON = 0.01  # the share of its moves that stay random, which ends any loop
_MOVES_PER_OPEN_CELL = 10


class ScoutRun(NamedTuple):
    out: bool
    moves: int


def most_moves(maze: Maze) -> int:
    """After which a run is cut off."""
    return _MOVES_PER_OPEN_CELL * int((maze.grid != Tile.WALL).sum())


def values_in(fog: Fog, network: Network, senses: Tensor | None = None) -> Tensor:
    """By rat and action; minus infinity for a wall."""
    outputs = network(fog.senses() if senses is None else senses)
    return np.where(fog.open_ways(), outputs, np.float32(-np.inf))


def epsilon_greedy(values: Tensor, epsilon: float, rng: np.random.Generator) -> Ints:
    draws = rng.random((len(values), 1 + values.shape[1]), np.float32)
    at_random = np.where(values > -np.inf, draws[:, 1:], -1)
    actions: Ints = np.where(draws[:, :1] < epsilon, at_random, values).argmax(axis=1)
    return actions


def try_out(network: Network, mazes: Sequence[Maze]) -> list[ScoutRun]:
    fog, rng = Fog(mazes), np.random.default_rng(0)
    limits = np.array([most_moves(maze) for maze in mazes])
    taken = np.zeros(len(mazes), int)  # by those that are out
    for move in range(1, limits.max() + 1):
        _, is_out = fog.step(epsilon_greedy(values_in(fog, network), TEST_EPSILON, rng))
        taken[is_out & (taken == 0) & (move <= limits)] = move
        if ((taken > 0) | (move >= limits)).all():
            break
    return [
        ScoutRun(bool(moves), int(moves or limit))
        for moves, limit in zip(taken, limits, strict=True)
    ]


class Outing:
    """One scout in one maze, where the level's own rules move the rat."""

    def __init__(self, network: Network, maze: Maze, seed: int) -> None:
        self.network, self.fog = network, Fog([maze])
        self._rng = np.random.default_rng([seed, 3])

    @property
    def values(self) -> Tensor:
        values: Tensor = values_in(self.fog, self.network)[0]
        return values

    def follow(self, cell: Cell) -> None:
        if cell != self.fog.cell(0):
            self.fog.move_to(0, cell)

    def choose(self) -> int:
        return int(epsilon_greedy(self.values[None], TEST_EPSILON, self._rng)[0])
