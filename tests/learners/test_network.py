import copy

import numpy as np
import pytest

from mazegame import MazeError, generate, load_agent, solve, train
from mazegame.learners.network import Adam, Network
from mazegame.training.agent import Agent
from mazegame.training.settings import Settings


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    network = Network((3, 5, 4, 2), rng.normal(size=54))
    inputs, actions, targets = rng.normal(size=(6, 3)), rng.integers(2, size=6), rng.normal(size=6)
    gradient = Network(network.sizes, np.zeros(54))
    network.gradient(inputs, actions, targets, gradient)

    def loss(nudge):
        outputs = Network(network.sizes, network.parameters + nudge)(inputs)
        error = np.abs(outputs[range(6), actions] - targets)
        return np.where(error < 1, error**2 / 2, error - 0.5).mean()

    slopes = [(loss(nudge) - loss(-nudge)) / 2e-6 for nudge in np.eye(54) * 1e-6]
    assert gradient.parameters == pytest.approx(slopes, abs=1e-6)


def test_adams_first_step_is_its_rate_and_a_copy_trains_apart():
    adam = Adam(Network((1, 1), np.zeros(2, np.float32)))
    twin = copy.deepcopy(adam)
    twin.fit(np.ones((1, 1), np.float32), np.array([0]), np.array([0.5], np.float32), rate=0.1)
    assert twin.network(np.ones(1)) == pytest.approx([0.2])
    assert not adam.network.parameters.any()


@pytest.mark.parametrize("name", ["treasure-hunt", "rat-maze", "cliff-walk", "frozen-lake"])
def test_dqn_solves(name):
    assert train(name, learner="dqn", seed=1).solved


def test_it_has_a_guess_where_it_has_never_been_and_explains_a_step():
    agent = Agent(solve("rat-maze"), Settings("dqn"), 1)
    step = agent.step()
    assert (np.isfinite(agent.snapshot().values(99)), agent.snapshot().has_tried(99)) == (
        True,
        False,
    )
    assert "old network's next Q" in agent.trainer.learner.explain(step).target


def test_a_level_that_is_beyond_it(mazegame, monkeypatch):
    monkeypatch.setattr("mazegame.learners.dqn._WORK", 2e7)
    done = mazegame("train", "catacombs", "--learner", "dqn")
    assert (done.status, "beyond dqn" in done.err) == (1, True)
    with pytest.raises(MazeError, match="beyond dqn"):
        train(generate(101, 101, 1), learner="dqn")


def test_divergence_is_told_and_the_last_good_file_stays(mazegame, monkeypatch):
    train("rat-maze", learner="dqn", steps=100, save="a.npz")
    monkeypatch.setattr("mazegame.learners.network._TINY", np.nan)
    done = mazegame("train", "--resume", "a.npz")
    assert (done.status, "diverged" in done.err, load_agent("a.npz").steps) == (2, True, 100)
