"""The textbook's experiments and Berkeley's grids, against what independent programs found."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from benchmarks.measure import mazegame, report
from mazegame import compare
from mazegame.training.results import SeededRun

MOST_ERRORS = 3  # standard errors between our mean and the reference's

_TOLERANCE = 1e-9
_AS_IN_THE_BOOK = {"epsilon": 0.1, "initial_q": 0, "max_steps": 1_000_000}


class Spread(NamedTuple):
    mean: float
    deviation: float
    runs: int

    def __str__(self):
        return f"{self.mean:.1f} ({self.deviation:.1f})"

    def errors_from(self, other):
        error = math.sqrt(sum(each.deviation**2 / each.runs for each in (self, other)))
        return abs(self.mean - other.mean) / error


class Experiment(NamedTuple):
    name: str
    level: str
    settings: Mapping[str, object]
    figure: Callable[[SeededRun], float]
    reference: Spread

    def measure(self, runs, jobs=None):
        settings = {**_AS_IN_THE_BOOK, **self.settings}
        trials = compare(self.level, runs=runs, seed=1, jobs=jobs, **settings)[0].trials
        figures = list(map(self.figure, trials))
        return Spread(float(np.mean(figures)), float(np.std(figures, ddof=1)), runs)


class Exact(NamedTuple):
    arguments: str  # of `solve`
    values: Mapping[tuple[int, int], float]  # by cell
    route: str | None = None

    def is_met_by(self, answer):
        """`answer` is the JSON of `solve`."""
        route = "".join("UDLR"[action] for action in answer["actions"])
        return self.route in (None, route) and all(
            abs(answer["values"][row][col] - value) < _TOLERANCE
            for (row, col), value in self.values.items()
        )


def episodes_finished(trial):
    return trial.finished


def early_moves(trial):
    return trial.every[1:10, 1].mean()


def _windy():
    settings = {"learner": "sarsa", "alpha": 0.5, "steps": 8000}
    name = "windy, episodes: sarsa"
    return Experiment(name, "windy-gridworld", settings, episodes_finished, Spread(160, 10, 300))


def _early(learner, mean, deviation, **own):
    settings = {"learner": learner, "alpha": 0.1, "episodes": 10, **own}
    name = f"dyna, moves in 2-10: {learner}"
    return Experiment(name, "dyna-maze", settings, early_moves, Spread(mean, deviation, 300))


def _changing(level, switch, steps, learner, mean, deviation):
    settings = {"learner": learner, "alpha": 1, "planning_steps": 50}
    settings |= {"switch": switch, "steps": steps}
    name = f"{level}, episodes: {learner}"
    return Experiment(name, level, settings, episodes_finished, Spread(mean, deviation, 100))


_SHORTCUT = "shortcut-maze", "3000:shortcut-opened", 6000
_BLOCKING = "blocking-maze", "1000:shortcut-maze", 3000

EXPERIMENTS = (
    _windy(),
    _early("sarsa", 304, 102),
    _early("n-step-sarsa", 111, 86, n=8),
    _early("sarsa-lambda", 22.0, 3.7, lambda_=0.9),
    _changing(*_SHORTCUT, "dyna-q", 283, 31),
    _changing(*_SHORTCUT, "dyna-q-plus", 364, 8),
    _changing(*_BLOCKING, "dyna-q", 75, 35),
    _changing(*_BLOCKING, "dyna-q-plus", 162, 6),
)

EXACT = (
    Exact("four-by-four --evaluate random", {(0, 0): 0, (0, 1): -14, (0, 2): -20, (0, 3): -22}),
    Exact(
        "four-by-four --evaluate random --iterations 3",
        {(0, 0): 0, (0, 1): -2.4375, (0, 2): -2.9375, (0, 3): -3},
    ),
    Exact("windy-gridworld --values", {(3, 0): -15}, "RRRRRRRRRDDDDLL"),
    Exact("discount-grid --values --slip 0", {(3, 0): 6.561}, "RRRRU"),
    Exact("discount-grid --values --slip 0 --gamma 0.3", {(3, 0): 0.09}, "RRU"),
    # These two by hand: one move to the near exit, or five sure ones to the far one.
    Exact("bridge-grid --values", {(1, 1): 0.8 * 1 - 0.2 * 100}),
    Exact("bridge-grid --values --slip 0", {(1, 1): 10 * 0.9**4}, "RRRRR"),
)


def main():
    for exact in EXACT:
        answer = mazegame("solve", *exact.arguments.split(), "--json").json
        found = ", ".join(f"{answer['values'][row][col]:g}" for row, col in exact.values)
        report(f"{exact.arguments}: matches", exact.is_met_by(answer), found, at_least=1)
    for experiment in EXPERIMENTS:
        reference = experiment.reference
        found = experiment.measure(reference.runs)
        errors, detail = found.errors_from(reference), f"{found} against {reference}"
        report(f"{experiment.name}: errors off", errors, detail, at_most=MOST_ERRORS)
