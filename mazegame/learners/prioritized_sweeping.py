"""Prioritized sweeping: it rehearses backwards from the states whose values have changed most.

Sutton and Barto, section 8.4, with a queue of states as in Moore and Atkeson's paper.
"""

from dataclasses import dataclass, replace
from typing import Self

from mazegame.arrays import Ints
from mazegame.kernel import compilable
from mazegame.learners.learner import Draws, Task, Update
from mazegame.learners.model import (
    DRAWS_PER_REHEARSAL,
    PLANNING_STEPS,
    Model,
    Rehearsed,
    planning_steps,
)
from mazegame.learners.no_u_turns import NoUTurnBackup
from mazegame.learners.options import Given
from mazegame.learners.priority_queue import PriorityQueue
from mazegame.learners.q_table import QTable
from mazegame.learners.schedules import Schedule
from mazegame.learners.snapshot import Snapshot
from mazegame.learners.step import Explanation, Step, bootstrapped, explained
from mazegame.learners.tabular import TabularLearner

LARGE = 20_000  # states; above this, where nothing slips, it leaves out U-turns
# Most rehearsals there only push back the edge of the unknown.
_DEFAULTS_IF_LARGE = {PLANNING_STEPS.name: 3}


@dataclass(frozen=True)
class FullBackup:
    model: Model

    @compilable
    def apply(
        self, table: QTable, state: int, action: int, alpha: float, gamma: float
    ) -> tuple[Update, float]:
        """Returns the update, and how much it matters to the moves that lead here."""
        old, old_value = table.q[state, action], table.max_q[state]
        target = self.model.target(state, action, table.max_q, gamma)
        table.set(state, action, (1 - alpha) * old + alpha * target)
        return (alpha, old, target), abs(table.max_q[state] - old_value)

    def snapshot(self, table: QTable, visits: Ints, gamma: float) -> Snapshot:
        return Snapshot(table.q, visits)

    def explain(self, step: Step, gamma: float) -> Explanation:
        if self.model.allows_for_slips:
            return explained(step, "the average over what this move has led to so far")
        return bootstrapped(step, gamma, "model's next")


Backup = FullBackup | NoUTurnBackup


@dataclass(frozen=True)
class PrioritizedSweeping(TabularLearner):
    name = "prioritized-sweeping"
    title = "Sweeping"
    options = (*TabularLearner.options, PLANNING_STEPS)
    averages_slips = True

    backup: Backup
    queue: PriorityQueue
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
        backup, model, queue = self.backup, self.backup.model, self.queue
        model.remember(state, action, reward, next_state, terminated)
        update, change = backup.apply(table, state, action, alpha, gamma)
        queue.push(state, change)

        for rehearsal in range(self.planning_steps):
            if not queue.size[0]:
                break
            state = queue.pop()
            self.rehearsed.show(rehearsal, state)
            link = model.first_into[state]
            while link:  # over every move that has led there
                state, action, link = model.follow(link)
                _update, change = backup.apply(table, state, action, alpha, gamma)
                queue.push(state, change)
        return update

    def explain(self, step: Step) -> Explanation:
        return self.backup.explain(step, self.tuning.gamma)

    def snapshot(self) -> Snapshot:
        snapshot = self.backup.snapshot(self.table, self.visits, self.tuning.gamma)
        snapshot.glow = self.rehearsed.glow
        return snapshot

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[object, ...]:
        backup = _backup_for(task, Model.empty(table, task.slippery))
        return backup, PriorityQueue.empty(task.states), Rehearsed(), _planning_steps(task, given)

    @classmethod
    def usual_epsilon(cls, task: Task) -> Schedule:
        usual = super().usual_epsilon(task)
        return Schedule(usual.minimum) if _is_large(task) else usual

    def adapted(self, task: Task, given: Given) -> Self:
        learner = replace(super().adapted(task, given), planning_steps=_planning_steps(task, given))
        if task.slippery == self.backup.model.allows_for_slips:
            return learner
        table = QTable.of(self.snapshot().q())  # the other backup may take over
        backup = _backup_for(task, self.backup.model.carried_into(table, task.slippery))
        return replace(learner, table=table, backup=backup)

    @property
    def own_draws(self) -> int:
        """It reads none, but they are the measure of a slice's work."""
        return DRAWS_PER_REHEARSAL * self.planning_steps


def _is_large(task: Task) -> bool:
    return task.states > LARGE and not task.slippery


def _planning_steps(task: Task, given: Given) -> int:
    return planning_steps({**_DEFAULTS_IF_LARGE, **given} if _is_large(task) else given)


def _backup_for(task: Task, model: Model) -> Backup:
    return NoUTurnBackup(model) if _is_large(task) else FullBackup(model)
