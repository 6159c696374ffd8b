"""Dyna-Q+: Dyna-Q, with a bonus in rehearsal for each move by how long it has gone untried.

Sutton and Barto, section 8.3. So it notices when the world changes.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mazegame.arrays import Ints
from mazegame.kernel import compilable
from mazegame.learners.dyna_q import DynaQ
from mazegame.learners.learner import OWN_DRAW, Draws, Task, Update
from mazegame.learners.model import DRAWS_PER_REHEARSAL
from mazegame.learners.options import Given, Option
from mazegame.learners.q_table import QTable
from mazegame.world.actions import ACTIONS

KAPPA = Option("kappa", "Dyna-Q+'s bonus. Default: 0.001, or 1e-6 where moves slip.", 0, 1000)


@dataclass(slots=True)
class Time:
    steps: int = 0


@dataclass(frozen=True)
class DynaQPlus(DynaQ):
    name = "dyna-q-plus"
    title = "Dyna-Q+"
    options = (*DynaQ.options, KAPPA)

    time: Time
    last_tried: Ints  # by state and action; 0 is never
    kappa: float

    @compilable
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
        table, gamma, alpha = self.table, self.tuning.gamma, self.step_size(state, action)
        target = reward if terminated else reward + gamma * table.max_q[next_state]
        old = table.q[state, action]
        table.set(state, action, (1 - alpha) * old + alpha * target)

        time, last_tried = self.time, self.last_tried
        if not (
            last_tried[state, 0]
            or last_tried[state, 1]
            or last_tried[state, 2]
            or last_tried[state, 3]
        ):
            for each in range(ACTIONS):
                self.tried.add(state, each)
        self.model.remember(state, action, reward, next_state, terminated)
        time.steps += 1
        last_tried[state, action] = time.steps

        for rehearsal in range(self.planning_steps):
            state, action = self.tried.pick(draws[OWN_DRAW + DRAWS_PER_REHEARSAL * rehearsal])
            imagined = gamma * table.max_q[state]  # an untried move stays put, for nothing
            if last_tried[state, action]:
                imagined = self.model.target(state, action, table.max_q, gamma)
            imagined += self.kappa * math.sqrt(time.steps - last_tried[state, action])
            table.set(state, action, (1 - alpha) * table.q[state, action] + alpha * imagined)
            self.rehearsed.show(rehearsal, state)
        return alpha, old, target

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[object, ...]:
        never, kappa = np.zeros(table.q.shape, np.int64), _kappa(task, given)
        return *super().new_memory(table, task, given), Time(), never, kappa

    def adapted(self, task: Task, given: Given) -> Self:
        learner = replace(super().adapted(task, given), kappa=_kappa(task, given))
        is_forgotten = not learner.model.times.any()
        return replace(learner, last_tried=0 * self.last_tried) if is_forgotten else learner


def _kappa(task: Task, given: Given) -> float:
    """Where moves slip, actions differ by little, and a larger bonus hides the best one."""
    return given.get(KAPPA.name, 1e-6 if task.slippery else 0.001)
