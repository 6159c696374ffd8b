import os
from pathlib import Path

import pytest

from mazegame.learners.registry import LEARNERS
from mazegame.storage.scores import Scores
from mazegame.world.actions import Action
from mazegame.world.level import Level

EFFORT = int(os.environ.get("TEST_EFFORT", "1"))  # multiplies the seeds of the slowest searches
EXAMPLES = Path(__file__).parent.parent / "examples"


def level(rows, **numbers):
    """`S.#/..G` is a level of two rows."""
    return Level.from_array(
        [list(row) for row in rows.split("/")], **{"legend": "&=cat, *=crumb"} | numbers
    )


def actions(letters):
    return ["udlr".index(letter) for letter in letters]


def keys_of(solution):
    return [Action(action).name.lower() for action in solution.route.actions]


def ready(mode):
    for _ in mode.prepare():
        pass
    return mode.race


def state_of(agent):
    """Everything that must not depend on how a run was sliced."""
    history = {k: v.tolist() if hasattr(v, "tolist") else v for k, v in vars(agent.history).items()}
    trainer, learnt = agent.trainer, agent.trainer.learner.save()
    arrays = {name: array.tobytes() for name, array in learnt.arrays.items()}
    position = agent.steps, trainer.episode, trainer.rng.state, agent.checks
    return agent.q.tobytes(), trainer.visits.tobytes(), arrays, learnt.figures, position, history


def scores():
    return Scores(pytest.fail)


def own_learner(old="", new=""):
    """Writes the fifteen-line example as `mine.py`, with one change, and returns its name."""
    code = (EXAMPLES / "q_learning.py").read_text().replace("class QLearning", "class Mine")
    assert old in code
    Path("mine.py").write_text(code.replace(old, new, 1))
    return "mine.py:Mine"


TABLE_LEARNERS = [name for name, learner in LEARNERS.items() if learner.is_compilable]
