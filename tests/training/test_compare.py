import json
import math

import pytest

from mazegame.training.results import Result, SeededRun


def results(mazegame, *words):
    done = mazegame("compare", *words, "--seed", 1, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)["results"]


def agrees(estimate, mean, error):
    return abs(estimate["mean"] - mean) <= 3 * math.hypot(estimate["standard_error"], error)


TEXTBOOK = "--epsilon", 0.1, "--initial-q", 0, "--max-steps", 1_000_000


def test_the_cliff_walk_curves(mazegame):
    sarsa, q_learning = results(
        mazegame,
        "cliff-walk",
        "--learner",
        "sarsa",
        "--learner",
        "q-learning",
        "--alpha",
        0.5,
        "--episodes",
        500,
        "--runs",
        50,
        *TEXTBOOK,
    )
    assert agrees(sarsa["late_reward"], -27.7, 1.0)
    assert agrees(q_learning["late_reward"], -50.5, 1.1)
    assert (sarsa["share_solved"]["mean"], q_learning["share_solved"]["mean"]) == (0, 1)


def test_the_dyna_maze_curves(mazegame):
    planning = [word for steps in (0, 5, 50) for word in ("--planning-steps", steps)]
    found = results(
        mazegame,
        "dyna-maze",
        "--learner",
        "dyna-q",
        *planning,
        "--alpha",
        0.1,
        "--within",
        20,
        "--episodes",
        50,
        "--runs",
        30,
        *TEXTBOOK,
    )
    for result, known in zip(found, [(22.7, 0.9), (5.1, 0.3), (3.1, 0.1)], strict=True):
        assert agrees(result["episodes_to_within"], *known), result["label"]


def test_the_cores_change_nothing(mazegame):
    words = "four-by-three", "--learner", "sarsa", "--learner", "dyna-q", "--runs", 4
    assert results(mazegame, *words, "--jobs", 1) == results(mazegame, *words, "--jobs", 3)


@pytest.mark.parametrize("budget", [("--steps", 3), ("--episodes", 20)])
def test_the_table_and_the_plot(mazegame, home, budget):
    done = mazegame("compare", "rat-maze", "--alpha", 0.1, "--alpha", 1, *budget, "-o", "c.svg")
    assert done.status == 0
    assert "q-learning alpha=0.1" in done.out
    assert "alpha=0.1" in (home / "c.svg").read_text()


def test_the_standard_error_is_that_of_a_sample():
    trials = [SeededRun(1, 9, True, steps, None, None, [], [], [], None) for steps in (1, 3, None)]
    assert Result("", None, trials).estimate("steps_to_solved") == (2, pytest.approx(1), 2)
