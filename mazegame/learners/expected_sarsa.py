"""Expected SARSA: towards the mean of what it may do next. Sutton and Barto, section 6.6."""

from dataclasses import dataclass

from mazegame.kernel import compilable
from mazegame.learners.learner import Draws, Update
from mazegame.learners.on_policy import OnPolicyLearner
from mazegame.learners.step import Explanation, Step, bootstrapped


@dataclass(frozen=True)
class ExpectedSarsa(OnPolicyLearner):
    name = "expected-sarsa"
    title = "Expected SARSA"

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
        q, epsilon = table.q, self.rates.epsilon
        mean_q = (q[next_state, 0] + q[next_state, 1] + q[next_state, 2] + q[next_state, 3]) / 4
        expected_q = (1 - epsilon) * table.max_q[next_state] + epsilon * mean_q
        target = reward if terminated else reward + gamma * expected_q
        old = q[state, action]
        table.set(state, action, (1 - alpha) * old + alpha * target)
        return alpha, old, target

    def explain(self, step: Step) -> Explanation:
        return bootstrapped(step, self.tuning.gamma, "mean next")
