"""Each rule on one move: from state 0, action 0 (Q 2) earns -1 and leads to state 1."""

from dataclasses import replace

import numpy as np
import pytest

from mazegame.learners.learner import Task
from mazegame.learners.model import Model
from mazegame.learners.q_table import QTable
from mazegame.learners.registry import LEARNERS

GREEDY_DRAW = 2**32 - 1
ROWS = [2, 0, 0, 0], [0, 10, 4, 6]


def fill(table, *rows):
    for (state, action), value in np.ndenumerate(rows):
        table.set(state, action, value)
    return table


def learner(name, rows=ROWS, gamma=0.9, alpha=0.5, **given):
    states = len(rows)
    visits = np.ones((states, 4), np.int64)
    task = Task(
        np.zeros(states, bool),
        gamma,
        False,
        0.0,
        False,
        visits,
        seed=1,
        reward_scale=1,
        describe=None,
    )
    made = LEARNERS[name].create(task, {"alpha": alpha, "epsilon": 0.2, **given})
    fill(made.table, *rows)
    return made


def learn(learner, state=0, reward=-1.0, next_state=1, terminated=False, own_draws=(0,) * 20):
    return learner.learn(state, 0, reward, next_state, terminated, False, (0, 0, *own_draws))


@pytest.mark.parametrize(
    ("name", "terminated", "draw", "target"),
    [
        ("q-learning", False, 0, -1 + 0.9 * 10),
        ("q-learning", True, 0, -1),
        ("sarsa", False, GREEDY_DRAW, -1 + 0.9 * 10),
        ("sarsa", False, 2, -1 + 0.9 * 4),  # this draw explores, and picks action 2
        ("sarsa", True, 2, -1),
        ("expected-sarsa", False, 0, -1 + 0.9 * (0.8 * 10 + 0.2 * 5)),
        ("expected-sarsa", True, 0, -1),
    ],
)
def test_one_step_rules(name, terminated, draw, target):
    rat = learner(name)
    assert learn(rat, terminated=terminated, own_draws=[draw]) == (0.5, 2, pytest.approx(target))
    assert rat.snapshot().q(0)[0] == pytest.approx((2 + target) / 2)


def test_sarsa_takes_the_action_that_it_learnt_from_until_the_episode_ends():
    rat = learner("sarsa")
    learn(rat, own_draws=[2])
    assert rat.act(1, [GREEDY_DRAW]) == 2
    rat.end_episode()
    assert rat.act(1, [GREEDY_DRAW]) == 1


def test_double_q_picks_with_one_table_and_values_with_the_other():
    rat = learner("double-q", ([3, 0, 0, 0], [4.5, 7.5, 0, 0]))
    fill(rat.first, [2, 0, 0, 0], [0, 10, 0, 0])
    fill(rat.second, [4, 0, 0, 0], [9, 5, 0, 0])
    assert learn(rat, own_draws=[0, 1])[2] == -1 + 0.9 * 5
    assert (rat.first.q[0, 0], rat.second.q[0, 0], rat.table.q[0, 0]) == (2.75, 4, 3.375)


def test_dyna_rehearses_what_it_has_seen():
    rat = learner("dyna-q", planning_steps=2)
    learn(rat)
    assert rat.table.q[0, 0] == 7.25  # half way to 8, three times: 5, 6.5, 7.25


def sweeper(states, planning_steps):
    return learner(
        "prioritized-sweeping", np.zeros((states, 4)), 0.5, 1, planning_steps=planning_steps
    )


def test_sweeping_carries_a_reward_back_at_once():
    rat = sweeper(4, planning_steps=5)
    for move in (0, 0.0, 1, False), (1, 0.0, 2, False), (2, 1.0, 3, True):
        learn(rat, *move)
    assert rat.snapshot().values().tolist() == [0.25, 0.5, 1, 0]


def test_sweeping_rehearses_the_largest_change_first():
    """States 0, 1 and 2 lead to 3, 4 and 5, whose values then change by 1, 9 and 4."""
    rat = sweeper(7, planning_steps=0)
    for move in (0, 0.0, 3), (1, 0.0, 4), (2, 0.0, 5), (3, 1.0, 6, True), (4, 9.0, 6, True):
        learn(rat, *move)
    learn(replace(rat, planning_steps=1), 5, 4.0, 6, True)
    assert rat.snapshot().values()[:3].tolist() == [0, 4.5, 0]


