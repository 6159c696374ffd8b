"""`mazegame.compare`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from mazegame.errors import MazeError, require_count
from mazegame.figures.files import check_plot_file, save_figure
from mazegame.learners.naming import DEFAULT_LEARNER, learner_named
from mazegame.setting_up import LevelLike, Switches, levels_by_step, solve, with_preset
from mazegame.storage.exports import write_episodes
from mazegame.storage.files import refuse_to_replace
from mazegame.training.compare import Comparison, combinations
from mazegame.training.goal import Goal
from mazegame.training.results import Metric, Result
from mazegame.training.run import check_minutes
from mazegame.training.trainer import new_seed
lazy from mazegame.figures.comparisons import of_comparison

Learners = str | type | Sequence[str | type]
Values = float | Sequence[float] | None


@dataclass(frozen=True, repr=False)
class Compared:
    """Index it by a label, or by number, for that `Result`."""

    title: str
    results: list[Result]
    metric: Metric
    switch_steps: Sequence[int] = ()

    @classmethod
    def of(cls, plan: Comparison, results: list[Result], metric: Metric) -> Self:
        return cls(plan.solution.level.title, results, metric, [step for step, _ in plan.switches])

    def __getitem__(self, which: int | str) -> Result:
        by_label = {result.label: result for result in self.results}
        return by_label[which] if isinstance(which, str) else self.results[which]

    def __len__(self) -> int:
        return len(self.results)

    def __repr__(self) -> str:
        return f"<Comparison on {self.title!r}: {', '.join(each.label for each in self.results)}>"

    def plot(self, path: str | os.PathLike[str] | None = None, *, force: bool = False) -> object:
        """Returns a Matplotlib figure."""
        file = None if path is None else Path(path)
        check_plot_file(file, force)
        figure = of_comparison(self.title, self.results, self.metric, self.switch_steps)
        return save_figure(figure, file)

    def to_csv(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        refuse_to_replace(Path(path), force)
        write_episodes(self.results, Path(path))


def compare(
    level: LevelLike,
    *,
    learner: Learners = (),
    runs: int = 20,
    seed: int | None = None,
    episodes: int | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    preset: str | None = None,
    switch: Switches = (),
    within: int | None = None,
    metric: str | None = None,
    jobs: int | None = None,
    **settings: Values,
) -> Compared:
    """As the command does. `learner` and each setting may be a list of those to compare."""
    if metric not in (None, *Metric):
        raise MazeError(f"unknown metric '{metric}': choose from {', '.join(Metric)}")
    require_count("jobs", 1 if jobs is None else jobs, 1)
    check_minutes(minutes)
    plan = planned(level, learner, settings, preset, Goal(episodes, steps), runs, seed, switch)
    plan.within, plan.minutes, plan.keeps_every_episode = within or plan.within, minutes, True
    chosen = Metric(metric) if metric else plan.telling_metric
    return Compared.of(plan, plan.run(jobs), chosen)


def planned(
    level: LevelLike,
    learners: Learners,
    settings: Mapping[str, Values],
    preset: str | None,
    goal: Goal,
    runs: int,
    seed: int | None,
    switches: Switches,
) -> Comparison:
    require_count("runs", runs, 1, 100_000)
    classic, goal = with_preset(preset, {}, goal)
    listed = {
        name.rstrip("_"): np.ravel(each).tolist()
        for name, each in settings.items()
        if each is not None
    }
    values = {name: [each] for name, each in classic.items()} | {
        k: v for k, v in listed.items() if v
    }
    names = [learners] if isinstance(learners, str | type) else learners or [DEFAULT_LEARNER]
    contenders = combinations(list(map(learner_named, names)), values)
    solution, first = solve(level), new_seed() if seed is None else seed
    seeds, within = range(first, first + runs), solution.par * 3 // 2
    return Comparison(solution, contenders, seeds, goal, within, None, levels_by_step(switches))
