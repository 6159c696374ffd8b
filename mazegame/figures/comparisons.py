"""A comparison's figure: curves with their bands, or a sweep against its number."""

import re
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from mazegame.figures.axes import count_logarithmically
from mazegame.figures.fonts import fonts_for
from mazegame.figures.notebook_figure import Figure
from mazegame.learners.options import flag_of
from mazegame.training.results import Metric, Result, span_of, swept_setting

_STYLES = "-", "--", ":", "-."
_WIDE = 20  # a ratio of the ends of an axis, from which it is logarithmic
_MOST_POINTS, _SMOOTH_POINTS = 200, 50  # a longer curve is a blur, and is pooled to the second


def of_comparison(
    title: str, results: Sequence[Result], metric: Metric, switches: Sequence[int] = ()
) -> Figure:
    figure = Figure((10, 5.6), layout="constrained")
    axes = figure.subplots()
    if setting := swept_setting(results):
        _sweep(axes, results, metric, setting)
    else:
        _curves(axes, results, metric)
    title = f"{title}: mean of {len(results[0].trials)} runs, with 95% confidence"
    axes.set_title(title, parse_math=False, fontfamily=fonts_for(title))
    axes.grid(alpha=0.3)
    labels = [str(line.get_label()) for line in axes.lines]  # or one that starts with _ is dropped
    for text in figure.legend(axes.lines, labels, loc="outside lower center", ncols=2).get_texts():
        text.set_parse_math(False)
    if metric is Metric.CUMULATIVE and not setting:
        _mark_switches(axes, switches)
    return figure


def _curves(axes: Axes, results: Sequence[Result], metric: Metric) -> None:
    points = min(len(result.curve(metric).x) for result in results)
    is_blur = points > _MOST_POINTS and metric is not Metric.CUMULATIVE
    pooled = points // _SMOOTH_POINTS if is_blur else 1
    curves = [result.curve(metric, pooled) for result in results]
    for place, (result, (x, mean, margin)) in enumerate(zip(results, curves, strict=True)):
        _band(axes, x.tolist(), mean.tolist(), margin.tolist(), result.label, _STYLES[place % 4])
    axes.set(xlabel=metric.axis, ylabel=metric.label + (", smoothed" if is_blur else ""))
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    low, high = span_of(curves, metric)
    if metric is Metric.MOVES and high > _WIDE * low > 0:
        axes.set(yscale="log", ylim=(low / 1.3, high * 1.3))
        count_logarithmically(axes)
    else:
        room = (high - low) / (6 if metric is Metric.REWARD else 20)  # for the bands
        axes.set_ylim(low - room, high + room)


def _mark_switches(axes: Axes, steps: Sequence[int]) -> None:
    for step in steps:
        if step < axes.get_xlim()[1]:
            axes.axvline(step, color="0.4", linewidth=0.8)
            axes.text(step, 0.02, " switch", color="0.4", transform=axes.get_xaxis_transform())


def _sweep(axes: Axes, results: Sequence[Result], metric: Metric, setting: str) -> None:
    lines: dict[str, list[tuple[float, float, float]]] = {}
    values = sorted({r.settings.given[setting] for r in results if setting in r.settings.given})
    for result in results:
        label = re.sub(rf" {flag_of(setting)}=\S+", "", result.label)
        value, estimate = result.settings.given.get(setting), result.overall(metric)
        for x in values if value is None else [value]:  # a learner without it is a level line
            lines.setdefault(label, []).append(
                (x, np.nan if estimate.mean is None else estimate.mean, estimate.margin)
            )
    for place, (label, points) in enumerate(lines.items()):
        xs, means, margins = zip(*sorted(points), strict=True)
        _band(axes, xs, means, margins, label, f"o{_STYLES[place % 4]}")
    overall = "" if metric is Metric.CUMULATIVE else ", over the whole run"
    axes.set(xlabel=flag_of(setting), ylabel=metric.label + overall)
    if values[-1] >= _WIDE * values[0] > 0:
        axes.set_xscale("log")
        axes.minorticks_off()
        axes.set_xticks(values, [f"{value:g}" for value in values])


def _band(
    axes: Axes,
    x: Sequence[float],
    mean: Sequence[float],
    margin: Sequence[float],
    label: str,
    style: str,
) -> None:
    (line,) = axes.plot(x, mean, style, label=label, linewidth=1.4)
    low, high = np.subtract(mean, margin), np.add(mean, margin)
    axes.fill_between(x, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
