"""A user's own learner, through the commands and through Python."""

import json
import multiprocessing
import random
from collections import defaultdict, deque
from pathlib import Path

import numpy as np
import pytest

from mazegame import MazeError, load_agent, train
from mazegame.errors import LearnerError
from mazegame.learners.own.source import OwnClass
from mazegame.training.agent import Agent
from mazegame.training.settings import Settings
from tests.helpers import EXAMPLES, level, own_learner, state_of

TARGET = "        target ="


class Recorder:
    """It always goes right."""

    def __init__(self, states, actions, rng, gamma, alpha=0.25):
        self.q = np.zeros((states, actions))
        self.made_with, self.rate, self.seen = (states, actions, gamma, alpha), alpha, []
        Recorder.latest = self

    def act(self, state):
        return 3

    def learn(self, *transition):
        self.seen.append(transition)


def test_it_is_told_each_transition_in_plain_types():
    train(level("S.G", gamma=0.9), learner=Recorder, alpha=0.5, episodes=1)
    assert Recorder.latest.made_with == (3, 4, 0.9, 0.5)
    assert Recorder.latest.seen == [(0, 3, -1.0, 1, False, False), (1, 3, 10.0, 2, True, False)]
    assert list(map(type, Recorder.latest.seen[0])) == [int, int, float, int, bool, bool]


def test_a_cut_off_episode_is_truncated_and_not_terminated():
    train(level("GS."), learner=Recorder, max_steps=2, episodes=1)
    assert [transition[4:] for transition in Recorder.latest.seen] == [
        (False, False),
        (False, True),
    ]


@pytest.mark.parametrize("example", ["q_learning.py:QLearning", "reinforce.py:Reinforce"])
def test_the_examples_solve(example):
    assert train("first-steps", learner=f"{EXAMPLES}/{example}", seed=1).solved


def test_the_first_example_has_fifteen_lines():
    assert len((EXAMPLES / "q_learning.py").read_text().splitlines()) == 15


def test_what_it_prints_does_not_spoil_the_json(mazegame):
    name = own_learner(TARGET, f"        print('hello')\n{TARGET}")
    Path("mine.py").write_text("print('loaded')\n" + Path("mine.py").read_text())
    done = mazegame("train", "treasure-hunt", "--learner", name, "--json")
    assert (json.loads(done.out)["solved"], "loaded\n" in done.err) == (True, True)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("self.q[next_state]", "self.q[99]", "mine.py, line 14, in learn: IndexError: index 99"),
        ("self.rng.choice(", "np.argmax([]) + (", "mine.py, line 11, in act: ValueError"),
        ("state):", "state)", "mine.py, line 9: SyntaxError: expected ':'"),
        ("import numpy as np", "import nmupy", "mine.py, line 1: ModuleNotFoundError"),
        ("import numpy as np", "raise SystemExit(0)", "mine.py, line 1: SystemExit: 0"),
        ("return self.rng", "return 4 + 0 * self.rng", "Mine.act returned np.int64(4) in state 0"),
        ("return self.rng", "return -1 + 0 * self.rng", "an action is 0, 1, 2 or 3"),
        ("return self.rng", "self.rng", "Mine.act returned None"),
        ("(states, actions))", "(actions, states))", "Mine.q has shape (4, 9): it must be (9, 4)"),
        ("np.zeros((states, actions))", "{}", "Mine.q is a dict"),
        ("self.q = np", "self.Q = np", "Mine needs an attribute q of shape (9, 4)"),
        ("target = reward if", "target = np.nan if", "is NaN"),
        (", truncated):", "):", "Mine needs a method learn(self, state, action, reward,"),
        ("def act", "def choose", "Mine needs a method act(self, state)"),
        ("states, actions, rng, gamma", "gamma", "needs a method __init__(self, states,"),
        ("rng, gamma, alpha=0.5", "alpha=0.5, gamma=1", "needs a method __init__(self, states,"),
        ("alpha=0.5", "alpha", "Mine has no default for alpha"),
        ("class Mine", "class Yours", "there is no class Mine in it: try mine.py:Yours"),
    ],
)
def test_a_fault_gets_one_line_and_leaves_no_file(mazegame, old, new, told):
    name = own_learner(old, new)
    done = mazegame("train", "treasure-hunt", "--learner", name, "--save", "a.npz", "--json")
    assert (done.status, done.out, Path("a.npz").exists()) == (2, "", False)
    assert told in done.err.splitlines()[-1]
    assert "Traceback" not in done.err


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--learner gone.py:Mine", "gone.py: there is no such file"),
        ("--learner mine.py", "name its class too: try mine.py:Mine"),
        ("--learner mine.py:Mine --initial-q 1", "mine.py:Mine takes no initial-q"),
        ("--learner mine.py:Mine --epsilon-decay 1", "takes no epsilon-decay"),
    ],
)
def test_bad_options(mazegame, words, told):
    own_learner()
    done = mazegame("train", "rat-maze", *words.split())
    assert (done.status, told in done.err, done.err.count("\n")) == (2, True, 1)


