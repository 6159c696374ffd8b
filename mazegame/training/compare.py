"""Several settings side by side, over the same seeds, on all cores."""

import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from ctypes import c_byte
from dataclasses import dataclass

from mazegame.errors import MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.options import flag_of
from mazegame.solving.solver import Solution, solve
from mazegame.text import did_you_mean
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.results import CURVE_POINTS, Metric, Result, SeededRun
from mazegame.training.run import TrainingRun
from mazegame.training.settings import Settings, all_options, takes
from mazegame.world.level import Level

LEAST_EPISODES = 500  # with no budget given: this many, and then on until solved
_MOST_WORKERS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


def combinations(
    learners: Sequence[Algorithm], options: Mapping[str, Sequence[float]]
) -> dict[str, Settings]:
    """Every learner with every mix of the values that it takes, by label."""
    for name in options:
        if not any(takes(learner, name) for learner in learners):
            hint = "" if name in all_options() else did_you_mean(name, all_options())
            raise MazeError(f"none of these learners takes {flag_of(name)}{hint}: leave that out")
    found = {}
    for learner in learners:
        used = {name: values for name, values in options.items() if takes(learner, name)}
        for values in itertools.product(*used.values()):
            chosen = dict(zip(used, values, strict=True))
            varied = [f"{flag_of(k)}={v:g}" for k, v in chosen.items() if len(used[k]) > 1]
            found[" ".join([learner.name, *varied])] = Settings(learner, **chosen)
    return found


@dataclass
class Comparison:
    solution: Solution
    contenders: dict[str, Settings]
    seeds: range
    goal: Goal
    within: int
    minutes: float | None = None  # for each run
    switches: Sequence[tuple[int, Level]] = ()
    keeps_every_episode: bool = False
    finished: int = 0
    stop_requested: bool = False

    @property
    def telling_metric(self) -> Metric:
        """Where steps are free and sure, every episode earns the same."""
        if self.switches:
            return Metric.CUMULATIVE
        is_flat = self.solution.level.number("step") == 0 and not self.solution.rules.slippery
        return Metric.MOVES if is_flat else Metric.REWARD

    def run(
        self, jobs: int | None = None, watch: Callable[[], None] = lambda: None
    ) -> list[Result]:
        """Returns no results if it is asked to stop."""
        solved = {self.solution.level: self.solution}
        levels = {label: s.apply_to(self.solution.level) for label, s in self.contenders.items()}
        solved |= {level: solve(level) for level in set(levels.values()) - solved.keys()}
        worker = _Worker(self, {label: solved[level] for label, level in levels.items()})
        for label, settings in self.contenders.items() if self.switches else ():
            Agent(worker.solutions[label], settings, 0).plan_switches(self.switches)  # or refuse
        tasks = list(itertools.product(self.contenders, self.seeds))
        trials: dict[str, list[SeededRun]] = {label: [] for label in self.contenders}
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

    def __call__(self, task: tuple[str, int]) -> SeededRun:
        plan, (label, seed) = self.comparison, task
        agent = Agent(self.solutions[label], plan.contenders[label], seed)
        agent.plan_switches(plan.switches)
        if plan.keeps_every_episode:
            agent.history.keep_every_episode()
        goal = Goal(LEAST_EPISODES) if plan.goal.is_solving else plan.goal
        TrainingRun(agent, goal, plan.minutes).finish()
        if plan.goal.is_solving and (agent.checks.solved_at_step is None or agent.switches):
            left = None if plan.minutes is None else plan.minutes - agent.seconds / 60
            TrainingRun(agent, plan.goal, left).finish()
        history, solved = agent.history, agent.solved
        first_solved = agent.checks.solved_at_step or (agent.steps if solved else None)
        return SeededRun(
            seed,
            agent.steps,
            solved,
            first_solved,
            history.last_100,
            history.first_within(plan.within),
            *history.curve(CURVE_POINTS),
            None if history.every is None else history.every[: history.episodes],
        )


_worker: _Worker


def _start_worker(worker: _Worker, stopped: c_byte) -> None:
    global _worker
    _worker = worker
    sys.stdout = sys.stderr  # whatever a learner prints is no part of the result
    threading.Thread(target=_exit_once_unwanted, args=(stopped,), daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # ctrl+c is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _work(task: tuple[str, int]) -> SeededRun:
    return _worker(task)


def _exit_once_unwanted(stopped: c_byte) -> None:
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive() and not stopped.value:
        parent.join(0.1)
    os._exit(1)


def worker_count(jobs: int | None, tasks: int) -> int:
    most = _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else tasks
    return min(jobs or os.process_cpu_count() or 1, tasks, most)
