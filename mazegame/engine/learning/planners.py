"""The update rules that also rehearse, between real steps, on a model of what they have seen."""

from typing import NamedTuple

import numpy as np

from mazegame.engine.kernel import Flat, compilable
from mazegame.engine.learning.loop import Move, Rates, Spare, Update
from mazegame.engine.learning.model import (
    DEAD_END,
    Model,
    expected,
    expected_onward,
    new_model,
    remember,
)
from mazegame.engine.learning.table import UNCHOSEN, Table, nudge
from mazegame.engine.learning.updates import q_learning
from mazegame.engine.luck import WORDS


class Dyna(NamedTuple):
    model: Model
    tried: Flat  # pairs, in the order that they were first tried
    size: Flat  # one number: how many


def new_dyna(table: Table, slippery: bool) -> Dyna:
    pairs = len(table.q)
    return Dyna(new_model(table, slippery), np.zeros(pairs, np.uint32), np.zeros(1, np.int64))


@compilable
def dyna_q(table: Table, dyna: Dyna, move: Move, rates: Rates, spare: Spare) -> Update:
    """Q-learning, then a rehearsal of moves picked at random from those it has tried."""
    model, tried, size = dyna
    alpha, gamma, _ = rates
    words, first, last = spare
    update = q_learning(table, dyna, move, rates, spare)
    if not model.times[move[0]]:
        tried[size[0]] = move[0]
        size[0] += 1
    remember(model, len(table.q), move)
    for at in range(first, last, WORDS):
        pair = tried[words[at] * size[0] >> 32]
        nudge(table, pair, expected(model, table, pair, gamma), alpha)
    return update


LARGE = 20_000  # states


class Sweeper(NamedTuple):
    model: Model
    heap: Flat  # states that wait, most urgent first, counting from 1
    urgency: Flat  # by place in the heap
    place: Flat  # by state; 0 if it does not wait
    size: Flat  # one number: how many wait
    skips_u_turns: bool


def new_sweeper(table: Table, slippery: bool) -> Sweeper:
    states = len(table.best)
    return Sweeper(
        new_model(table, slippery), np.zeros(states + 1, np.uint32),
        np.zeros(states + 1), np.zeros(states, np.uint32), np.zeros(1, np.int64),
        skips_u_turns=states > LARGE and not slippery,
    )  # fmt: skip


@compilable
def prioritized_sweeping(
    table: Table, sweeper: Sweeper, move: Move, rates: Rates, spare: Spare
) -> Update:
    """Rehearse backwards from the states whose values have changed most."""
    model, pair = sweeper.model, move[0]
    alpha, gamma, _ = rates
    _, first, last = spare
    remember(model, len(table.q), move)
    before, target = _back_up(table, sweeper, pair, alpha, gamma)
    for _at in range(first, last, WORDS):
        if not sweeper.size[0]:
            break
        state = _pop(sweeper)
        link = model.first_into[state]
        while link:
            pair = link - 1
            while pair >= len(table.q):
                pair -= len(table.q)
            _back_up(table, sweeper, pair, alpha, gamma)
            link = model.next_into[link - 1]
    return before, target, UNCHOSEN


@compilable
def _back_up(
    table: Table, sweeper: Sweeper, pair: int, alpha: float, gamma: float
) -> tuple[float, float]:
    """Update a move from the model, and queue its state by how much that matters."""
    state = pair >> 2
    if sweeper.skips_u_turns:
        target = expected_onward(sweeper.model, table, pair, gamma)
        if min(target, table.q[pair]) == DEAD_END:  # it is no number to be blended
            alpha = 1.0
    else:
        target = expected(sweeper.model, table, pair, gamma)
    value = table.best[state]
    before = nudge(table, pair, target, alpha)
    change = table.q[pair] - before if sweeper.skips_u_turns else table.best[state] - value
    _queue(sweeper, state, abs(change))
    return before, target


# The queue is a binary heap in flat arrays, since `heapq` can neither raise an entry nor be saved.
@compilable
def _queue(sweeper: Sweeper, state: int, change: float) -> None:
    place = sweeper.place[state] + 0
    if change <= (sweeper.urgency[place] if place else 0.0):
        return
    if not place:
        sweeper.size[0] += 1
        place = sweeper.size[0]
    while place > 1 and sweeper.urgency[place >> 1] < change:
        _put(sweeper, place, sweeper.heap[place >> 1], sweeper.urgency[place >> 1])
        place >>= 1
    _put(sweeper, place, state, change)


@compilable
def _pop(sweeper: Sweeper) -> int:
    heap, urgency = sweeper.heap, sweeper.urgency
    top: int = heap[1]
    last, place = sweeper.size[0], 1
    while 2 * place < last:
        child = 2 * place
        child += child + 1 < last and urgency[child + 1] > urgency[child]
        if urgency[child] <= urgency[last]:
            break
        _put(sweeper, place, heap[child], urgency[child])
        place = child
    _put(sweeper, place, heap[last], urgency[last])
    sweeper.size[0], sweeper.place[top] = last - 1, 0
    return top


@compilable
def _put(sweeper: Sweeper, place: int, state: int, urgency: float) -> None:
    sweeper.heap[place], sweeper.urgency[place], sweeper.place[state] = state, urgency, place
