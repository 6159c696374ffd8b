"""The update rules that learn from each step alone."""

from typing import NamedTuple

from mazegame.engine.kernel import compilable
from mazegame.engine.learning.loop import Move, Rates, Spare, Update
from mazegame.engine.learning.table import UNCHOSEN, Table, choose, new_table, nudge


@compilable
def q_learning(table: Table, _memory: object, move: Move, rates: Rates, _spare: Spare) -> Update:
    """Towards the best action of the next state, whatever is done there."""
    pair, reward, state, ended = move
    alpha, gamma, _ = rates
    target = reward if ended else reward + gamma * table.best[state]
    return nudge(table, pair, target, alpha), target, UNCHOSEN


@compilable
def sarsa(table: Table, _memory: object, move: Move, rates: Rates, spare: Spare) -> Update:
    """Towards the action that it will really take next."""
    pair, reward, state, ended = move
    alpha, gamma, epsilon = rates
    words, first, _ = spare
    choice = choose(table, state, epsilon, words[first])
    target = reward if ended else reward + gamma * table.q[4 * state + (choice & 3)]
    return nudge(table, pair, target, alpha), target, choice


@compilable
def expected_sarsa(table: Table, _memory: object, move: Move, rates: Rates, _: Spare) -> Update:
    """Towards the average over what its epsilon-greedy policy may do next."""
    pair, reward, state, ended = move
    alpha, gamma, epsilon = rates
    q, row = table.q, 4 * state
    mean = (q[row] + q[row + 1] + q[row + 2] + q[row + 3]) / 4
    expected = (1 - epsilon) * table.best[state] + epsilon * mean
    target = reward if ended else reward + gamma * expected
    return nudge(table, pair, target, alpha), target, UNCHOSEN


class Twins(NamedTuple):
    first: Table
    second: Table


def new_twins(table: Table, _slippery: bool) -> Twins:
    return Twins(new_table(table.best), new_table(table.best))


@compilable
def double_q(table: Table, twins: Twins, move: Move, rates: Rates, spare: Spare) -> Update:
    """One of two tables picks the next action and the other values it. It acts on their mean."""
    pair, reward, state, ended = move
    alpha, gamma, _ = rates
    words, first, _ = spare
    heads = words[first + 1] & 1
    learning = twins.first if heads else twins.second
    other = twins.second if heads else twins.first
    action = choose(learning, state, 0.0, words[first])
    target = reward if ended else reward + gamma * other.q[4 * state + action]
    before = nudge(learning, pair, target, alpha)
    nudge(table, pair, (learning.q[pair] + other.q[pair]) / 2, 1.0)
    return before, target, UNCHOSEN
