"""Q-learning: towards the best action of the next state, whatever is then done there.

Sutton and Barto, section 6.5. The update is their `Q += alpha * (target - Q)`, multiplied out so
that a rate of 1 lands exactly on the target, with no rounding to split a tie.
"""

from dataclasses import dataclass

from mazegame.kernel import compilable
from mazegame.learners.learner import Draws, Update
from mazegame.learners.step import Explanation, Step, bootstrapped
from mazegame.learners.tabular import TabularLearner


@dataclass(frozen=True)
class QLearning(TabularLearner):
    name = "q-learning"
    title = "Q-learning"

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
        return alpha, old, target

    def explain(self, step: Step) -> Explanation:
        return bootstrapped(step, self.tuning.gamma, "best next")
