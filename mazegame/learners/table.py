"""A table with no learner behind it: one made elsewhere, or saved from a user's own class."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.learners.learner import UNTOLD, Draws, Learner, Saved, Task, Update
from mazegame.learners.options import Given
from mazegame.learners.schedules import ALPHA, EPSILON
from mazegame.learners.snapshot import Snapshot
from mazegame.learners.step import Explanation, Step, choice_of


@dataclass(frozen=True, eq=False)
class Table:
    """With no `q`, it is waiting to be restored."""

    name: str
    q: Floats | None = None
    has_q: bool = True
    options = (ALPHA, EPSILON)

    @property
    def title(self) -> str:
        return self.name.rpartition(":")[2]

    def create(self, task: Task, given: Given) -> FixedTable:
        if self.q is None:
            return FixedTable(np.zeros(task.visits.shape), task.visits)
        return FixedTable(self.q, None, self.has_q)


class FixedTable(Learner):
    can_learn = False

    def __init__(self, q: Floats, visits: Ints | None, has_q: bool = True) -> None:
        self._saved, self._visits, self._has_q = Saved({}, {}, q), visits, has_q

    def act(self, state: int, draws: Draws) -> int:
        return int(self._saved.q[state].argmax())

    def learn(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        terminated: bool,
        truncated: bool,
        draws: Draws,
    ) -> Update:
        return UNTOLD

    @property
    def epsilon(self) -> float | None:
        epsilon = self._saved.figures.get("epsilon")
        return epsilon if isinstance(epsilon, float) else None

    def snapshot(self) -> Snapshot:
        return Snapshot(self._saved.q, self._visits, has_q=self._has_q)

    def explain(self, step: Step) -> Explanation:
        return Explanation(choice_of(step), "This is a finished table.", "It learns nothing.")

    def save(self) -> Saved:
        return self._saved

    def restore(self, saved: Saved) -> None:
        self._saved = saved

    def adapted(self, task: Task, given: Given) -> Self:
        return self
