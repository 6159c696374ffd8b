import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegame import Agent, MazeError, generate, load_agent, solve, train
from mazegame.games.attempt import Attempt
from mazegame.learners.registry import LEARNERS
from mazegame.storage.agents import save_agent
from mazegame.storage.chapters import CAMPAIGN
from mazegame.training.history import BUCKETS, History
from mazegame.training.settings import Settings
from mazegame.training.trainer import Trainer
from mazegame.training.views import knows_the_way, mistakes
from mazegame.world.rules import Rules
from mazegame.world.tiles import Tile
from tests.helpers import EFFORT, TABLE_LEARNERS, level, state_of

REFERENCE = [
    "treasure-hunt",
    "rat-maze",
    "frozen-lake",
    "frozen-lake-8x8",
    "cliff-walk",
    "dyna-maze",
    "four-by-three",
]


@pytest.mark.parametrize("name", CAMPAIGN)
def test_the_defaults_solve_every_level(name):
    assert [seed for seed in range(2 * EFFORT) if not train(name, seed=seed).solved] == []


@pytest.mark.parametrize("learner", TABLE_LEARNERS)
def test_each_learner_solves_the_reference_worlds(learner):
    # Whole returns are too noisy there for Monte Carlo to be sure of the very best route.
    beyond = ["cliff-walk", "frozen-lake-8x8"] if learner == "monte-carlo" else []
    runs = [(name, seed) for name in REFERENCE if name not in beyond for seed in range(2 * EFFORT)]
    assert [run for run in runs if not train(run[0], seed=run[1], learner=learner).solved] == []


@pytest.mark.parametrize("gamma", [None, 1])
def test_free_moves_are_solved(gamma):
    assert train(generate(19, 25, 1).with_numbers(step=0, bump=0), gamma=gamma, seed=4).solved


@given(
    st.sampled_from(list(LEARNERS)),
    st.sampled_from(["treasure-hunt", "four-by-three", "lock-and-key"]),
    st.lists(st.integers(1, 400), min_size=1, max_size=12),
)
def test_slicing_never_changes_a_run(learner, name, slices):
    settings = Settings(learner, epsilon_decay=0.9 if learner in TABLE_LEARNERS else None)
    whole, sliced = (Agent(solve(name), settings, 5) for _ in range(2))
    whole.train(sum(slices))
    for steps in slices:
        sliced.step() if steps == 1 else sliced.train(steps)
    assert state_of(sliced) == state_of(whole)


def test_the_solver_never_feeds_the_learner():
    honest, misled = (Agent(solve("rat-maze"), seed=1) for _ in range(2))
    misled.solution.values[:], misled.solution.policy[:] = 0, 0
    for agent in honest, misled:
        agent.train(3000)
    assert honest.q.tobytes() == misled.q.tobytes()


def test_a_cut_off_episode_still_bootstraps():
    agent = Agent(level("S..G"), Settings(max_steps=1, initial_q=100), 1)
    step = agent.step()
    assert (agent.episodes, step.target) == (1, step.reward + 100)


def test_given_values_are_used_as_given():
    constant = train("frozen-lake", episodes=30, alpha=0.5, epsilon=0.1)
    assert (constant.epsilon, constant.step().alpha) == (0.1, 0.5)
    falling = train(
        "rat-maze", episodes=3, alpha=0.8, alpha_decay=0.5, epsilon_decay=0.5, epsilon_min=0.2
    )
    assert (falling.epsilon, falling.step().alpha) == (0.2, 0.1)


def test_a_step_reports_its_real_numbers():
    agent = Agent(solve("four-by-three"), seed=2)
    steps = []
    for _ in range(200):
        before = agent.q.copy()
        steps.append(step := agent.step())
        assert (before[step.state, step.action], agent.q[step.state, step.action]) == (
            step.before,
            step.after,
        )
        assert step.explored or step.before == before[step.state].max()
    assert any(step.direction != step.action for step in steps)


def test_sweeping_needs_at_most_a_fifth_of_the_steps():
    maze = generate(51, 51, 1)
    assert (
        5 * train(maze, seed=1, learner="prioritized-sweeping").steps <= train(maze, seed=1).steps
    )


