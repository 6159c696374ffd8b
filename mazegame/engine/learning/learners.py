"""The table of learners: each one's rule, memory and defaults."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mazegame.engine.errors import MazeError
from mazegame.engine.kernel import Kernel
from mazegame.engine.learning import planners, updates
from mazegame.engine.learning.loop import Learn, advance
from mazegame.engine.learning.table import Table


class Exploration(NamedTuple):
    epsilon: float
    decay: float = 1.0
    minimum: float = 0.0


# Q starts high, and that does most of the exploring.
_LIGHT = Exploration(0.2, 0.95, 0.02)
_STEADY = Exploration(0.1)
# A random move lowers the SARSAs' values below the truth, and they never go back to look.
_GREEDY = Exploration(0.0)
_FADING = Exploration(0.2, 0.995, 0.0001)


@dataclass(frozen=True)
class Learner:
    name: str
    title: str
    learn: Learn
    looks_ahead_to: str  # for explaining a step: what gamma multiplies in the target
    exploration: Exploration = _LIGHT
    slippery_exploration: Exploration = _STEADY
    alpha: float = 1.0  # where nothing slips
    new_memory: Callable[[Table, bool], Any] = lambda _table, _slippery: ()
    spare_draws: int = 0  # random numbers that it needs for each step
    planning_steps: int | None = None  # None: it does not plan
    averages_slips: bool = False  # its model does, so its learning rate need not fall

    def rewrites_q(self, memory: Any) -> bool:
        """Does its table hold something other than Q-values, for moves that are not best?"""
        return isinstance(memory, planners.Sweeper) and memory.skips_u_turns

    @cached_property
    def loop(self) -> Kernel:
        return Kernel(advance, self.learn)


LEARNERS = {
    learner.name: learner
    for learner in (
        Learner("q-learning", "Q-learning", updates.q_learning, "best next"),
        Learner("sarsa", "SARSA", updates.sarsa, "chosen next", _GREEDY, _FADING, spare_draws=1),
        Learner(
            "expected-sarsa", "Expected SARSA", updates.expected_sarsa, "mean next",
            _GREEDY, _FADING,
        ),
        Learner(
            "double-q", "Double Q", updates.double_q, "twin's next",
            Exploration(0.3), Exploration(0.3),
            alpha=0.1,  # at 1, a single bad pick by one twin buries a good move in the other
            new_memory=updates.new_twins, spare_draws=1,
        ),
        Learner(
            "dyna-q", "Dyna-Q", planners.dyna_q, "best next",
            new_memory=planners.new_dyna, planning_steps=10,
        ),
        Learner(
            "prioritized-sweeping", "Sweeping", planners.prioritized_sweeping, "model's next",
            new_memory=planners.new_sweeper, planning_steps=10, averages_slips=True,
        ),
    )
}  # fmt: skip


def learner_named(name: str) -> Learner:
    if name not in LEARNERS:
        raise MazeError(f"unknown learner '{name}': choose from {', '.join(LEARNERS)}")
    return LEARNERS[name]
