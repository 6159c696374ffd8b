"""A level turned into the tables that the person, the agent and the solver all play by."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegame.arrays import Floats, Ints, Mask, row_maxima
from mazegame.errors import EndsError
from mazegame.world.actions import ACTIONS, OFFSETS
from mazegame.world.level import Level
from mazegame.world.outcomes import on_entering, outcomes_of
from mazegame.world.states import GridSpace, Situation, StateSpace
from mazegame.world.tiles import BUMP, CAUGHT, CRUMB, STEP, TERMINAL, TILES, Effect, Outcome, Tile
lazy from mazegame.world.reached import ReachedSpace


@dataclass(frozen=True, eq=False)
class Rules:
    level: Level
    space: StateSpace
    start: int
    outcomes: tuple[Outcome, ...]  # an outcome's number is its place here
    next_state: NDArray[np.uint32]  # by state and the direction actually taken
    outcome: NDArray[np.uint8]  # likewise
    standable: Mask  # by state: can a rat be here with a move to make?
    slip: Floats  # by state
    rewards: Floats  # by outcome
    gamma: float

    @classmethod
    def of(cls, level: Level) -> Self:
        ground = cls.of_ground(level)
        return (
            ground._with_cats_and_crumbs()
            if level.has(Tile.CAT) or level.has(Tile.CRUMB)
            else ground
        )

    @classmethod
    def of_ground(cls, level: Level) -> Self:
        """As if there were no cat, and no crumb were ever used up."""
        space, outcomes = GridSpace(level), outcomes_of(level)
        start = space.state(level.start, space.opening)
        if not level.has(Tile.EXIT):
            raise EndsError("there is no exit: mark one G")
        rewards = [
            level.number(each.reward_key) if each.reward_key else each.default_reward
            for each in outcomes
        ]
        rules = cls(
            level=level,
            space=space,
            start=start,
            outcomes=outcomes,
            next_state=np.empty((space.count, ACTIONS), np.uint32),
            outcome=np.empty((space.count, ACTIONS), np.uint8),
            standable=np.empty(space.count, bool),
            slip=np.zeros(space.count),  # which takes no memory until it is written to
            rewards=np.array(rewards),
            gamma=level.number("gamma"),
        )
        for situation in space.situations:
            rules._fill_in(space, situation)
        return rules

    def _fill_in(self, space: GridSpace, situation: Situation) -> None:
        level, bump = self.level, np.uint8(self.outcomes.index(BUMP))
        tiles, here = space.tiles(situation), space.board(situation)
        cells, entering = space.cells(here), on_entering(level, tiles, self.outcomes)
        standable = self.effects[entering] == int(Effect.MOVE)
        standable &= space.after_entering(cells, tiles, situation) == here  # as a key is not
        self.standable[here] = standable
        slip = np.array([level.number(TILES[tile].slip.name) for tile in Tile])[tiles]
        if slip.any():
            self.slip[here] = slip
        for direction, (down, right) in enumerate(OFFSETS):
            outcome = np.where(standable, _ahead(entering, down, right, bump), bump)
            entered, ahead = (
                cells + (down * level.cols + right),
                _ahead(tiles, down, right, Tile.WALL),
            )
            if level.wind:
                stepped = np.where(self.effects[outcome] == int(Effect.BLOCK), cells, entered)
                entered = _blown(stepped, level.wind, self.effects[entering] != int(Effect.BLOCK))
                outcome = np.where(
                    standable & (entered != stepped), entering.flat[entered], outcome
                )
                ahead = tiles.flat[entered]
            effect, landed = self.effects[outcome], space.after_entering(entered, ahead, situation)
            landed[effect == int(Effect.RESTART)] = space.state(level.start, situation)
            self.next_state[here, direction] = np.where(effect == int(Effect.BLOCK), here, landed)
            self.outcome[here, direction] = outcome

    def _with_cats_and_crumbs(self) -> Self:
        assert isinstance(self.space, GridSpace)
        space, number = ReachedSpace(self.space, self.next_state), self.outcomes.index
        places, (next_state, ate, caught) = space.places, space.moves()
        outcome = self.outcome[places]
        is_crumb = np.array([each.name == CRUMB.name for each in self.outcomes])
        outcome[is_crumb[outcome] & ~ate] = number(STEP)
        outcome[caught] = number(CAUGHT)
        ended = np.flatnonzero(space.terminal)
        next_state[ended], outcome[ended] = ended[:, None], number(BUMP)
        return replace(
            self,
            space=space,
            start=space.state(self.level.start, space.opening),
            next_state=next_state.astype(np.uint32),
            outcome=outcome,
            standable=~space.terminal,
            slip=self.slip[places],
        )

    @property
    def states(self) -> int:
        return self.space.count

    @cached_property
    def effects(self) -> Ints:
        """By outcome."""
        return np.array([outcome.effect for outcome in self.outcomes], np.uint8)

    @cached_property
    def effect(self) -> Ints:
        """By state and direction."""
        return self.effects[self.outcome]

    @cached_property
    def reached(self) -> Mask:
        """By state: can some walk from the start get there?"""
        seen, frontier = np.zeros(self.states, bool), np.array([self.start])
        while len(frontier):
            seen[frontier] = True
            ahead = self.next_state[frontier].ravel()
            frontier = np.unique(ahead[~seen[ahead]])
        return seen

    @cached_property
    def possible_outcomes(self) -> set[Outcome]:
        level = self.level
        found = {TILES[tile].outcome for tile in Tile if level.has(tile)} | {BUMP}
        return found | {
            o for o in self.outcomes if o.is_own or (o is CAUGHT and level.has(Tile.CAT))
        }

    def outcome_of(self, state: int, direction: int) -> Outcome:
        return self.outcomes[int(self.outcome[state, direction])]

    def reward_for(self, outcome: Outcome) -> float:
        return float(self.rewards[self.outcomes.index(outcome)])

    def with_reward(self, key: str, reward: float) -> Self:
        """As if the header had set it."""
        is_set = [outcome.reward_key == key for outcome in self.outcomes]
        return replace(self, rewards=np.where(is_set, reward, self.rewards))

    @cached_property
    def slippery(self) -> bool:
        return bool(self.slip.any())

    @cached_property
    def open_states(self) -> int:
        return int(self.standable.sum())

    @cached_property
    def best_ongoing_reward(self) -> float:
        """The most that a move earns, of those that can be made again and again."""
        return max(self.reward_for(o) for o in self.possible_outcomes if _can_repeat(o))

    @cached_property
    def best_lasting_reward(self) -> float:
        """No way of going on for ever earns more a move. A lone treat must be stepped off."""
        if not self.level.rewarded:
            return self.best_ongoing_reward
        earned = np.where(list(map(_can_repeat, self.outcomes)), self.rewards, -np.inf)[
            self.outcome
        ]
        pairs = (earned + row_maxima(earned)[self.next_state])[self.standable]
        best = float(pairs.max()) / 2
        return best if best > -np.inf else self.best_ongoing_reward

    @cached_property
    def best_exit_reward(self) -> float:
        return max(self.reward_for(o) for o in self.possible_outcomes if o.effect is Effect.ESCAPE)

    @cached_property
    def one_off_rewards(self) -> float:
        """What all the crumbs come to, and every other cell that pays on the way, once each."""
        level = self.level
        if not (level.rewarded or level.has(Tile.CRUMB)):
            return 0.0
        usual = np.where(level.grid == Tile.CRUMB, self.reward_for(CRUMB), 0.0)
        own = level.own_rewards
        paid = usual if own is None else np.where(np.isnan(own), usual, own)
        return float(paid[(paid > 0) & (level.grid != Tile.EXIT)].sum())

    @property
    def delay_is_free(self) -> bool:
        """With gamma 1 and free moves, a long route is worth as much as a short one."""
        return self.gamma == 1 and self.best_lasting_reward == 0

    def with_slip(self, by_direction: Floats, states: Ints) -> Floats:
        """Mix each action's column with its sideways neighbours', by the chance of a slip.

        This turns what each direction is worth into what each action is worth, and, as the mix
        is symmetric, the chance of each action into the chance of each direction.
        """
        if not self.slippery:
            return by_direction
        mixed = by_direction.copy(order="K")
        _mix_in_slips(mixed, *self._slipping(states))
        return mixed

    def _slipping(self, states: Ints) -> tuple[Ints | slice, Floats]:
        """Which of these states slip, and their chances."""
        slip = self.slip[states]
        rows = np.flatnonzero(slip) if 2 * np.count_nonzero(slip) < slip.size else slice(None)
        return rows, slip[rows]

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
        rewards, slipping = self.rewards[outcome.T].T, self._slipping(states)

        def action_values(values: Floats) -> Floats:
            worth = values.take(landed).T
            worth[terminated] = 0
            worth *= gamma
            worth += rewards
            _mix_in_slips(worth, *slipping)
            return worth

        return action_values


def _mix_in_slips(table: Floats, rows: Ints | slice, slip: Floats) -> None:
    up, down, left, right = straight = [column[rows] for column in table.T]
    across, along = (left + right) / 2 * slip, (up + down) / 2 * slip
    for action, slipped in enumerate((across, across, along, along)):
        table[rows, action] = slipped + (1 - slip) * straight[action]


def _can_repeat(outcome: Outcome) -> bool:
    return not (outcome.terminates or outcome.is_once)


def _ahead(by_cell: Ints, down: int, right: int, beyond_the_edge: int | np.integer) -> Ints:
    rows, cols = by_cell.shape
    return np.pad(by_cell, 1, constant_values=beyond_the_edge)[1 + down :, 1 + right :][
        :rows, :cols
    ]


def _blown(cells: Ints, wind: tuple[int, ...], is_open: Mask) -> Ints:
    """Where each is lifted to, by the wind of the column in which it is listed."""
    rows = np.arange(len(is_open))[:, None]
    ceiling = np.maximum.accumulate(np.where(is_open, -1, rows), axis=0)
    headroom = (rows - ceiling - 1).clip(0)
    blown: Ints = cells - np.minimum(wind, headroom.flat[cells]) * len(wind)
    return blown
