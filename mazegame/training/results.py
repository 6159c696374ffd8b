"""What a comparison's runs came to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazegame.arrays import Floats, Ints
from mazegame.training.settings import Settings

CURVE_POINTS = 500

_CONFIDENCE = 1.96  # standard errors, for 95%
_VALUES_PER_SWEEP = 4


class Metric(StrEnum):
    REWARD = "reward"
    MOVES = "moves"
    CUMULATIVE = "cumulative"

    @property
    def label(self) -> str:
        return "cumulative reward" if self is Metric.CUMULATIVE else f"{self} per episode"

    @property
    def axis(self) -> str:
        return "step" if self is Metric.CUMULATIVE else "episode"


class Estimate(NamedTuple):
    """Over the runs that have a figure at all."""

    mean: float | None
    standard_error: float | None
    runs: int

    @classmethod
    def of(cls, figures: Sequence[float | None]) -> Estimate:
        values = [each for each in figures if each is not None]
        error = float(np.std(values, ddof=1) / math.sqrt(len(values))) if len(values) > 1 else None
        return cls(float(np.mean(values)) if values else None, error, len(values))

    @property
    def margin(self) -> float:
        return _CONFIDENCE * (self.standard_error or 0)


class Curve(NamedTuple):
    x: Ints
    mean: Floats
    margin: Floats  # either side, for 95% confidence


class SeededRun(NamedTuple):
    seed: int
    steps: int
    solved: bool
    steps_to_solved: int | None
    late_reward: float | None
    episodes_to_within: int | None
    episodes: Ints  # these three by stretch: the last episode, and the means
    rewards: Floats
    moves: Floats
    every: Floats | None  # if asked for: each episode's reward and moves

    @property
    def finished(self) -> int:
        return int(self.episodes.max(initial=0))

    def series(self, metric: Metric) -> tuple[Ints, Floats]:
        if metric is not Metric.CUMULATIVE:
            return self.episodes, self.rewards if metric is Metric.REWARD else self.moves
        steps, earned = (self._totals(each) for each in (self.moves, self.rewards))
        return np.append(steps.round().astype(int), self.steps), np.append(earned, earned[-1])

    def overall(self, metric: Metric) -> float | None:
        """The mean over all its episodes, or for the cumulative reward the total."""
        total = float(self._totals(self.moves if metric is Metric.MOVES else self.rewards)[-1])
        if metric is Metric.CUMULATIVE:
            return total
        return total / self.finished if self.finished else None

    def _totals(self, means: ArrayLike) -> Floats:
        return np.append(0.0, np.cumsum(np.diff(self.episodes, prepend=0) * means))


@dataclass(frozen=True, repr=False)
class Result:
    label: str
    settings: Settings
    trials: list[SeededRun]

    def __repr__(self) -> str:
        return f"<Result {self.label!r}: {len(self.trials)} runs>"

    def estimate(self, figure: str) -> Estimate:
        return Estimate.of([getattr(trial, figure) for trial in self.trials])

    def overall(self, metric: Metric) -> Estimate:
        return Estimate.of([trial.overall(metric) for trial in self.trials])

    def curve(self, metric: Metric = Metric.REWARD, pooled: int = 1) -> Curve:
        """As far as every run got. Each point may be the mean of several, `pooled`."""
        series = [trial.series(metric) for trial in self.trials]
        x = min((x for x, _ in series), key=lambda x: x.max(initial=0))
        if not len(x):
            return Curve(x, np.zeros(0), np.zeros(0))
        if metric is Metric.CUMULATIVE:
            x = np.unique(np.linspace(0, x[-1], CURVE_POINTS).round().astype(int))
        runs = np.array([np.interp(x, *each) for each in series])
        if pooled > 1:
            firsts = np.arange(0, len(x), pooled)
            sizes = np.diff(firsts, append=len(x))
            x, runs = x[firsts + sizes - 1], np.add.reduceat(runs, firsts, axis=1) / sizes
        error = runs.std(axis=0, ddof=1) / math.sqrt(len(runs)) if len(runs) > 1 else 0 * runs[0]
        return Curve(x, runs.mean(axis=0), _CONFIDENCE * error)


def span_of(curves: Sequence[Curve], metric: Metric) -> tuple[float, float]:
    """A range for drawing, in which the first blind episodes do not flatten the rewards."""
    means = [curve.mean for curve in curves if len(curve.x)] or [np.zeros(1)]
    low = min(np.quantile(each, 0.05 if metric is Metric.REWARD else 0) for each in means)
    high = max(each.max() for each in means)
    return float(low if low < high else low - 1), float(high)


def swept_setting(results: Sequence[Result]) -> str | None:
    """The one with most values, if they are too many to tell apart as curves."""
    values: dict[str, set[float]] = {}
    for result in results:
        for name, value in result.settings.given.items():
            values.setdefault(name, set()).add(value)
    swept = max(values, key=lambda each: len(values[each]), default=None)
    return swept if swept and len(values[swept]) >= _VALUES_PER_SWEEP else None