def test_counters_pass_32_bits():
    agent = Agent(level("SG"), seed=1)
    agent.trainer.steps, agent.checks.next_step, agent.trainer.visits[:] = (
        2**32 - 5,
        2**32,
        2**32 - 1,
    )
    agent.train(100)
    assert (agent.steps, agent.trainer.visits.sum()) == (2**32 + 95, 8 * (2**32 - 1) + 100)


def test_history_is_bounded_and_its_totals_exact():
    history, rewards = History(), np.arange(100_000.0)
    while history.episodes < len(rewards):
        batch = rewards[history.episodes :][: min(history.room, 777)]
        history.add(batch, np.ones(len(batch), int))
    assert (history.best, history.worst, history.mean) == (99_999, 0, 49_999.5)
    assert history.recent_rewards.tolist() == rewards[-100:].tolist()
    ends, means, _ = history.curve()
    assert (len(history.reward_sums), ends[0], means[0], ends[-1]) == (BUCKETS, 32, 15.5, 100_000)


@pytest.mark.parametrize("learner", ["q-learning", "dyna-q", "prioritized-sweeping"])
def test_it_adapts_to_a_changed_world(learner):
    agent = train(level("S.G/..."), learner=learner, seed=1)
    with pytest.raises(MazeError, match="no route"):
        agent.change(level("S#G/.#."))
    for world in (
        agent.level.with_tile((0, 1), Tile.WALL),
        level("S#G/...", slip=0.2),
        level("S.G/..."),
    ):
        agent.change(world)
        assert train(agent).solved
    assert agent.greedy().moves == 2


def test_a_pupil_learns_from_the_slips_that_the_person_had():
    solution = solve("frozen-lake")
    agent, taught, alone = Agent(solution, seed=1), Attempt(solution, 7), Attempt(solution, 7)
    while not alone.walk.terminated:
        alone.walk.move(1)
        assert taught.teach(agent, 1).next_state == alone.walk.state
    assert (agent.episodes, agent.trainer.visits[:, 1].sum()) == (1, alone.walk.moves)


def test_a_given_epsilon_replaces_an_earlier_schedule():
    assert train("treasure-hunt", preset="treasure-hunt", epsilon=0.005).epsilon == 0.005
    decaying = train("treasure-hunt", epsilon_decay=0.5, episodes=2)
    assert train(decaying, epsilon=0.3, episodes=9).epsilon == 0.3


@pytest.mark.parametrize("style", ["corridors", "loops", "caves"])
def test_skipping_u_turns_keeps_the_best_route_and_its_value(style, monkeypatch):
    monkeypatch.setattr("mazegame.learners.prioritized_sweeping.LARGE", 0)
    maze = generate(25, 25, 1, style, traps=0.05, keys=True)
    agent = train(maze, seed=1, learner="prioritized-sweeping", episodes=500)
    assert agent.solved
    assert agent.q[agent.rules.start].max() == agent.solution.optimal_value
    live = agent.solution.live
    tried = agent.trainer.visits[live] > 0
    exact = agent.rules.action_values(agent.solution.values, live)
    assert (agent.q[live][tried] >= exact[tried] - 1e-9).all()  # it starts high, and only falls
    assert (agent.q.argmax(axis=1) == agent.snapshot().policy()).all()


@pytest.mark.parametrize("alpha", [None, 0.1])
def test_sweeping_on_a_large_level_reports_real_values(mazegame, home, alpha):
    maze = generate(151, 151, 1)
    agent = train(
        maze, seed=1, learner="prioritized-sweeping", alpha=alpha, steps=60_000, save="a.npz"
    )
    mazegame("export", "a.npz", "--q-table", "q.csv")
    exported = np.loadtxt(home / "q.csv", delimiter=",", skiprows=1)
    shown = json.loads(mazegame("show", "a.npz", "--q-table", "--json").out)["q"]
    lowest = -5 * agent.rules.open_states
    assert min(exported.min(), np.min(shown), np.load("a.npz")["q"].min(), agent.q.min()) > lowest
    resumed = load_agent("a.npz")
    for each in agent, resumed:
        each.train(500)
    assert state_of(resumed) == state_of(agent)


