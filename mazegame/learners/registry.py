"""The built-in learners, by name."""

from mazegame.learners.double_q import DoubleQ
from mazegame.learners.dqn import Dqn
from mazegame.learners.dyna_q import DynaQ
from mazegame.learners.dyna_q_plus import DynaQPlus
from mazegame.learners.expected_sarsa import ExpectedSarsa
from mazegame.learners.learner import Algorithm
from mazegame.learners.monte_carlo import MonteCarlo
from mazegame.learners.n_step_sarsa import NStepSarsa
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
