"""Sweeping's backup for large levels where nothing slips.

It values a move as if the rat will never bump or turn straight back. No best route does either,
so the best moves keep their values. Without this, two cells prop each other's value up, and a
dead end is given up a step's cost at a time: billions of updates in a large maze. Routers cure
the same fault the same way, as "split horizon".

Every change counts as much as any other, so the queue gives up the latest first. That takes more
steps than sorting by size, and less time.

The table then holds a sentinel for moves that lead nowhere. Outside this file they are worth
minus infinity to a step, and their true Q-value to a snapshot.
"""

import math
from dataclasses import dataclass

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.kernel import compilable
from mazegame.learners.learner import Update
from mazegame.learners.model import Model
from mazegame.learners.q_table import QTable
from mazegame.learners.snapshot import ALL, Snapshot, States
from mazegame.learners.step import Explanation, Step, bootstrapped, choice_of
from mazegame.world.actions import ACTIONS

_DEAD_END = -1e18  # finite, so that it can be subtracted from itself
_BELOW_ANY_ROUTE = _DEAD_END / 1000
_BLOCK = 4096  # states


@dataclass(frozen=True)
class NoUTurnBackup:
    model: Model

    @compilable
    def apply(
        self, table: QTable, state: int, action: int, alpha: float, gamma: float
    ) -> tuple[Update, float]:
        """Returns the update, and how much it matters to the moves that lead here."""
        old, move = table.q[state, action], ACTIONS * state + action
        target = self._target(table, state, move, gamma)
        if target == old:
            return (alpha, _outward(old), _outward(old)), 0.0
        if min(old, target) == _DEAD_END:  # it is no number to be blended
            alpha = 1.0
        new = (1 - alpha) * old + alpha * target
        table.set(state, action, new)
        return (alpha, _outward(old), _outward(target)), 1.0

    @compilable
    def _target(self, table: QTable, state: int, move: int, gamma: float) -> float:
        model = self.model
        if model.next_state[move] == state and not model.terminated[move]:
            return _DEAD_END
        reward: float = model.reward[move]
        if model.terminated[move]:
            return reward
        next_state, ahead = model.next_state[move], _DEAD_END
        for next_action in range(ACTIONS):
            onward = ACTIONS * next_state + next_action
            # Arithmetic in place of a branch, which the processor could not foresee.
            turns_back = (model.times[onward] > 0) & (model.next_state[onward] == state)
            value = table.q[next_state, next_action] + turns_back * 2 * _DEAD_END
            ahead = value if value > ahead else ahead
        return _DEAD_END if ahead == _DEAD_END else reward + gamma * ahead

    def snapshot(self, table: QTable, visits: Ints, gamma: float) -> Snapshot:
        return _TrueValues(table, visits, self.model, gamma)

    def explain(self, step: Step, gamma: float) -> Explanation:
        if step.target == -math.inf:
            dead_end = "This move only bumps, or leads to turning back."
            return Explanation(choice_of(step), dead_end, "No best route does either.")
        explanation = bootstrapped(step, gamma, "model's next")
        if step.before == -math.inf:
            return explanation._replace(update="It had taken this move for a dead end.")
        return explanation


@compilable
def _outward(value: float) -> float:
    return -math.inf if value < _BELOW_ANY_ROUTE else value


class _TrueValues(Snapshot):
    """Its Q-values allow for turning back, and have the same best actions as the table."""

    def __init__(self, table: QTable, visits: Ints, model: Model, gamma: float) -> None:
        super().__init__(table.q, visits)
        self._max_q, self._model, self._gamma = table.max_q, model, gamma

    def values(self, states: States = ALL) -> Floats:
        values = super().values(states)
        return np.where(values < _BELOW_ANY_ROUTE, np.nan, values)

    def q(self, states: States = ALL) -> Floats:
        if states is not ALL:
            return self._q(states)
        q = np.empty_like(self.preferences)
        for first in range(0, len(q), _BLOCK):  # at once, the workings would take 6 tables more
            q[first : first + _BLOCK] = self._q(slice(first, first + _BLOCK))
        return q

    def _q(self, states: States) -> Floats:
        model, onward = self._model, self.preferences[states]
        times = model.times.reshape(-1, ACTIONS)[states]
        reward = model.reward.reshape(-1, ACTIONS)[states]
        next_state = model.next_state.reshape(-1, ACTIONS)[states]
        terminated = model.terminated.reshape(-1, ACTIONS)[states]
        best = self._max_q[states][..., None]
        backed_up = reward + self._gamma * np.where(terminated, 0.0, self._max_q[next_state])
        # Where every way is shut, all that it knows is what each move earns.
        backed_up = np.where(backed_up < _BELOW_ANY_ROUTE, reward, backed_up)
        lesser = np.minimum(backed_up, np.nextafter(best, -np.inf))
        q = np.where((times > 0) & (onward < best), lesser, onward)
        return np.where(best < _BELOW_ANY_ROUTE, backed_up, q)
