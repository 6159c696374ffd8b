"""A Q-table that keeps each state's maximum ready, so that no step waits for it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints, row_maxima
from mazegame.kernel import compilable, has_numba
from mazegame.world.actions import ACTIONS, DRAW_RANGE

_SMALL = 10_000  # states
_PICKS = 12  # which is fair to 1, 2, 3 or 4 tied actions
_ALL_TIED = (1 << ACTIONS) - 1


def _picks_among(ties: int) -> list[int]:
    tied = [action for action in range(ACTIONS) if ties >> action & 1] or [0]
    return [tied[pick % len(tied)] for pick in range(_PICKS)]


# For each set of tied actions, the one that each pick takes.
_TIE_BREAK = bytes(action for ties in range(_ALL_TIED + 1) for action in _picks_among(ties))


@dataclass(frozen=True)
class QTable:
    q: Floats  # by state and action; write to it with `set`
    max_q: Floats  # by state
    ties: Ints  # by state: a bit for each action whose Q is the maximum
    skips_unchanged: bool

    @classmethod
    def starting_at(cls, values: Floats) -> Self:
        """Every action of a state starts at that state's value."""
        q = np.repeat(values, ACTIONS).reshape(-1, ACTIONS)
        return cls(q, values.copy(), np.full(len(values), _ALL_TIED, np.uint8), _skipping_pays(q))

    @classmethod
    def of(cls, q: Floats) -> Self:
        max_q = row_maxima(q)
        ties = np.packbits(q == max_q[:, None], axis=1, bitorder="little").ravel()
        return cls(np.array(q, float), max_q, ties, _skipping_pays(q))

    @compilable
    def set(self, state: int, action: int, value: float) -> None:
        q = self.q
        if self.skips_unchanged and value == q[state, action]:
            return
        q[state, action] = value
        up, down, left, right = q[state, 0], q[state, 1], q[state, 2], q[state, 3]
        vertical = up if up > down else down
        horizontal = left if left > right else right
        best = self.max_q[state] = vertical if vertical > horizontal else horizontal
        self.ties[state] = (
            (1 if up >= best else 0)
            + (2 if down >= best else 0)
            + (4 if left >= best else 0)
            + (8 if right >= best else 0)
        )

    @compilable
    def epsilon_greedy(self, state: int, epsilon: float, draw: int) -> int:
        """A random action with a chance of epsilon, and else one of the best at random."""
        if draw < epsilon * DRAW_RANGE:
            return draw % ACTIONS
        action: int = _TIE_BREAK[_PICKS * self.ties[state] + draw % _PICKS]
        return action


def _skipping_pays(q: Floats) -> bool:
    """A small table soon settles. In a large one, compiled, the processor cannot guess which
    writes change nothing, and a wrong guess costs more than the write."""
    return len(q) < _SMALL or not has_numba()