@pytest.mark.parametrize(
    ("maze", "learner", "seed"),
    [
        ((21, 31, 148, "caves", 0, 0.3, True), "q-learning", 148),
        ((31, 41, 44, "caves"), "q-learning", 44),
        ((31, 41, 44, "caves"), "sarsa", 44),
        ((21, 31, 3, "caves", 0.05, 0.15), "double-q", 3),
    ],
)
def test_a_corner_that_is_seldom_reached_gets_learnt(maze, learner, seed):
    assert train(generate(*maze), learner=learner, seed=seed).solved


def test_exploring_starts_are_no_episodes_and_slicing_does_not_change_them(home):
    maze = generate(15, 21, 2, "caves", traps=0.2, ice=0.6)
    whole, sliced = (train(maze, seed=1, episodes=995) for _ in range(2))
    whole.train(5000)
    for steps in (1, 700, 13, 2000, 2286):
        sliced.train(steps)
        save_agent(sliced, home / "a.npz")
        sliced = load_agent(home / "a.npz")
    assert state_of(sliced) == state_of(whole)
    assert whole.history.move_sums.sum() + whole.trainer.episode.moves < whole.steps
    assert whole.history.records[-1][1] >= whole.solution.par


def test_a_given_epsilon_is_the_only_exploration():
    maze = generate(15, 21, 2, "caves", traps=0.2, ice=0.6)
    agent = train(maze, seed=1, epsilon=0.1, episodes=1100)
    assert agent.history.move_sums.sum() == agent.steps


def test_where_moves_slip_alpha_is_one_over_the_root_of_the_visits():
    agent = Agent(level("S.G", slip=0.5), seed=1)
    for _ in range(100):
        step = agent.step()
        assert step.alpha == 1 / math.sqrt(agent.trainer.visits[step.state, step.action])
    assert agent.trainer.visits.max() >= 9


@pytest.mark.parametrize("learner", ["dyna-q", "prioritized-sweeping"])
def test_a_planner_takes_its_model_into_a_world_that_slips(learner):
    agent = train(level("S..G"), learner=learner, seed=1, episodes=20)
    agent.change(level("S..G", slip=0.1))
    visits, arrays = agent.trainer.visits.ravel(), agent.trainer.learner.save().arrays
    (times,) = [array for name, array in arrays.items() if name.endswith("model.times")]
    assert times[: len(visits)].tolist() == visits.tolist()


def test_a_trainer_needs_no_exact_answer():
    """Here staying pays best, so the solver refuses the level."""
    feeder = level("S.M.G", mud=5, gamma=0.9)
    with pytest.raises(MazeError, match="never leaving"):
        solve(feeder)
    trainer = Trainer(Rules.of(feeder), Settings(), seed=1)
    trainer.train(20_000)
    assert trainer.learner.snapshot().values(1) == pytest.approx((5 - 0.9) / (1 - 0.81))


def test_the_way_is_known_only_where_tried_moves_lead_out():
    agent, states = Agent(level("S..G"), Settings(initial_q=0, step_reward=0), 1), np.arange(3)
    assert knows_the_way(agent.snapshot(), agent.rules, states).tolist() == [False, False, False]
    for known in [False, False, True], [False, True, True], [True, True, True]:
        attempt = Attempt(agent.solution, 1)
        for _ in range(3):
            attempt.teach(agent, 3)
        assert knows_the_way(agent.snapshot(), agent.rules, states).tolist() == known


def test_a_decay_stops_at_its_minimum():
    agent = train("rat-maze", episodes=5, alpha=0.8, alpha_decay=0.5, alpha_min=0.3)
    assert agent.step().alpha == 0.3


def test_the_first_episode_within_so_many_moves():
    history = History(records=[[2, 30], [5, 20], [9, 14]])
    assert [history.first_within(moves) for moves in (30, 20, 19, 13)] == [2, 5, 9, None]


def test_a_mistake_is_a_best_guess_that_is_not_optimal():
    agent = Agent(level("S.G"), Settings(initial_q=-9), 1)
    attempt = Attempt(agent.solution, 1)
    for action in 3, 3:
        attempt.teach(agent, action)
    assert mistakes(agent.snapshot(), agent.solution, np.arange(3)).tolist() == [True, False, False]
