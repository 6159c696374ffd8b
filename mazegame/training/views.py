"""What an agent knows, as maps over any array of states."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.learners.snapshot import Snapshot
from mazegame.solving.judge import are_optimal
from mazegame.solving.solver import Solution
from mazegame.world.actions import ACTIONS
from mazegame.world.rules import Rules
from mazegame.world.states import NO_STATE, Situation
from mazegame.world.tiles import TERMINAL, Effect

_MOST_TRACED = 60_000  # states; beyond this, tracing every route would hold up a frame
_FARTHEST_WALK, _WIDEST_SEARCH = 200, 2000  # likewise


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


def states_seen_from(rules: Rules, state: int) -> Callable[[Ints], Ints]:
    """For a picture of the present situation: the state that each cell stands for.

    A cat is in few places with the rat in any one cell. So a cell that has no state with the cats
    as they stand has the first that the rat could walk to there. Failing that it has an ending.
    """
    space, situation = rules.space, rules.space.situation(state)

    def states_of(cells: Ints) -> Ints:
        states = space.states(cells, situation)
        if (states == NO_STATE).any() or situation.cats:
            is_missing = (states == NO_STATE) | ~rules.standable[states]
            return np.where(is_missing, _first_walked_to(rules, state)[cells], states)
        return states

    return states_of


def boards(rules: Rules) -> Iterator[tuple[Situation, Ints]]:
    """For a report: the situations worth drawing, each with the state of every cell."""
    cells = np.arange(rules.level.grid.size).reshape(rules.level.grid.shape)
    for situation in rules.space.situations:
        yield (
            situation,
            states_seen_from(rules, rules.space.state(rules.level.start, situation))(cells),
        )


@lru_cache(1)
def _first_walked_to(rules: Rules, state: int) -> Ints:
    """By cell."""
    seen, frontier, found = ~rules.standable, np.array([state]), []
    for _ in range(_FARTHEST_WALK):
        seen[frontier] = True
        found.append(frontier)
        ahead = rules.next_state[frontier].ravel()
        if not 0 < len(frontier := np.unique(ahead[~seen[ahead]])) < _WIDEST_SEARCH:
            break
    states = np.concatenate(found)
    cells, first = np.unique(rules.space.cells(states), return_index=True)
    by_cell = np.full(rules.level.grid.size, np.argmin(rules.standable))
    by_cell[cells] = states[first]
    return by_cell


def mean_by_cell(by_state: Floats, rules: Rules) -> Floats:
    """Over every situation in which it is known; NaN if there is none."""
    known, size = np.flatnonzero(np.isfinite(by_state)), rules.level.grid.size
    cells = rules.space.cells(known)
    counts = np.bincount(cells, minlength=size)
    return np.where(
        counts, np.bincount(cells, by_state[known], size) / np.maximum(counts, 1), np.nan
    )
