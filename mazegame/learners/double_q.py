"""Double Q-learning: one of two tables picks the next action, and the other values it.

Sutton and Barto, section 6.7. It acts on their mean, which is its `table`.
"""

from dataclasses import dataclass

from mazegame.kernel import compilable
from mazegame.learners.learner import OWN_DRAW, Draws, Task, Update
from mazegame.learners.options import Given
from mazegame.learners.q_table import QTable
from mazegame.learners.schedules import Schedule
from mazegame.learners.step import Explanation, Step, bootstrapped
from mazegame.learners.tabular import TabularLearner

_TIE_DRAW, _COIN_DRAW = OWN_DRAW, OWN_DRAW + 1


@dataclass(frozen=True)
class DoubleQ(TabularLearner):
    name = "double-q"
    title = "Double Q"
    firm_alpha = 0.1  # at 1, a single bad pick by one twin buries a good move in the other
    firm_epsilon = slippery_epsilon = Schedule(0.3)

    first: QTable
    second: QTable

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
        gamma, alpha = self.tuning.gamma, self.step_size(state, action)
        heads = draws[_COIN_DRAW] % 2
        table = self.first if heads else self.second
        twin = self.second if heads else self.first
        next_action = table.epsilon_greedy(next_state, 0.0, draws[_TIE_DRAW])
        target = reward if terminated else reward + gamma * twin.q[next_state, next_action]
        old = table.q[state, action]
        new = (1 - alpha) * old + alpha * target
        table.set(state, action, new)
        self.table.set(state, action, (new + twin.q[state, action]) / 2)
        return alpha, old, target

    def explain(self, step: Step) -> Explanation:
        return bootstrapped(step, self.tuning.gamma, "twin's next")

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[QTable, QTable]:
        return QTable.of(table.q), QTable.of(table.q)

    @property
    def own_draws(self) -> int:
        return 2
