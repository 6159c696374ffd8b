"""A level turned into the tables that the person, the agent and the solver all play by."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegame.arrays import Floats, Ints, Mask
from mazegame.errors import EndsError
from mazegame.world.actions import ACTIONS, OFFSETS
from mazegame.world.level import Level
from mazegame.world.states import Situation, StateSpace
from mazegame.world.tiles import BUMP, OUTCOMES, TERMINAL, TILES, Effect, Outcome, Tile

_NUMBERED = tuple(sorted(OUTCOMES.values(), key=lambda outcome: outcome.effect))
_OUTCOME_OF_TILE = np.array([_NUMBERED.index(TILES[tile].outcome) for tile in Tile], np.uint8)
_EFFECT_OF_TILE = np.array([TILES[tile].outcome.effect for tile in Tile], np.uint8)
# Row a: where a slip sends action a.
_SIDEWAYS = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0]]) / 2


@dataclass(frozen=True, eq=False)
class Rules:
    # An outcome's number is its place here. Those that end the episode come last.
    outcomes: ClassVar[tuple[Outcome, ...]] = _NUMBERED
    effects: ClassVar[Ints] = np.array([outcome.effect for outcome in _NUMBERED], np.uint8)

    level: Level
    space: StateSpace
    start: int
    next_state: NDArray[np.uint32]  # by state and the direction actually taken
    outcome: NDArray[np.uint8]  # likewise
    standable: Mask  # by state: can a rat be here with a move to make?
    slip: Floats  # by state
    rewards: Floats  # by outcome
    gamma: float

    @classmethod
    def of(cls, level: Level) -> Self:
        space = StateSpace(level)
        start = space.state(level.start)
        if not level.has(Tile.EXIT):
            raise EndsError("there is no exit: mark one G")
        rules = cls(
            level=level,
            space=space,
            start=start,
            next_state=np.empty((space.count, ACTIONS), np.uint32),
            outcome=np.empty((space.count, ACTIONS), np.uint8),
            standable=np.empty(space.count, bool),
            slip=np.empty(space.count),
            rewards=np.array([level.number(outcome.name) for outcome in cls.outcomes]),
            gamma=level.number("gamma"),
        )
        for situation in space.situations:
            rules._fill_in(situation)
        return rules

    def _fill_in(self, situation: Situation) -> None:
        level, space = self.level, self.space
        tiles, here = space.tiles(situation), space.board(situation)
        cells = space.cells(here)
        standable = _EFFECT_OF_TILE[tiles] == int(Effect.MOVE)
        standable &= space.after_entering(cells, tiles, situation) == here  # as a key is not
        self.standable[here] = standable
        self.slip[here] = np.array([level.number(TILES[tile].slip.name) for tile in Tile])[tiles]
        walled = np.pad(tiles, 1, constant_values=Tile.WALL)
        for direction, (down, right) in enumerate(OFFSETS):
            ahead = walled[1 + down :, 1 + right :][: level.rows, : level.cols]
            ahead = np.where(standable, ahead, np.uint8(Tile.WALL))
            effect = _EFFECT_OF_TILE[ahead]
            landed = space.after_entering(cells + (down * level.cols + right), ahead, situation)
            landed[effect == int(Effect.RESTART)] = space.state(level.start, situation)
            self.next_state[here, direction] = np.where(effect == int(Effect.BLOCK), here, landed)
            self.outcome[here, direction] = _OUTCOME_OF_TILE[ahead]

    @property
    def states(self) -> int:
        return self.space.count

    @cached_property
    def effect(self) -> Ints:
        """By state and direction."""
        return self.effects[self.outcome]

    @cached_property
    def terminal(self) -> Mask:
        """By state: has the episode ended?"""
        terminal = np.empty(self.states, bool)
        for situation in self.space.situations:
            effects = _EFFECT_OF_TILE[self.space.tiles(situation)]
            terminal[self.space.board(situation)] = effects >= TERMINAL
        return terminal

    @cached_property
    def possible_outcomes(self) -> set[Outcome]:
        return {TILES[tile].outcome for tile in Tile if self.level.has(tile)} | {BUMP}

    def outcome_of(self, state: int, direction: int) -> Outcome:
        return self.outcomes[int(self.outcome[state, direction])]

    def reward_for(self, outcome: Outcome) -> float:
        return float(self.rewards[self.outcomes.index(outcome)])

    def with_reward(self, outcome: Outcome, reward: float) -> Self:
        rewards = self.rewards.copy()
        rewards[self.outcomes.index(outcome)] = reward
        return replace(self, rewards=rewards)

    @cached_property
    def slippery(self) -> bool:
        return bool(self.slip.any())

    @cached_property
    def open_states(self) -> int:
        return int(self.standable.sum())

    @cached_property
    def best_ongoing_reward(self) -> float:
        """The most that a move earns without ending the episode."""
        return max(self.reward_for(each) for each in self.possible_outcomes if not each.terminates)

    @property
    def delay_is_free(self) -> bool:
        """With gamma 1 and free moves, a long route is worth as much as a short one."""
        return self.gamma == 1 and self.best_ongoing_reward == 0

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
        return self.with_slip(np.eye(ACTIONS)[np.asarray(actions)], np.asarray(states))

    def action_values(self, values: Floats, states: Ints) -> Floats:
        """What each action is worth, given what each state is worth."""
        return self.backup(states, self.gamma)(values)

    def backup(self, states: Ints, gamma: float) -> Callable[[Floats], Floats]:
        """`action_values` for repeated use. Its tables are stored by column, which is faster."""
        outcome = np.asfortranarray(self.outcome[states])
        terminated = np.nonzero(self.effects[outcome] >= TERMINAL)
        landed = self.next_state[states].T.astype(np.intp, order="C")
        rewards = self.rewards[outcome.T].T

        def action_values(values: Floats) -> Floats:
            worth = values.take(landed).T
            worth[terminated] = 0
            worth *= gamma
            worth += rewards
            return self.with_slip(worth, states)

        return action_values
