"""SARSA: towards the action that it will really take next. Sutton and Barto, section 6.4."""

from dataclasses import dataclass

from mazegame.kernel import compilable
from mazegame.learners.learner import ACTION_DRAW, OWN_DRAW, Draws, Task, Update
from mazegame.learners.on_policy import OnPolicyLearner
from mazegame.learners.options import Given
from mazegame.learners.q_table import QTable
from mazegame.learners.step import Explanation, Step, bootstrapped

_NOWHERE = -1


@dataclass(slots=True)
class NextMove:
    state: int = _NOWHERE
    action: int = 0


@dataclass(frozen=True)
class Sarsa(OnPolicyLearner):
    name = "sarsa"
    title = "SARSA"

    chosen: NextMove

    @compilable
    def act(self, state: int, draws: Draws) -> int:
        if state == self.chosen.state:
            return self.chosen.action
        return self.table.epsilon_greedy(state, self.rates.epsilon, draws[ACTION_DRAW])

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
        next_action = table.epsilon_greedy(next_state, self.rates.epsilon, draws[OWN_DRAW])
        target = reward if terminated else reward + gamma * table.q[next_state, next_action]
        old = table.q[state, action]
        table.set(state, action, (1 - alpha) * old + alpha * target)
        self.chosen.state, self.chosen.action = next_state, next_action
        return alpha, old, target

    @compilable
    def end_episode(self) -> None:
        self.chosen.state = _NOWHERE

    def explain(self, step: Step) -> Explanation:
        explanation = bootstrapped(step, self.tuning.gamma, "chosen next")
        # It may have been the best guess when it was chosen, before the last update.
        return explanation._replace(choice="not its best") if step.explored else explanation

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[NextMove]:
        return (NextMove(),)

    @property
    def own_draws(self) -> int:
        return 1
