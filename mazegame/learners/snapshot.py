"""What an agent knows now. Views, reports, rivals and the judge read this, and never a learner."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints, Mask, row_maxima

States = int | slice | Ints
ALL = slice(None)


class Glow(NamedTuple):
    """The states that it has in mind, such as those with a trace, and how strongly, up to 1."""

    states: Ints
    strengths: Floats

    @classmethod
    def none(cls) -> Glow:
        return cls(np.zeros(0, int), np.zeros(0))


class Snapshot:
    """It is read-only, and copies no table. Take a new one after more training."""

    def __init__(
        self,
        table: Floats,
        visits: Ints | None = None,
        *,
        has_q: bool = True,
        guesses: bool = False,
    ) -> None:
        """Without `has_q`, the table only says which action is chosen. With `guesses`, it has
        something to say even of states that it has never been in."""
        self.preferences = table.view()  # by state and action: the highest is the choice
        self.preferences.flags.writeable = False
        self.has_q, self.guesses = has_q, guesses
        self.glow: Callable[[], Glow] = Glow.none
        self._visits = visits

    def policy(self, states: States = ALL) -> Ints:
        """The greedy action: the lowest-numbered of any that tie."""
        actions: Ints = self.preferences[states].argmax(axis=-1)
        return actions

    def q(self, states: States = ALL) -> Floats:
        rows: Floats = self.preferences[states]
        return rows

    def values(self, states: States = ALL) -> Floats:
        """What it expects from each state on; NaN where it has no idea."""
        known = (self.has_tried(states) | self.guesses) & self.has_q
        return np.where(known, row_maxima(self.preferences[states]), np.nan)

    def visits(self, states: States = ALL) -> Ints | None:
        """How often it has taken each action, if that is known."""
        return None if self._visits is None else self._visits[states].copy()

    def tried(self, states: States = ALL) -> Mask:
        """By action. A table from elsewhere is taken to have tried everything."""
        if self._visits is None:
            return np.ones(self.preferences[states].shape, bool)
        return self._visits[states] > 0

    def has_tried(self, states: States = ALL) -> Mask:
        """Has it made any move from there?"""
        up, down, left, right = np.moveaxis(self.tried(states), -1, 0)
        return np.asarray(up | down | left | right)
