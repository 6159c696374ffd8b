"""A planner's model of the world, built from its own steps and nothing else."""

from dataclasses import dataclass, field, fields
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.kernel import ANY_INDEX, compilable
from mazegame.learners.options import Given, Option
from mazegame.learners.q_table import QTable
from mazegame.learners.snapshot import Glow
from mazegame.world.actions import ACTIONS

PLANNING_STEPS = Option(
    "planning_steps",
    "Rehearsals for each real step, for Dyna and sweeping. Default: 10.",
    0,
    10_000,
    int,
)
DRAWS_PER_REHEARSAL = 2  # the two halves of one number from the generator

_USUAL_PLANNING_STEPS = 10
_MOST_TIMES = 2**31 - 1
_SHOWN = 32
_RESULTS_OF_A_SLIP = 3  # straight on, or to either side


def planning_steps(given: Given) -> int:
    return int(given.get(PLANNING_STEPS.name, _USUAL_PLANNING_STEPS))


@dataclass(frozen=True)
class Model:
    """Moves are numbered in the order of a Q-table. Each has a slot for every different result
    that it has had, `moves` apart. A link is a slot plus 1, so that 0 is "none"."""

    moves: int
    times: Ints  # by slot
    reward: Floats
    next_state: Ints
    terminated: Mask
    next_into: Ints  # a link to the next slot that leads to the same state
    first_into: Ints  # by state
    prior: Floats  # one number: the highest Q-value when the model was made

    @classmethod
    def empty(cls, table: QTable, slippery: bool) -> Self:
        slots = table.q.size * (_RESULTS_OF_A_SLIP if slippery else 1)
        return cls(
            moves=table.q.size,
            times=np.zeros(slots, np.int32),
            reward=np.zeros(slots),
            next_state=np.zeros(slots, np.uint32),
            terminated=np.zeros(slots, bool),
            next_into=np.zeros(slots, np.uint32),
            first_into=np.zeros(len(table.q), np.uint32),
            prior=table.max_q.max(keepdims=True),
        )

    @property
    def allows_for_slips(self) -> bool:
        return len(self.times) > self.moves

    def carried_into(self, table: QTable, slippery: bool) -> Model:
        """A model of firm ground carries over to a slippery world, but not the other way."""
        if slippery == self.allows_for_slips:
            return self
        model = Model.empty(table, slippery)
        for each in fields(self) if slippery else ():
            if isinstance(old := getattr(self, each.name), np.ndarray):
                getattr(model, each.name)[: len(old)] = old
        return model

    @compilable
    def remember(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> bool:
        """Returns whether the move is new to it."""
        times, slot = self.times, ACTIONS * state + action
        move = slot
        while slot < len(times) and times[slot]:
            if self.next_state[slot] == next_state and self.reward[slot] == reward:
                times[slot] = min(times[slot] + 1, _MOST_TIMES)
                return False
            slot += self.moves
        is_new = slot == move
        if slot >= len(times):  # one result too many: the world has changed
            for slot in range(move, len(times), self.moves):
                self._forget(slot)
            slot = move
        times[slot], self.reward[slot] = 1, reward
        self.next_state[slot], self.terminated[slot] = next_state, terminated
        self.next_into[slot], self.first_into[next_state] = self.first_into[next_state], slot + 1
        return is_new

    @compilable
    def target(self, state: int, action: int, max_q: Floats, gamma: float) -> float:
        """What a move that it has tried is worth, on average."""
        times, slot = self.times, ACTIONS * state + action
        total, results = 0.0, 0
        while slot < len(times) and times[slot]:
            ahead = 0.0 if self.terminated[slot] else max_q[self.next_state[slot]]
            target: float = self.reward[slot] + gamma * ahead
            if len(times) == self.moves:
                return target
            total += times[slot] * target
            results += times[slot]
            slot += self.moves
        # One imagined good result keeps a few unlucky slips from writing a move off for good.
        mean: float = (total + self.prior[0]) / (results + 1)
        return mean

    @compilable
    def follow(self, link: int) -> tuple[int, int, int]:
        """The state and action that a link stands for, and the next link into the same state."""
        move = slot = int(link) - 1 & ANY_INDEX
        while move >= self.moves:
            move = move - self.moves & ANY_INDEX
        return move // ACTIONS, move % ACTIONS, self.next_into[slot]

    @compilable
    def _forget(self, slot: int) -> None:
        self.times[slot] = 0
        state = self.next_state[slot]
        link = self.first_into[state]
        if link == slot + 1:
            self.first_into[state] = self.next_into[slot]
            return
        while self.next_into[link - 1] != slot + 1:
            link = self.next_into[link - 1]
        self.next_into[link - 1] = self.next_into[slot]


@dataclass(frozen=True)
class Rehearsed:
    """Some states of the latest step's rehearsals. They are only for the screen."""

    states: Ints = field(default_factory=lambda: np.full(_SHOWN, -1), metadata={"saved": False})

    @compilable
    def show(self, rehearsal: int, state: int) -> None:
        self.states[rehearsal % _SHOWN] = state

    def glow(self) -> Glow:
        states = self.states[self.states >= 0]
        return Glow(states, np.ones(len(states)))
