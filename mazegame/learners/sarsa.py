"""SARSA: towards the action that it will really take next. Sutton and Barto, section 6.4."""

from dataclasses import dataclass

from mazegame.kernel import compilable
from mazegame.learners.learner import Draws, Task, Update
from mazegame.learners.on_policy import LooksAhead, NextMove
from mazegame.learners.options import Given
from mazegame.learners.q_table import QTable
from mazegame.learners.step import Explanation, Step, bootstrapped


@dataclass(frozen=True)
class Sarsa(LooksAhead):
    name = "sarsa"
    title = "SARSA"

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
        next_action = self.choose_next(next_state, draws)
        target = reward if terminated else reward + gamma * table.q[next_state, next_action]
        old = table.q[state, action]
        table.set(state, action, (1 - alpha) * old + alpha * target)
        return alpha, old, target

    def explain(self, step: Step) -> Explanation:
        return self.as_chosen(step, bootstrapped(step, self.tuning.gamma, "chosen next"))

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[NextMove]:
        return (NextMove(),)
