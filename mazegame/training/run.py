"""Trains an agent to a goal, minding the clock."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from mazegame.errors import MAX_COUNT, require_between
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.patience import least_steps_to_solve, patience

_MOST_MINUTES = 10**9


class Ending(Enum):
    DONE = auto()
    OUT_OF_TIME = auto()
    GAVE_UP = auto()
    STOPPED = auto()


def check_minutes(minutes: float | None) -> None:
    if minutes is not None:
        require_between("minutes", minutes, 0, _MOST_MINUTES)


def timed_advance(agent: Agent, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> int:
    began = time.perf_counter()
    taken = agent.advance(steps, until_episode)
    agent.seconds += time.perf_counter() - began
    return taken


@dataclass
class TrainingRun:
    agent: Agent
    goal: Goal
    minutes: float | None = None
    pause_every: int = MAX_COUNT  # `watch` is sure to see each multiple of this many episodes
    stop_requested: bool = False

    def __post_init__(self) -> None:
        self.agent.goal = self.goal

    def finish(self, watch: Callable[[], None] = lambda: None) -> Ending:
        """Calls `watch` after each slice, which is about every millisecond."""
        agent, goal = self.agent, self.goal
        deadline = time.monotonic() + 60 * (math.inf if self.minutes is None else self.minutes)
        last_step = MAX_COUNT if goal.steps is None else goal.steps
        last_episode = MAX_COUNT if goal.episodes is None else goal.episodes
        if goal.is_solving and self.minutes is None:
            last_step = max([agent.steps, *(step for step, _ in agent.switches)]) + patience(agent)
        agent.trainer.slicer.expect(self._least_steps())
        while not agent.has_met(goal):
            if self.stop_requested:
                return Ending.STOPPED
            if agent.steps >= last_step:
                return Ending.GAVE_UP
            if time.monotonic() >= deadline:
                return Ending.OUT_OF_TIME
            pause = (agent.episodes // self.pause_every + 1) * self.pause_every
            timed_advance(agent, last_step - agent.steps, min(pause, last_episode))
            watch()
        return Ending.DONE

    def _least_steps(self) -> int:
        agent, goal = self.agent, self.goal
        left = []
        if goal.steps is not None:
            left.append(goal.steps - agent.steps)
        if goal.episodes is not None:
            left.append((goal.episodes - agent.episodes) * agent.solution.par)
        return min(left, default=least_steps_to_solve(agent))
