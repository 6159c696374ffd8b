"""Each rule on one move: from state 0, action 0 (Q 2) earns -1 and leads to state 1."""

import numpy as np
import pytest

from mazegame.engine.learning import planners, updates
from mazegame.engine.learning.model import expected, new_model, remember
from mazegame.engine.learning.table import EXPLORED, choose, new_table, nudge

MOVE, ENDING = (0, -1.0, 1, False), (0, -1.0, 1, True)
RATES = 0.5, 0.9, 0.2  # alpha, gamma, epsilon
GREEDY_WORD = 2**32 - 1


def table_of(*rows):
    table = new_table(np.zeros(len(rows)))
    for pair, value in enumerate(np.ravel(rows)):
        nudge(table, pair, value, 1.0)
    return table


def spare(*words):
    return list(words), 0, len(words)


@pytest.mark.parametrize(
    ("rule", "move", "word", "target"),
    [
        (updates.q_learning, MOVE, 0, -1 + 0.9 * 10),
        (updates.q_learning, ENDING, 0, -1),
        (updates.sarsa, MOVE, GREEDY_WORD, -1 + 0.9 * 10),
        (updates.sarsa, MOVE, 2, -1 + 0.9 * 4),  # this word explores, and picks action 2
        (updates.sarsa, ENDING, 2, -1),
        (updates.expected_sarsa, MOVE, 0, -1 + 0.9 * (0.8 * 10 + 0.2 * 5)),
        (updates.expected_sarsa, ENDING, 0, -1),
    ],
)
def test_one_step_rules(rule, move, word, target):
    table = table_of([2, 0, 0, 0], [0, 10, 4, 6])
    assert rule(table, (), move, RATES, spare(word, 0))[:2] == (2, pytest.approx(target))
    assert table.q[0] == pytest.approx((2 + target) / 2)


def test_sarsa_takes_the_action_that_it_learnt_from():
    table = table_of([2, 0, 0, 0], [0, 10, 4, 6])
    assert updates.sarsa(table, (), MOVE, RATES, spare(2, 0))[2] == EXPLORED + 2


def test_double_q_picks_with_one_table_and_values_with_the_other():
    twins = updates.Twins(
        table_of([2, 0, 0, 0], [0, 10, 0, 0]), table_of([4, 0, 0, 0], [9, 5, 0, 0])
    )
    table = table_of([3, 0, 0, 0], [4.5, 7.5, 0, 0])
    assert updates.double_q(table, twins, MOVE, RATES, spare(0, 1))[1] == -1 + 0.9 * 5
    assert (twins.first.q[0], twins.second.q[0], table.q[0]) == (2.75, 4, 3.375)


def test_dyna_rehearses_what_it_has_seen():
    table = table_of([2, 0, 0, 0], [0, 10, 4, 6])
    planners.dyna_q(table, planners.new_dyna(table, False), MOVE, RATES, spare(0, 0, 0, 0))
    assert table.q[0] == 7.25  # half way to 8, three times: 5, 6.5, 7.25


def test_sweeping_carries_a_reward_back_at_once():
    table = new_table(np.zeros(4))
    sweeper = planners.new_sweeper(table, False)
    for move in (0, 0.0, 1, False), (4, 0.0, 2, False), (8, 1.0, 3, True):
        planners.prioritized_sweeping(table, sweeper, move, (1.0, 0.5, 0.0), spare(*[0] * 10))
    assert table.best.tolist() == [0.25, 0.5, 1, 0]


def test_sweeping_rehearses_the_largest_change_first():
    """States 0, 1 and 2 lead to 3, 4 and 5, whose values then change by 1, 9 and 4."""
    table = new_table(np.zeros(7))
    sweeper = planners.new_sweeper(table, False)
    for state in 0, 1, 2:
        remember(sweeper.model, 28, (4 * state, 0.0, state + 3, False))
    for move in (12, 1.0, 6, True), (16, 9.0, 6, True):
        planners.prioritized_sweeping(table, sweeper, move, (1.0, 0.5, 0.0), spare())
    planners.prioritized_sweeping(table, sweeper, (20, 4.0, 6, True), (1.0, 0.5, 0.0), spare(0, 0))
    assert table.best[:3].tolist() == [0, 4.5, 0]


def test_a_model_averages_slips_and_forgets_a_changed_world():
    table = new_table(np.array([0.0, 4.0, 8.0]))
    slippery, firm = new_model(table, True), new_model(table, False)
    for state in 1, 1, 2:
        for model in slippery, firm:
            remember(model, 12, (0, -1.0, state, False))
    assert expected(slippery, table, 0, 1.0) == (3 + 3 + 7 + 8) / 4  # 8 is the imagined result
    assert (expected(firm, table, 0, 1.0), firm.first_into.tolist()) == (7, [0, 0, 1])


def test_ties_are_broken_fairly():
    table = table_of([1, 0, 1, 1])
    assert np.bincount([choose(table, 0, 0.0, word) for word in range(120)]).tolist() == [
        40,
        0,
        40,
        40,
    ]


def test_a_model_notices_a_changed_reward():
    table = new_table(np.zeros(2))
    model = new_model(table, False)
    for reward in -1.0, -3.0:
        remember(model, 8, (0, reward, 1, False))
    assert expected(model, table, 0, 1.0) == -3
