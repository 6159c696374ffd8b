"""Trains an agent to a goal, minding the clock and saving as it goes."""

import math
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum

from mazegame.engine.agent import Agent, Goal
from mazegame.engine.errors import MazeError, require_between
from mazegame.engine.patience import least_steps_to_solve, patience
from mazegame.engine.settings import MAX_COUNT
from mazegame.storage.agents import claim_new_file, save_agent
from mazegame.storage.files import Claim

_SAVE_EVERY = 3.0
_TRAINING_PER_SAVE = 80  # where a save is slow, train this many times as long between two


class Ending(Enum):
    DONE = "done"
    OUT_OF_TIME = "out of time"
    GAVE_UP = "gave up"
    STOPPED = "stopped"


class SaveClock:
    """Says when the next save is due."""

    def __init__(self, interval: float = _SAVE_EVERY) -> None:
        self._interval = interval
        self._due = time.monotonic() + interval

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def run(self, save: Callable[[], None]) -> None:
        began = time.monotonic()
        try:
            save()
        finally:
            now = time.monotonic()
            self._due = now + max(self._interval, _TRAINING_PER_SAVE * (now - began))


def check_minutes(minutes: float | None) -> None:
    if minutes is not None:
        require_between("minutes", minutes, 0, 10**9)


def timed_advance(agent: Agent, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> int:
    began = time.perf_counter()
    taken = agent.advance(steps, until_episode)
    agent.progress.seconds += time.perf_counter() - began
    return taken


@dataclass
class Session:
    agent: Agent
    goal: Goal
    minutes: float | None = None
    file: Claim | None = None
    pause_every: int = MAX_COUNT  # `watch` is sure to see each multiple of this many episodes
    stop_requested: bool = False
    saves: SaveClock = field(default_factory=SaveClock)
    warn: Callable[[str], object] = warnings.warn
    _saves_are_failing: bool = False

    def __post_init__(self) -> None:
        self.agent.goal = self.goal

    def run(self, watch: Callable[[], None] = lambda: None) -> Ending:
        """Call `watch` about every millisecond."""
        agent, goal = self.agent, self.goal
        deadline = time.monotonic() + 60 * (math.inf if self.minutes is None else self.minutes)
        last_step = MAX_COUNT if goal.steps is None else goal.steps
        last_episode = MAX_COUNT if goal.episodes is None else goal.episodes
        if goal.is_solving and self.minutes is None:
            last_step = agent.steps + patience(agent)
        agent.learner.loop.expect(_least_work(agent, goal))
        ending = Ending.DONE
        while not goal.is_met(agent):
            if self.stop_requested:
                ending = Ending.STOPPED
                break
            if agent.steps >= last_step or time.monotonic() >= deadline:
                ending = Ending.GAVE_UP if agent.steps >= last_step else Ending.OUT_OF_TIME
                break
            pause = (agent.episodes // self.pause_every + 1) * self.pause_every
            timed_advance(agent, last_step - agent.steps, min(pause, last_episode))
            watch()
            if self.file and self.saves.is_due:
                self._save_in_passing()
        self._save_at_the_end()
        return ending

    def save(self) -> None:
        if file := self.file:
            self.saves.run(lambda: save_agent(self.agent, file.path, sole_writer=True))

    def _save_in_passing(self) -> None:
        try:
            self.save()
        except MazeError as error:
            if not self._saves_are_failing:
                self.warn(f"A save failed, so training goes on and will try again. {error}")
            self._saves_are_failing = True
        else:
            self._saves_are_failing = False

    def _save_at_the_end(self) -> None:
        try:
            self.save()
        except MazeError as error:
            try:
                refuge = claim_new_file(self.agent)
                save_agent(self.agent, refuge.path)
            except MazeError:
                raise error from None
            refuge.release()
            raise MazeError(f"{error}. The agent is saved as {refuge.path} instead") from None


def _least_work(agent: Agent, goal: Goal) -> int:
    """Roughly the fewest draws that the goal will take."""
    par, per_step = agent.solution.par, agent.tuning.plan.draws_per_step
    if goal.is_solving:
        return least_steps_to_solve(agent)
    left = [] if goal.steps is None else [goal.steps - agent.steps]
    left += [] if goal.episodes is None else [(goal.episodes - agent.episodes) * par]
    return min(left) * per_step