def test_a_saved_one_shows_without_its_code_and_resumes_only_with_it(mazegame):
    name = own_learner()
    mazegame("train", "thin-ice", "--learner", name, "--seed", 1, "--steps", 777, "--save", "a.npz")
    Path("mine.py").write_text("open('ran', 'w')")
    assert json.loads(mazegame("show", "a.npz", "--json").out)["epsilon"] == 0.1
    assert "add --learner mine.py:Mine" in mazegame("train", "--resume", "a.npz").err
    assert "keeps its learner" in mazegame("train", "--resume", "a.npz", "--learner", "sarsa").err
    assert not Path("ran").exists()
    own_learner()
    assert mazegame("train", "--resume", "a.npz", "--learner", name, "--steps", 2000).status == 0
    assert state_of(load_agent("a.npz")) == state_of(
        train("thin-ice", learner=name, seed=1, steps=2000)
    )


class Part:
    __slots__ = ("weights",)


class Hoarder:
    def __init__(self, states, actions, rng):
        self.part = Part()
        self.part.weights = np.zeros((2, states, actions), np.float32)
        self.q = self.part.weights[0]
        self.rng, self.coin = rng, random.Random(1)
        self.counts, self.recent = defaultdict(int), deque(maxlen=5)
        self.rows, self.tried, self.worst = defaultdict(lambda: np.zeros(actions)), set(), -np.inf
        self.pick = lambda: rng.integers(actions)

    def act(self, state):
        return self.pick() if self.coin.random() < 0.5 else self.rows[state].argmin()

    def learn(self, state, action, reward, *_):
        self.counts[state, action] += 1
        self.rows[state][action] += 1
        self.tried.add(np.int64(state))
        self.recent.append(reward)
        self.part.weights[0, state, action] = sum(self.recent) + self.counts[state, action]
        self.q[0, 0] = len(self.tried)


def test_ordinary_attributes_of_every_kind_resume_bit_for_bit():
    train("rat-maze", learner=Hoarder, seed=1, steps=300, save="a.npz")
    resumed = train(load_agent("a.npz"), learner=Hoarder, steps=900)
    assert (resumed.q == train("rat-maze", learner=Hoarder, seed=1, steps=900).q).all()


def test_what_cannot_be_saved_is_named_and_the_table_is_kept():
    name = own_learner("        self.rng,", "        self.more = iter([])\n        self.rng,")
    train("treasure-hunt", learner=name, save="a.npz")
    assert load_agent("a.npz").solved
    with pytest.raises(MazeError, match=r"it has a list_iterator in self\.more"):
        train(load_agent("a.npz"), learner=name, episodes=500)


def test_a_changed_setting_reaches_it_under_its_own_name_for_it():
    agent = train("treasure-hunt", learner=Recorder, episodes=0)
    theirs = Recorder.latest
    train(agent, alpha=0.75, steps=2)
    assert (theirs.rate, len(theirs.seen)) == (0.75, 2)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_compare_runs_it_in_other_processes(mazegame, monkeypatch, method):
    monkeypatch.setattr(
        multiprocessing, "get_context", lambda: multiprocessing.context._concrete_contexts[method]
    )
    words = "compare treasure-hunt --runs 2 --jobs 2 --episodes 60 --json --learner sarsa --learner"
    results = json.loads(mazegame(*words.split(), own_learner()).out)["results"]
    assert (results[1]["label"], results[1]["share_solved"]["mean"]) == ("mine.py:Mine", 1)
    failed = mazegame(*words.split(), own_learner("self.q[next_state]", "self.q[99]"))
    assert (failed.status, "mine.py, line 14" in failed.err) == (2, True)


def test_with_a_time_limit_an_endless_loop_is_stopped_at_its_line():
    learner = OwnClass.load(own_learner(TARGET, f"        while True: abs(1)\n{TARGET}"), 0.2)
    with pytest.raises(LearnerError, match=r"mine\.py, line 14, in learn: stopped after 0\.2"):
        Agent(level("SG"), Settings(learner)).step()


def test_a_setting_that_cannot_be_passed_on_is_refused():
    name = own_learner(
        "self.epsilon = rng, gamma, alpha, epsilon", "self.epsilon = rng, gamma, 1, 0"
    )
    with pytest.raises(MazeError, match="cannot be changed on the way"):
        train(train("treasure-hunt", learner=name, steps=5), epsilon=0.7, steps=9)


def test_a_reload_reads_the_modules_beside_it_too():
    Path("my_rates.py").write_text("RATE = 1")
    learner = OwnClass.load(own_learner("import numpy as np", "import numpy as np, my_rates"))
    Path("my_rates.py").write_text("RATE = x")
    with pytest.raises(LearnerError, match=r"my_rates\.py, line 1: NameError"):
        learner.reloaded()
