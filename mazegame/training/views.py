"""What an agent knows, as maps over any array of states."""

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.learners.snapshot import Snapshot
from mazegame.solving.judge import are_optimal
from mazegame.solving.solver import Solution
from mazegame.world.actions import ACTIONS
from mazegame.world.rules import Rules
from mazegame.world.tiles import TERMINAL, Effect

_MOST_TRACED = 60_000  # states; beyond this, tracing every route would hold up a frame


def visit_counts(snapshot: Snapshot, rules: Rules, states: Ints) -> Floats:
    """NaN where there is none."""
    by_action = snapshot.visits(states)
    if by_action is None:
        return np.full(states.shape, np.nan)
    visits = by_action @ np.ones(ACTIONS, np.int64)
    return np.where((visits > 0) & rules.standable[states], visits, np.nan)


def known_values(snapshot: Snapshot, rules: Rules, states: Ints) -> Floats:
    return np.where(rules.standable[states], snapshot.values(states), np.nan)


def mistakes(snapshot: Snapshot, solution: Solution, states: Ints) -> Mask:
    """Where the greedy action is not an optimal one."""
    flat = states.ravel()
    wrong = ~are_optimal(solution, flat, snapshot.policy(flat))
    found: Mask = (wrong & (solution.moves_left[flat] > 0)).reshape(states.shape)
    return found


def knows_the_way(snapshot: Snapshot, rules: Rules, states: Ints) -> Mask:
    """Where the greedy actions, all of them tried, lead to an exit.

    Values start high and fall, so they alone do not show the news of the exit spreading.
    """
    if rules.slippery or rules.states > _MOST_TRACED:
        return np.ones(states.shape, bool)
    everywhere, policy = np.arange(rules.states), snapshot.policy()
    effect, tried = rules.effect[everywhere, policy], snapshot.tried()[everywhere, policy]
    ahead = np.where(tried & (effect < TERMINAL), rules.next_state[everywhere, policy], everywhere)
    for _ in range(rules.states.bit_length()):  # each pass doubles how far ahead it looks
        ahead = ahead[ahead]
    found: Mask = (tried & (effect == Effect.ESCAPE))[ahead[states]]
    return found
