"""What every learner is: something that acts, and learns from each transition."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from mazegame.arrays import Array, Floats, Ints, Mask
from mazegame.errors import MazeError
from mazegame.kernel import compilable
from mazegame.learners.options import Given, Option
from mazegame.learners.snapshot import Snapshot
from mazegame.learners.step import Explanation, Step

# A step's random numbers come ready drawn, as many for every step, so that a run is the same
# however it is sliced. Each is below DRAW_RANGE.
Draws = Sequence[int]
ACTION_DRAW = 0
SLIP_DRAW = 1  # the world's
OWN_DRAW = 2  # the first of the learner's `own_draws`

Update = tuple[float, float, float]  # alpha, Q before, and the target: for explaining the step
UNTOLD: Update = math.nan, math.nan, math.nan


@dataclass(frozen=True)
class Task:
    """All that a learner is told about its world before it starts: no move, and no answer."""

    terminal: Mask  # by state
    gamma: float
    slippery: bool
    usual_initial_q: float  # optimistic, where that helps
    delay_is_free: bool  # gamma is 1, and some move costs nothing
    visits: Ints  # by state and action; the training loop counts them
    seed: int
    reward_scale: float  # the size of an exit's reward
    describe: Callable[[Ints], Mapping[str, Ints]]  # what states stand for: row, column and so on

    @property
    def states(self) -> int:
        return len(self.terminal)


NOT_RESUMABLE = "not_resumable"  # among saved figures: why only `q` could be saved


class Saved(NamedTuple):
    """All that a learner needs to go on bit for bit."""

    arrays: Mapping[str, Array]
    figures: Mapping[str, object]  # as JSON can hold them
    q: Floats  # its snapshot's, for whoever lacks its code


class Learner(ABC):
    is_compilable: ClassVar[bool] = False  # a frozen dataclass, with `@compilable` methods
    can_learn: ClassVar[bool] = True
    follows_episodes: ClassVar[bool] = False  # it must see one cut off before the next begins

    @abstractmethod
    def act(self, state: int, draws: Draws) -> int: ...

    @abstractmethod
    def learn(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        terminated: bool,
        truncated: bool,
        draws: Draws,
    ) -> Update: ...

    @compilable
    def end_episode(self) -> None:
        """After the last `learn` of an episode, or of a try for practice."""
        return

    @compilable
    def anneal(self) -> None:
        """After each episode that counts: the time for rates to decay."""
        return

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def explain(self, step: Step) -> Explanation: ...

    @abstractmethod
    def save(self) -> Saved: ...

    @abstractmethod
    def restore(self, saved: Saved) -> None: ...

    @abstractmethod
    def adapted(self, task: Task, given: Given) -> Learner:
        """With what it has learnt, under other settings or in a changed world."""

    def renumbered(self, task: Task, given: Given, q: Floats) -> Learner:
        """Likewise, where the states are others. `q` is its own there, and NaN for a new one."""
        raise MazeError("that would renumber the states, which this learner cannot follow")

    @property
    def alpha(self) -> float | None:
        return None

    @property
    def first_alpha(self) -> float:
        """A lower one is given longer to solve a level."""
        return 1.0

    @property
    def epsilon(self) -> float | None:
        return None

    @property
    def own_draws(self) -> int:
        return 0

    @property
    def most_steps(self) -> float:
        """A level that it has not solved by then is beyond it."""
        return math.inf

    @property
    def seconds_between_slices(self) -> float:
        """What `running` costs, which a longer slice spreads over more steps."""
        return 0.0

    def running(self) -> AbstractContextManager[object]:
        """Entered around each slice of steps, unless it is compilable."""
        return nullcontext()

    def likely_fault(self, task: Task, given: Given) -> str | None:
        """Which of its settings may be keeping it from the optimum, and what to try."""
        return None


class Algorithm(Protocol):
    """What makes a learner: the class of a built-in one, or a user's class, wrapped."""

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def options(self) -> tuple[Option, ...]: ...

    def create(self, task: Task, given: Given) -> Learner: ...
