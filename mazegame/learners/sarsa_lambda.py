"""SARSA(lambda): each error is shared among recent moves, by their fading traces.

Sutton and Barto, section 12.7, with replacing traces. Only the live ones are kept, in a list.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.kernel import compilable
from mazegame.learners.learner import Draws, Task, Update
from mazegame.learners.on_policy import LooksAhead, NextMove
from mazegame.learners.options import Given, Option
from mazegame.learners.q_table import QTable
from mazegame.learners.schedules import Schedule
from mazegame.learners.snapshot import Glow
from mazegame.learners.step import Explanation, Step, bootstrapped
from mazegame.text import number
from mazegame.world.actions import ACTIONS

LAMBDA = Option("lambda", "How slowly a trace fades, in SARSA(lambda). Default: 0.8.")
_USUAL_LAMBDA = 0.8
_FADED = 1e-20  # so low, because where Q is 0 the faintest trace still breaks a tie


@dataclass(frozen=True)
class Traces:
    moves: Ints  # as a flat table numbers them
    strengths: Floats
    live: Ints  # one number: how many

    @classmethod
    def none(cls, table: QTable) -> Self:
        return cls(np.zeros(table.q.size, np.uint32), np.zeros(table.q.size), np.zeros(1, np.int64))

    @compilable
    def renew(self, state: int, action: int) -> None:
        move, place = ACTIONS * state + action, 0
        while place < self.live[0] and self.moves[place] != move:
            place += 1
        self.moves[place], self.strengths[place] = move, 1.0
        self.live[0] = max(self.live[0], place + 1)

    @compilable
    def fade(self, share_kept: float) -> None:
        kept = 0
        for place in range(self.live[0]):
            self.moves[kept], self.strengths[kept] = (
                self.moves[place],
                self.strengths[place] * share_kept,
            )
            kept += self.strengths[kept] > _FADED
        self.live[0] = kept


@dataclass(frozen=True)
class SarsaLambda(LooksAhead):
    name = "sarsa-lambda"
    title = "SARSA(lambda)"
    options = (*LooksAhead.options, LAMBDA)
    follows_episodes = True
    firm_alpha = 0.2
    slippery_epsilon = Schedule(0.2, 0.9999, 0.0001)

    traces: Traces
    trace_decay: float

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
        table, traces, gamma = self.table, self.traces, self.tuning.gamma
        next_action = self.choose_next(next_state, draws)
        target = reward if terminated else reward + gamma * table.q[next_state, next_action]
        alpha, old = self.step_size(state, action), table.q[state, action]
        error = target - old

        traces.renew(state, action)
        for place in range(traces.live[0]):
            state, action = traces.moves[place] // ACTIONS, traces.moves[place] % ACTIONS
            change = self.step_size(state, action) * error * traces.strengths[place]
            table.set(state, action, table.q[state, action] + change)
        traces.fade(0.0 if terminated or truncated else gamma * self.trace_decay)
        return alpha, old, target

    def explain(self, step: Step) -> Explanation:
        error, rate = number(step.target - step.before), number(step.alpha, 3)
        shared = f"Each recent move's Q gains rate × error × trace = {rate} × {error} × its trace"
        explanation = bootstrapped(step, self.tuning.gamma, "chosen next")
        return self.as_chosen(step, explanation._replace(update=shared))

    def glow(self) -> Glow:
        live = slice(int(self.traces.live[0]))
        return Glow(self.traces.moves[live] // ACTIONS, self.traces.strengths[live])

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[object, ...]:
        return NextMove(), Traces.none(table), given.get(LAMBDA.name, _USUAL_LAMBDA)

    def adapted(self, task: Task, given: Given) -> Self:
        decay = given.get(LAMBDA.name, _USUAL_LAMBDA)
        return replace(super().adapted(task, given), trace_decay=decay)
