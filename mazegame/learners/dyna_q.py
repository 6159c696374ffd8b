"""Dyna-Q: Q-learning, and then rehearsals of moves that it has tried, picked at random.

Sutton and Barto, section 8.2.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mazegame.arrays import Ints
from mazegame.kernel import compilable
from mazegame.learners.learner import OWN_DRAW, Draws, Task, Update
from mazegame.learners.model import (
    DRAWS_PER_REHEARSAL,
    PLANNING_STEPS,
    Model,
    Rehearsed,
    planning_steps,
)
from mazegame.learners.options import Given
from mazegame.learners.q_table import QTable
from mazegame.learners.snapshot import Glow
from mazegame.learners.step import Explanation, Step, bootstrapped
from mazegame.learners.tabular import TabularLearner
from mazegame.world.actions import ACTIONS, DRAW_BITS


@dataclass(frozen=True)
class TriedMoves:
    moves: Ints  # as the model numbers them, in the order that they were first tried
    count: Ints  # one number

    @classmethod
    def none(cls, table: QTable) -> Self:
        return cls(np.zeros(table.q.size, np.uint32), np.zeros(1, np.int64))

    @compilable
    def add(self, state: int, action: int) -> None:
        self.moves[self.count[0]] = ACTIONS * state + action
        self.count[0] += 1

    @compilable
    def pick(self, draw: int) -> tuple[int, int]:
        move = self.moves[draw * self.count[0] >> DRAW_BITS]
        return move // ACTIONS, move % ACTIONS


@dataclass(frozen=True)
class DynaQ(TabularLearner):
    name = "dyna-q"
    title = "Dyna-Q"
    options = (*TabularLearner.options, PLANNING_STEPS)

    model: Model
    tried: TriedMoves
    rehearsed: Rehearsed
    planning_steps: int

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

        if self.model.remember(state, action, reward, next_state, terminated):
            self.tried.add(state, action)

        for rehearsal in range(self.planning_steps):
            state, action = self.tried.pick(draws[OWN_DRAW + DRAWS_PER_REHEARSAL * rehearsal])
            imagined = self.model.target(state, action, table.max_q, gamma)
            table.set(state, action, (1 - alpha) * table.q[state, action] + alpha * imagined)
            self.rehearsed.show(rehearsal, state)
        return alpha, old, target

    def explain(self, step: Step) -> Explanation:
        return bootstrapped(step, self.tuning.gamma, "best next")

    def glow(self) -> Glow:
        return self.rehearsed.glow()

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[object, ...]:
        model = Model.empty(table, task.slippery)
        return model, TriedMoves.none(table), Rehearsed(), planning_steps(given)

    def adapted(self, task: Task, given: Given) -> Self:
        model = self.model.carried_into(self.table, task.slippery)
        return replace(
            super().adapted(task, given),
            model=model,
            tried=self.tried if model.times.any() else TriedMoves.none(self.table),
            planning_steps=planning_steps(given),
        )

    @property
    def own_draws(self) -> int:
        return DRAWS_PER_REHEARSAL * self.planning_steps
