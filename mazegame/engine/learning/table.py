"""The Q-table, and choosing from it. It is flat: `q[pair]`, with `pair = 4 * state + action`."""

from typing import NamedTuple

import numpy as np

from mazegame.engine.kernel import Flat, compilable
from mazegame.engine.luck import SCALE

UNCHOSEN = -1
EXPLORED = 4  # added to an action that was chosen at random

# For each set of tied actions, twelve picks: twelve is fair to 1, 2, 3 or 4 of them.
_TIE_BREAK = bytes(
    ([action for action in range(4) if ties >> action & 1] * 12 or [0] * 12)[pick]
    for ties in range(16)
    for pick in range(12)
)


class Table(NamedTuple):
    """Each state's maximum is worked out when it is written, so that no step waits for it."""

    q: Flat
    best: Flat  # by state
    ties: Flat  # by state: a bit for each action that has the best value
    # Skipping a write that changes nothing is a gain, except in compiled code while most writes
    # do change something: there the branch is mispredicted. The result is the same either way.
    churning: bool = False


def new_table(first_values: Flat) -> Table:
    ties = np.full(len(first_values), 0b1111, np.uint8)
    return Table(np.repeat(first_values, 4), np.copy(first_values), ties)


@compilable
def nudge(table: Table, pair: int, target: float, alpha: float) -> float:
    """Move a Q-value a share of the way to its target, and return what it was."""
    q = table.q
    before: float = q[pair]
    after = (1.0 - alpha) * before + alpha * target
    if table.churning or after != before:
        q[pair] = after
        state = pair >> 2
        row = 4 * state
        up, down, left, right = q[row], q[row + 1], q[row + 2], q[row + 3]
        vertical = up if up > down else down
        horizontal = left if left > right else right
        best = table.best[state] = vertical if vertical > horizontal else horizontal
        table.ties[state] = (
            (1 if up >= best else 0) + (2 if down >= best else 0)
            + (4 if left >= best else 0) + (8 if right >= best else 0)
        )  # fmt: skip
    return before


@compilable
def choose(table: Table, state: int, epsilon: float, word: int) -> int:
    """Epsilon-greedy, with ties broken at random."""
    if word < epsilon * SCALE:
        return EXPLORED + (word & 3)
    choice: int = _TIE_BREAK[12 * table.ties[state] + word % 12]
    return choice
