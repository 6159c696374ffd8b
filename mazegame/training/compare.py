"""Several settings side by side, over the same seeds, on all cores."""

import itertools
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from ctypes import c_byte
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.errors import MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.options import flag_of
from mazegame.solving.solver import Solution, solve
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.run import TrainingRun
from mazegame.training.settings import Settings, takes

LEAST_EPISODES = 500  # with no budget given: this many, and then on until solved
_CURVE_POINTS = 100
_MOST_WORKERS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


class Estimate(NamedTuple):
    """Over the runs that have a figure at all."""

    mean: float | None
    standard_error: float | None
    runs: int


class Trial(NamedTuple):
    solved: bool
    steps_to_solved: int | None
    late_reward: float | None
    episodes_to_within: int | None
    episodes: Ints
    rewards: Floats


@dataclass(frozen=True)
class Result:
    label: str
    settings: Settings
    trials: list[Trial]

    def estimate(self, figure: str) -> Estimate:
        values = [v for trial in self.trials if (v := getattr(trial, figure)) is not None]
        error = np.std(values, ddof=1) / math.sqrt(len(values)) if len(values) > 1 else None
        mean = float(np.mean(values)) if values else None
        return Estimate(mean, None if error is None else float(error), len(values))

    def curve(self) -> tuple[Ints, Floats]:
        """The mean reward by episode, as far as every run got."""
        episodes = min((trial.episodes for trial in self.trials), key=lambda e: e.max(initial=0))
        if not len(episodes):
            return episodes, np.zeros(0)
        curves = [np.interp(episodes, trial.episodes, trial.rewards) for trial in self.trials]
        return episodes, np.mean(curves, axis=0)


def combinations(
    learners: Sequence[Algorithm], options: Mapping[str, Sequence[float]]
) -> dict[str, Settings]:
    """Every learner with every mix of the values that it takes, by label."""
    for name in options:
        if not any(takes(learner, name) for learner in learners):
            raise MazeError(f"none of these learners takes {flag_of(name)}: leave that out")
    found = {}
    for learner in learners:
        used = {name: values for name, values in options.items() if takes(learner, name)}
        for values in itertools.product(*used.values()):
            chosen = dict(zip(used, values, strict=True))
            varied = [f"{flag_of(k)}={v:g}" for k, v in chosen.items() if len(used[k]) > 1]
            found[" ".join([learner.name, *varied])] = Settings(learner, **chosen)
    return found


def reward_span(results: list[Result]) -> tuple[float, float]:
    """A range for drawing the curves, in which the first blind episodes do not flatten the rest."""
    curves = [rewards for _, rewards in map(Result.curve, results) if len(rewards)] or [np.zeros(1)]
    low = min(np.quantile(rewards, 0.05) for rewards in curves)
    high = max(rewards.max() for rewards in curves)
    return float(low if low < high else low - 1), float(high)


@dataclass
class Comparison:
    solution: Solution
    contenders: dict[str, Settings]
    seeds: range
    goal: Goal
    within: int
    minutes: float | None = None  # for each run
    finished: int = 0
    stop_requested: bool = False

    def run(
        self, jobs: int | None = None, watch: Callable[[], None] = lambda: None
    ) -> list[Result]:
        """Returns no results if it is asked to stop."""
        solved = {self.solution.level: self.solution}
        levels = {label: s.apply_to(self.solution.level) for label, s in self.contenders.items()}
        solved |= {level: solve(level) for level in set(levels.values()) - solved.keys()}
        worker = _Worker(self, {label: solved[level] for label, level in levels.items()})
        tasks = list(itertools.product(self.contenders, self.seeds))
        trials: dict[str, list[Trial]] = {label: [] for label in self.contenders}
        jobs = worker_count(jobs, len(tasks))
        stopped = multiprocessing.RawValue(c_byte, 0)
        with ProcessPoolExecutor(
            jobs, initializer=_start_worker, initargs=(worker, stopped)
        ) as pool:
            try:
                for label, future in [(task[0], pool.submit(_work, task)) for task in tasks]:
                    while not (self.stop_requested or wait([future], 0.1).done):
                        watch()
                    if self.stop_requested:
                        return []
                    trials[label].append(future.result())
                    self.finished += 1
                    watch()
            except BrokenExecutor:
                raise MazeError("a worker was killed, perhaps for memory: lower --jobs") from None
            finally:
                stopped.value = self.finished < len(tasks)
        return [Result(label, self.contenders[label], trials[label]) for label in trials]


@dataclass(frozen=True)
class _Worker:
    comparison: Comparison
    solutions: dict[str, Solution]

    def __call__(self, task: tuple[str, int]) -> Trial:
        plan, (label, seed) = self.comparison, task
        agent = Agent(self.solutions[label], plan.contenders[label], seed)
        goal = Goal(LEAST_EPISODES) if plan.goal.is_solving else plan.goal
        TrainingRun(agent, goal, plan.minutes).finish()
        if plan.goal.is_solving and agent.checks.solved_at_step is None:
            left = None if plan.minutes is None else plan.minutes - agent.seconds / 60
            TrainingRun(agent, plan.goal, left).finish()
        history, solved = agent.history, agent.solved
        first_solved = agent.checks.solved_at_step or (agent.steps if solved else None)
        return Trial(
            solved,
            first_solved,
            history.last_100,
            history.first_within(plan.within),
            *history.curve(_CURVE_POINTS)[:2],
        )


_worker: _Worker


def _start_worker(worker: _Worker, stopped: c_byte) -> None:
    global _worker
    _worker = worker
    sys.stdout = sys.stderr  # whatever a learner prints is no part of the result
    threading.Thread(target=_exit_once_unwanted, args=(stopped,), daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # ctrl+c is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _work(task: tuple[str, int]) -> Trial:
    return _worker(task)


def _exit_once_unwanted(stopped: c_byte) -> None:
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive() and not stopped.value:
        parent.join(0.1)
    os._exit(1)


def worker_count(jobs: int | None, tasks: int) -> int:
    most = _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else tasks
    return min(jobs or _cores(), tasks, most)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
