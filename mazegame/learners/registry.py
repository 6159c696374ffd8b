"""The built-in learners, by name."""

from mazegame.errors import MazeError
from mazegame.learners.double_q import DoubleQ
from mazegame.learners.dyna_q import DynaQ
from mazegame.learners.expected_sarsa import ExpectedSarsa
from mazegame.learners.learner import Algorithm
from mazegame.learners.prioritized_sweeping import PrioritizedSweeping
from mazegame.learners.q_learning import QLearning
from mazegame.learners.sarsa import Sarsa

_BUILT_IN: tuple[Algorithm, ...] = (
    QLearning,
    Sarsa,
    ExpectedSarsa,
    DoubleQ,
    DynaQ,
    PrioritizedSweeping,
)

LEARNERS = {algorithm.name: algorithm for algorithm in _BUILT_IN}
LEARNER_OPTIONS = {option.name: option for algorithm in _BUILT_IN for option in algorithm.options}
DEFAULT_LEARNER = QLearning.name


def learner_named(name: str) -> Algorithm:
    if name not in LEARNERS:
        raise MazeError(
            f"unknown learner '{name}': choose from {', '.join(LEARNERS)}, or give FILE.py:CLASS"
        )
    return LEARNERS[name]
