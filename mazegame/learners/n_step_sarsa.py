"""n-step SARSA: towards the next n rewards, and then the Q of the action chosen after them.

Sutton and Barto, section 7.2.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.kernel import compilable
from mazegame.learners.learner import UNTOLD, Draws, Task, Update
from mazegame.learners.on_policy import LooksAhead, NextMove
from mazegame.learners.options import Given, Option
from mazegame.learners.q_table import QTable
from mazegame.learners.schedules import Schedule
from mazegame.learners.snapshot import Glow
from mazegame.learners.step import Explanation, Revision, Step, choice_of
from mazegame.text import count

N = Option("n", "Rewards to wait for, in n-step SARSA. Default: 4.", 1, 10_000, int)
_USUAL_N = 4


@dataclass(slots=True)
class Clock:
    now: int = 0  # steps taken in this episode
    due: int = 0  # the earliest of them that has not been learnt from


@dataclass(frozen=True)
class Recent:
    """The last n steps. That of time t is at `t % n`."""

    states: Ints
    actions: Ints
    rewards: Floats

    @classmethod
    def none(cls, given: Given) -> Self:
        n = int(given.get(N.name, _USUAL_N))
        return cls(np.zeros(n, np.int64), np.zeros(n, np.int64), np.zeros(n))


@dataclass(frozen=True)
class NStepSarsa(LooksAhead):
    name = "n-step-sarsa"
    title = "n-step SARSA"
    options = (*LooksAhead.options, N)
    follows_episodes = True
    firm_alpha = 0.2
    slippery_epsilon = Schedule(0.2, 0.9999, 0.0001)

    recent: Recent
    clock: Clock
    latest: Revision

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
        table, recent, clock, n = self.table, self.recent, self.clock, len(self.recent.rewards)
        now = clock.now % n
        recent.states[now], recent.actions[now], recent.rewards[now] = state, action, reward
        clock.now += 1
        next_action = self.choose_next(next_state, draws)
        ahead = 0.0 if terminated else table.q[next_state, next_action]

        # At an episode's end, every step that still waits is due.
        while clock.now - clock.due >= (1 if terminated or truncated else n):
            target = ahead
            for time in range(clock.now - 1, clock.due - 1, -1):
                target = recent.rewards[time % n] + self.tuning.gamma * target
            state, action = recent.states[clock.due % n], recent.actions[clock.due % n]
            alpha, old = self.step_size(state, action), table.q[state, action]
            table.set(state, action, (1 - alpha) * old + alpha * target)
            self.latest.alpha, self.latest.before, self.latest.target = alpha, old, target
            clock.due += 1
        if terminated or truncated:
            clock.now = clock.due = 0
        return UNTOLD

    def explain(self, step: Step) -> Explanation:
        n, waiting = len(self.recent.rewards), self.clock.now
        if 0 < waiting < n:
            told = f"It has {waiting} of the {n} rewards that its first update needs."
            return self.as_chosen(
                step, Explanation(choice_of(step), told, "So nothing changes yet.")
            )
        target = f"{count(n, 'reward')} from {count(n - 1, 'move')} back, then the chosen next Q"
        if not waiting:
            target = "the end: each waiting move gets the rewards after it; the last"
        return self.as_chosen(step, self.latest.explained(step, target))

    def glow(self) -> Glow:
        times, n = np.arange(self.clock.due, self.clock.now), len(self.recent.rewards)
        return Glow(self.recent.states[times % n], np.ones(len(times)))

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[object, ...]:
        return NextMove(), Recent.none(given), Clock(), Revision()

    def adapted(self, task: Task, given: Given) -> Self:
        learner, recent = super().adapted(task, given), Recent.none(given)
        is_same = len(recent.rewards) == len(self.recent.rewards)
        return learner if is_same else replace(learner, recent=recent, clock=Clock())
