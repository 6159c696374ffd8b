"""What the learners share whose values allow for their own random moves."""

from dataclasses import dataclass

from mazegame.kernel import compilable
from mazegame.learners.learner import ACTION_DRAW, OWN_DRAW, Draws, Task
from mazegame.learners.options import Given
from mazegame.learners.schedules import Schedule
from mazegame.learners.step import Explanation, Step
from mazegame.learners.tabular import TabularLearner

_NOWHERE = -1


@dataclass(frozen=True)
class OnPolicyLearner(TabularLearner):
    # A random move lowers their values below the truth, and they never go back to look.
    firm_epsilon = Schedule(0.0)
    slippery_epsilon = Schedule(0.2, 0.995, 0.0001)

    def likely_fault(self, task: Task, given: Given) -> str | None:
        if self.epsilon > self.slippery_epsilon.minimum:
            return (
                f"{self.title} learns the route that is safest while it explores: lower --epsilon"
            )
        return super().likely_fault(task, given)


@dataclass(slots=True)
class NextMove:
    state: int = _NOWHERE
    action: int = 0


@dataclass(frozen=True)
class LooksAhead(OnPolicyLearner):
    """It chooses its next action before it learns, and then takes that action."""

    chosen: NextMove

    @compilable
    def act(self, state: int, draws: Draws) -> int:
        if state == self.chosen.state:
            return self.chosen.action
        return self.table.epsilon_greedy(state, self.rates.epsilon, draws[ACTION_DRAW])

    @compilable
    def choose_next(self, state: int, draws: Draws) -> int:
        action = self.table.epsilon_greedy(state, self.rates.epsilon, draws[OWN_DRAW])
        self.chosen.state, self.chosen.action = state, action
        return action

    @compilable
    def end_episode(self) -> None:
        self.chosen.state = _NOWHERE

    def as_chosen(self, step: Step, explanation: Explanation) -> Explanation:
        """It may have been the best guess when it was chosen, before the last update."""
        return explanation._replace(choice="not its best") if step.explored else explanation

    @property
    def own_draws(self) -> int:
        return 1
