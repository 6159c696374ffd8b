"""A planner's model of the world, built from its own steps and nothing else.

Each pair has a slot for each different result that it has had, `pairs` apart. One slot is enough
where nothing slips, and three where moves do. Links count from 1, so that 0 is "none".
"""

from typing import Any, NamedTuple

import numpy as np

from mazegame.engine.kernel import Flat, compilable
from mazegame.engine.learning.loop import Move
from mazegame.engine.learning.table import Table
from mazegame.engine.rules import Floats

DEAD_END = -1e18  # below the value of any route


class Model(NamedTuple):
    times: Flat  # by slot
    reward: Flat
    next_state: Flat
    ended: Flat
    next_into: Flat  # the next slot that leads to the same state
    first_into: Flat  # by state
    hope: Flat  # one number: the highest Q-value when the model was made


def new_model(table: Table, slippery: bool) -> Model:
    slots = len(table.q) * (3 if slippery else 1)
    by_slot = [np.zeros(slots, kind) for kind in (np.int64, float, np.uint32, bool, np.uint32)]
    return Model._make(
        [*by_slot, np.zeros(len(table.best), np.uint32), table.best.max(keepdims=True)]
    )


@compilable
def remember(model: Model, pairs: int, move: Move) -> None:
    pair, reward, state, ended = move
    slot = pair
    while slot < len(model.times) and model.times[slot]:
        if model.next_state[slot] == state and model.reward[slot] == reward:
            model.times[slot] += 1
            return
        slot += pairs
    if slot >= len(model.times):  # one result too many: the world has changed
        for slot in range(pair, len(model.times), pairs):
            _forget(model, slot)
        slot = pair
    model.times[slot], model.reward[slot] = 1, reward
    model.next_state[slot], model.ended[slot] = state, ended
    model.next_into[slot], model.first_into[state] = model.first_into[state], slot + 1


@compilable
def _forget(model: Model, slot: int) -> None:
    model.times[slot] = 0
    state = model.next_state[slot]
    link = model.first_into[state]
    if link == slot + 1:
        model.first_into[state] = model.next_into[slot]
        return
    while model.next_into[link - 1] != slot + 1:
        link = model.next_into[link - 1]
    model.next_into[link - 1] = model.next_into[slot]


@compilable
def expected(model: Model, table: Table, pair: int, gamma: float) -> float:
    """What the model says that a move it has tried is worth."""
    total, target, times, slot = 0.0, 0.0, 0, pair
    while slot < len(model.times) and model.times[slot]:
        ahead = 0.0 if model.ended[slot] else table.best[model.next_state[slot]]
        target = model.reward[slot] + gamma * ahead
        total += model.times[slot] * target
        times += model.times[slot]
        slot += len(table.q)
    if len(model.times) == len(table.q):
        return target
    # One imagined good result keeps a few unlucky slips from writing a move off for good.
    return (total + float(model.hope[0])) / (times + 1)


@compilable
def expected_onward(model: Model, table: Table, pair: int, gamma: float) -> float:
    """What a move is worth to a rat that will not bump or turn straight back, if nothing slips.

    No best route does either, so the best moves keep their values. Without this, two cells prop
    each other's value up, and a dead end is given up a step's cost at a time: billions of updates
    in a large maze. Routers cure the same fault the same way, as "split horizon".
    """
    state, landed = pair >> 2, model.next_state[pair]
    reward: float = model.reward[pair]
    if model.ended[pair]:
        return reward
    ahead = DEAD_END
    for onward in range(4 * landed, 4 * landed + 4):
        goes_back = model.times[onward] > 0 and model.next_state[onward] == state
        if not goes_back and table.q[onward] > ahead:
            ahead = table.q[onward]
    return DEAD_END if landed == state or ahead == DEAD_END else reward + gamma * ahead


def true_q(model: Model, table: Table, gamma: float, states: Any) -> Floats:
    """Rows of Q-values from a table of `expected_onward`'s, in which the rat may turn back."""
    onward, tried, reward, landed, ended = (
        by_pair[: len(table.q)].reshape(-1, 4)[states]
        for by_pair in (table.q, model.times, model.reward, model.next_state, model.ended)
    )
    best = table.best[states][..., None]
    backed_up = reward + gamma * np.where(ended, 0.0, table.best[landed])
    # Where every way is shut, all that it knows is what each move earns.
    backed_up = np.where(backed_up < DEAD_END / 1000, reward, backed_up)
    is_shut_in = best < DEAD_END / 1000
    lesser = np.minimum(backed_up, np.nextafter(best, -np.inf))
    q: Floats = np.where(
        is_shut_in, backed_up, np.where((tried > 0) & (onward < best), lesser, onward)
    )
    return q