def test_a_model_averages_slips_and_forgets_a_changed_world():
    table = QTable.starting_at(np.array([0.0, 4.0, 8.0]))
    slippery, firm = Model.empty(table, True), Model.empty(table, False)
    for state in 1, 1, 2:
        for model in slippery, firm:
            model.remember(0, 0, -1.0, state, False)
    assert slippery.target(0, 0, table.max_q, 1.0) == (3 + 3 + 7 + 8) / 4  # 8 is imagined
    assert (firm.target(0, 0, table.max_q, 1.0), firm.first_into.tolist()) == (7, [0, 0, 1])


def test_ties_are_broken_fairly():
    table = QTable.of(np.array([[1.0, 0, 1, 1]]))
    picks = [table.epsilon_greedy(0, 0.0, draw) for draw in range(120)]
    assert np.bincount(picks).tolist() == [40, 0, 40, 40]


def test_a_model_notices_a_changed_reward():
    table = QTable.starting_at(np.zeros(2))
    model = Model.empty(table, False)
    for reward in -1.0, -3.0:
        model.remember(0, 0, reward, 1, False)
    assert model.target(0, 0, table.max_q, 1.0) == -3


def walk(rat, *moves):
    """Each move is action 0: a state, its reward, and the next state or None for the end."""
    for state, reward, next_state in moves:
        draws = (0, 0, GREEDY_DRAW)
        rat.learn(state, 0, reward, next_state or 0, next_state is None, False, draws)
    return rat.table.q[:, 0].tolist()


CHAIN = [2, 0, 0, 0], [4, 0, 0, 0], [8, 0, 0, 0]


def test_monte_carlo_waits_for_the_end_and_counts_first_visits():
    rat = learner("monte-carlo", CHAIN, gamma=0.5)
    assert walk(rat, (0, 1, 1), (1, 2, 0), (0, 4, 2)) == [2, 4, 8]
    returns = 1 + 2 / 2 + 4 / 4 + 16 / 8, 2 + 4 / 2 + 16 / 4, 16
    assert walk(rat, (2, 16, None)) == [(2 + returns[0]) / 2, (4 + returns[1]) / 2, (8 + 16) / 2]


def test_n_step_sarsa_waits_for_n_rewards_and_settles_up_at_the_end():
    rat = learner("n-step-sarsa", CHAIN, gamma=0.5, n=2)
    assert walk(rat, (0, 1, 1)) == [2, 4, 8]
    assert walk(rat, (1, 2, 2)) == [(2 + 1 + 2 / 2 + 8 / 4) / 2, 4, 8]
    assert walk(rat, (2, 16, None)) == [3, (4 + 2 + 16 / 2) / 2, (8 + 16) / 2]


def test_sarsa_lambda_shares_each_error_by_traces_that_end_with_the_episode():
    rat = learner("sarsa-lambda", CHAIN, gamma=0.5, **{"lambda": 0.5})
    assert walk(rat, (0, 1, 1)) == [2 + (1 + 4 / 2 - 2) / 2, 4, 8]
    error = 12 - 4
    assert walk(rat, (1, 12, None)) == [2.5 + error / 2 * 0.25, 4 + error / 2, 8]
    assert walk(rat, (2, 10, None)) == [3.5, 8, 9]


def test_a_trace_is_replaced_and_does_not_pile_up():
    rat = learner("sarsa-lambda", CHAIN, gamma=1, **{"lambda": 1})
    assert walk(rat, (0, 0, 0), (0, 0, 0), (0, 10, None))[0] == 2 + (10 - 2) / 2


def test_dyna_q_plus_rehearses_an_untried_move_with_a_bonus_for_the_wait():
    rat = learner("dyna-q-plus", ([0] * 4, [0] * 4), alpha=1, kappa=0.5, planning_steps=1)
    for _ in range(3):
        learn(rat, reward=0.0, own_draws=[0] * 4)
    learn(rat, reward=0.0, own_draws=[GREEDY_DRAW] * 4)
    assert rat.table.q[0].tolist() == [0, 0, 0, 0.5 * 4**0.5]
