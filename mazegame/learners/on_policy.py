"""The defaults of the learners whose values allow for their own random moves."""

from dataclasses import dataclass

from mazegame.learners.learner import Task
from mazegame.learners.options import Given
from mazegame.learners.schedules import Schedule
from mazegame.learners.tabular import TabularLearner


@dataclass(frozen=True)
class OnPolicyLearner(TabularLearner):
    # A random move lowers their values below the truth, and they never go back to look.
    firm_epsilon = Schedule(0.0)
    slippery_epsilon = Schedule(0.2, 0.995, 0.0001)

    def likely_fault(self, task: Task, given: Given) -> str | None:
        if self.epsilon > self.slippery_epsilon.minimum:
            return "SARSA learns the route that is safest while it explores: lower --epsilon"
        return super().likely_fault(task, given)
