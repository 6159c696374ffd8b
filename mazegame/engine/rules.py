"""A level turned into the tables that the person, the agent and the solver all play by."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegame.engine.errors import EndsError
from mazegame.engine.level import Cell, Level, Tile

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


class Action(IntEnum):
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


OFFSETS = ((-1, 0), (1, 0), (0, -1), (0, 1))
ARROWS = "↑↓←→"


class Outcome(IntEnum):
    """What a move comes to. Each earns the reward of the header key of the same name."""

    STEP = 0
    BUMP = 1
    MUD = 2
    CLIFF = 3
    TRAP = 4  # this one and those after it end the episode
    EXIT = 5


FIRST_ENDING = int(Outcome.TRAP)

_ON_ENTERING = {
    Tile.WALL: Outcome.BUMP,
    Tile.DOOR: Outcome.BUMP,
    Tile.MUD: Outcome.MUD,
    Tile.CLIFF: Outcome.CLIFF,
    Tile.TRAP: Outcome.TRAP,
    Tile.EXIT: Outcome.EXIT,
}
_OUTCOME_OF_TILE = np.array([_ON_ENTERING.get(tile, Outcome.STEP) for tile in Tile], np.uint8)
# Row a: where a slip sends action a.
_SIDEWAYS = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0]]) / 2


@dataclass(frozen=True, eq=False)
class Rules:
    """A state is `row * cols + column`, plus `rows * cols` once the key is held."""

    level: Level
    start: int
    next_state: NDArray[np.uint32]  # by state and the direction actually taken
    outcome: NDArray[np.uint8]  # likewise
    standable: Mask  # by state: can a rat be here with a move to make?
    slip: Floats  # by state
    rewards: Floats  # by outcome
    gamma: float

    @classmethod
    def of(cls, level: Level) -> Self:
        start = level.start[0] * level.cols + level.start[1]
        if not level.has(Tile.EXIT):
            raise EndsError("there is no exit: mark one G")
        layers = [level.grid]
        if level.has(Tile.KEY):
            opened = np.isin(level.grid, (Tile.KEY, Tile.DOOR))
            layers.append(np.where(opened, np.uint8(Tile.FLOOR), level.grid))
        tiles = np.stack(layers)
        cells = level.grid.size
        here = np.arange(tiles.size, dtype=np.int32).reshape(tiles.shape)
        standable = np.isin(_OUTCOME_OF_TILE[tiles], (Outcome.STEP, Outcome.MUD))
        standable &= tiles != Tile.KEY  # stepping on it lands in the other layer
        walled = np.pad(tiles, ((0, 0), (1, 1), (1, 1)), constant_values=Tile.WALL)
        next_state = np.empty((tiles.size, 4), np.uint32)
        outcome = np.empty((tiles.size, 4), np.uint8)
        for action, (down, right) in enumerate(OFFSETS):
            ahead = walled[:, 1 + down :, 1 + right :][:, : level.rows, : level.cols]
            result = np.where(standable, _OUTCOME_OF_TILE[ahead], np.uint8(Outcome.BUMP))
            landed = here + (down * level.cols + right)
            landed[ahead == Tile.KEY] += cells
            fell = result == Outcome.CLIFF
            landed[fell] = here[fell] // cells * cells + start
            next_state[:, action] = np.where(result == Outcome.BUMP, here, landed).ravel()
            outcome[:, action] = result.ravel()
        slip = np.where(tiles == Tile.ICE, level.number("ice"), level.number("slip")).ravel()
        rewards = np.array([level.number(kind.name.lower()) for kind in Outcome])
        return cls(
            level, start, next_state, outcome, standable.ravel(), slip, rewards,
            level.number("gamma"),
        )  # fmt: skip

    @property
    def states(self) -> int:
        return len(self.next_state)

    @cached_property
    def slippery(self) -> bool:
        return bool(self.slip.any())

    @cached_property
    def open_states(self) -> int:
        return int(self.standable.sum())

    @cached_property
    def best_ongoing_reward(self) -> float:
        """The most that a move earns without ending the episode."""
        possible = {_OUTCOME_OF_TILE[tile] for tile in Tile if self.level.has(tile)}
        return float(max(self.rewards[k] for k in possible | {Outcome.BUMP} if k < FIRST_ENDING))

    @property
    def delay_is_free(self) -> bool:
        """With gamma 1 and free moves, a long route is worth as much as a short one."""
        return self.gamma == 1 and self.best_ongoing_reward == 0

    def cell(self, state: int) -> Cell:
        return divmod(int(state) % self.level.grid.size, self.level.cols)

    def state(self, cell: Cell, has_key: bool = False) -> int:
        return cell[0] * self.level.cols + cell[1] + has_key * self.level.grid.size

    def has_key(self, state: int) -> bool:
        return state >= self.level.grid.size

    def with_slip(self, by_direction: Floats, states: Ints) -> Floats:
        """Mix each action's column with its sideways neighbours', by the chance of a slip.

        This turns what each direction is worth into what each action is worth, and, as the mix
        is symmetric, the chance of each action into the chance of each direction.
        """
        if not self.slippery:
            return by_direction
        slip = self.slip[states, None]
        mixed: Floats = (_SIDEWAYS @ by_direction.T).T
        mixed *= slip
        mixed += (1 - slip) * by_direction
        return mixed

    def directions(self, states: ArrayLike, actions: ArrayLike) -> Floats:
        """The chance of going each way, for an action in each state."""
        return self.with_slip(np.eye(4)[np.asarray(actions)], np.asarray(states))

    def action_values(self, values: Floats, states: Ints) -> Floats:
        """What each action is worth, given what each state is worth."""
        return self.backup(states, self.gamma)(values)

    def backup(self, states: Ints, gamma: float) -> Callable[[Floats], Floats]:
        """`action_values` for repeated use. Its tables are stored by column, which is faster."""
        outcome = np.asfortranarray(self.outcome[states])
        ended = np.nonzero(outcome >= FIRST_ENDING)
        landed = self.next_state[states].T.astype(np.intp, order="C")
        rewards = self.rewards[outcome.T].T

        def action_values(values: Floats) -> Floats:
            worth = values.take(landed).T
            worth[ended] = 0
            worth *= gamma
            worth += rewards
            return self.with_slip(worth, states)

        return action_values
