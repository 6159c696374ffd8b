"""The built-in learners, by name."""

from mazegame.errors import MazeError
from mazegame.learners.double_q import DoubleQ
from mazegame.learners.dqn import Dqn
from mazegame.learners.dyna_q import DynaQ
from mazegame.learners.dyna_q_plus import DynaQPlus
from mazegame.learners.expected_sarsa import ExpectedSarsa
from mazegame.learners.learner import Algorithm
from mazegame.learners.monte_carlo import MonteCarlo
from mazegame.learners.n_step_sarsa import NStepSarsa
from mazegame.learners.own.source import OwnClass
from mazegame.learners.prioritized_sweeping import PrioritizedSweeping
from mazegame.learners.q_learning import QLearning
from mazegame.learners.sarsa import Sarsa
from mazegame.learners.sarsa_lambda import SarsaLambda

_BUILT_IN: tuple[Algorithm, ...] = (
    QLearning,
    Sarsa,
    ExpectedSarsa,
    DoubleQ,
    DynaQ,
    PrioritizedSweeping,
    DynaQPlus,
    MonteCarlo,
    NStepSarsa,
    SarsaLambda,
    Dqn,
)

LEARNERS = {algorithm.name: algorithm for algorithm in _BUILT_IN}
LEARNER_OPTIONS = {option.name: option for algorithm in _BUILT_IN for option in algorithm.options}
DEFAULT_LEARNER = QLearning.name


def learner_named(name: str | type) -> Algorithm:
    """A built-in learner's name, `FILE.py:CLASS`, or a user's class itself."""
    if isinstance(name, str) and name in LEARNERS:
        return LEARNERS[name]
    if isinstance(name, type):
        return OwnClass.of(name)
    if not isinstance(name, str):
        raise MazeError("a learner is a name or a class: pass the class itself, with no brackets")
    if ":" in name or name.lower().endswith(".py"):
        return OwnClass.load(name)
    raise MazeError(
        f"unknown learner '{name}': choose from {', '.join(LEARNERS)}, or give FILE.py:CLASS"
    )


def is_built_in(learner: Algorithm) -> bool:
    return learner in _BUILT_IN


def are_alike(one: Algorithm, other: Algorithm) -> bool:
    """A user's class is known by its own name, wherever its file now is."""
    return (is_built_in(one), one.title) == (is_built_in(other), other.title)
