"""What goes into a report: values, changing worlds, tables, figures and notebook pictures."""

import csv
import json
from pathlib import Path

import pytest
from PIL import Image

import mazegame as api
from tests.helpers import state_of


def values(mazegame, *words):
    done = mazegame("solve", *words, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)["values"]


def test_the_random_policy_is_evaluated_exactly_or_by_sweeps(mazegame):
    exact = values(mazegame, "four-by-four", "--evaluate", "random")
    assert exact[0] == pytest.approx([0, -14, -20, -22])
    swept = values(mazegame, "four-by-four", "--evaluate", "random", "--iterations", 3)
    assert swept[0] == [0, -2.4375, -2.9375, -3]


def test_values_are_drawn_with_arrows_even_where_the_plan_is_never_to_leave(mazegame):
    Path("a.txt").write_text("S.G")
    words = "--values", "--gamma", 0.5, "--step-reward", 1, "--bump-reward", 0, "--exit-reward", 0
    assert "2 >  2 <    G" in mazegame("solve", "a.txt", *words).out


def test_exact_q_values_agree_with_the_value_of_their_greedy_policy():
    solution = api.solve("frozen-lake")
    best = solution.q.argmax(axis=1)
    assert solution.evaluate(best)[solution.rules.start] == pytest.approx(0.542026, abs=1e-6)


def test_a_switch_changes_the_world_and_survives_a_resume(mazegame):
    words = "train", "blocking-maze", "--seed", 1, "--switch", "700:shortcut-maze"
    mazegame(*words, "--steps", 1500, "--save", "whole.npz")
    mazegame(*words, "--steps", 300, "--save", "parts.npz")
    mazegame("train", "--resume", "parts.npz", "--steps", 1500)
    whole, parts = map(api.load_agent, ("whole.npz", "parts.npz"))
    assert whole.level.fingerprint == api.load_level("shortcut-maze").fingerprint
    assert state_of(parts) == state_of(whole)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--switch", "10:rat-maze"], "same size"),
        (["--switch", "soon"], "switch"),
        (["--lambda", 0.5], "lambda"),
        (["--learner", "sarsa", "--kappa", 0.5], "kappa"),
    ],
)
def test_a_setting_that_cannot_apply_is_refused_before_training(mazegame, words, cause):
    done = mazegame("train", "blocking-maze", "--save", "a.npz", *words)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert cause in done.err
    assert not Path("a.npz").exists()


def test_a_comparison_writes_every_episode(mazegame):
    words = "--runs", 2, "--episodes", 5000, "--seed", 1, "--csv", "all.csv"
    assert mazegame("compare", "treasure-hunt", "--learner", "sarsa", *words).status == 0
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert [int(row["episode"]) for row in rows] == [*range(1, 5001)] * 2


def test_a_single_run_can_keep_every_episode(mazegame):
    mazegame("train", "treasure-hunt", "--episodes", 5000, "--every-episode", "--save", "a.npz")
    history = api.load_agent("a.npz").history
    episodes, rewards, _ = history.curve()
    assert (len(episodes), rewards.sum()) == (5000, pytest.approx(history.total))


def test_an_agent_saves_and_plots_itself_and_its_film_moves(mazegame):
    agent = api.train("rat-maze", seed=1)
    agent.save("a.npz")
    agent.plot("a.png")
    assert mazegame("plot", "a.npz", "-o", "a.gif").status == 0
    with Image.open("a.png") as still, Image.open("a.gif") as film:
        assert (still.format, film.n_frames > 5) == ("PNG", True)


def test_things_are_pictures_in_a_notebook_and_brief_elsewhere():
    for thing in api.load_level("rat-maze"), api.solve("rat-maze"), api.train("rat-maze", seed=1):
        assert thing._repr_png_().startswith(b"\x89PNG")
        assert "Rat maze" in repr(thing)
        assert len(repr(thing)) < 100
