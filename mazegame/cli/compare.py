import itertools
from pathlib import Path

import click
import numpy as np

from mazegame.cli import options, progress
from mazegame.cli.drawing import CURVE_COLUMNS, draw_curve
from mazegame.cli.output import only_results, say, say_json, table, tell
from mazegame.cli.progress import busy
from mazegame.comparing import Compared, planned
from mazegame.figures.files import check_plot_file
from mazegame.learners.options import flag_of
from mazegame.signals import on_stop_signals
from mazegame.storage.exports import write_episodes
from mazegame.storage.files import check_output
from mazegame.text import count, number, printable
from mazegame.training.goal import Goal
from mazegame.training.results import Estimate, Metric, Result, span_of, swept_setting
from mazegame.training.run import check_minutes
from mazegame.training.settings import takes

_FIGURES = {
    "share_solved": "solved",
    "steps_to_solved": "steps_to_solved",
    "late_reward": "late_reward",
    "episodes_to_within": "episodes_to_within",
    "episodes_finished": "finished",
}


@click.command("compare")
@click.argument("level")
@options.training(repeatable=True)
@click.option(
    "--runs",
    type=click.IntRange(1, 100_000),
    metavar="N",
    default=20,
    help="Seeds for each. Default: 20.",
)
@click.option(
    "--within",
    type=click.IntRange(1),
    metavar="N",
    help="Count episodes until one gets out in N moves. Default: 1.5 times par.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. Default: one a core."
)
@click.option("-o", "--plot", type=options.FILE, help="Also draw the curves in this .png or .svg.")
@click.option(
    "--metric",
    type=click.Choice([str(each) for each in Metric]),
    help="What the curves show. Default: a telling one.",
)
@click.option("--csv", type=options.FILE, help="Also write every episode here.")
@options.force
@options.as_json
def command(
    level: str,
    episodes: int | None,
    steps: int | None,
    minutes: float | None,
    seed: int | None,
    preset: str | None,
    learner: tuple[str, ...],
    switch: tuple[str, ...],
    metric: str | None,
    csv: Path | None,
    runs: int,
    within: int | None,
    jobs: int | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
    **settings: tuple[float, ...],
) -> int:
    """Set learners or settings side by side, over many seeds.

    Repeat --learner, or any setting, to compare its values. With no --episodes or --steps, a run
    has 500 episodes, and goes on from there until it is solved or `train` would give up.
    """
    if plot:
        check_plot_file(plot, force)
    if csv:
        check_output(csv, force)
    check_minutes(minutes)
    with busy("Solving"), only_results(as_json):
        plan = planned(level, learner, settings, preset, Goal(episodes, steps), runs, seed, switch)
    plan.within, plan.minutes, plan.keeps_every_episode = within or plan.within, minutes, bool(csv)
    solution, contenders = plan.solution, plan.contenders
    chosen = Metric(metric) if metric else plan.telling_metric
    learners = dict.fromkeys(each.learner for each in contenders.values())
    for each, name in itertools.product(learners, settings):
        if settings[name] and not takes(each, name):
            tell(f"{printable(each.name)} takes no --{flag_of(name)}, so it runs without.")
    signals: list[int] = []

    def stop(number: int) -> None:
        signals.append(number)
        plan.stop_requested = True

    on_stop_signals(stop)
    total = runs * len(contenders)
    with progress.showing(
        lambda _: f"{progress.bar(plan.finished / total)} of {total} runs"
    ) as tick:
        results = plan.run(jobs, tick)
    if signals:
        return 128 + signals[0]
    if csv:
        write_episodes(results, csv)
    if as_json:
        say_json(
            {
                "level": solution.level.title,
                "seed": plan.seeds[0],
                "runs": runs,
                "within": plan.within,
                "metric": chosen,
                "results": [_as_json(result, chosen) for result in results],
            }
        )
    else:
        say(f"{solution.level.title}: {count(runs, 'run')} each, from seed {plan.seeds[0]}\n")
        _print(results, plan.within, chosen)
    if plot:
        Compared.of(plan, results, chosen).plot(plot, force=True)
    return 0


def _as_json(result: Result, metric: Metric) -> dict[str, object]:
    by_episode, cumulative = result.curve(), result.curve(Metric.CUMULATIVE)
    curve = {
        "episode": by_episode.x,
        "reward": by_episode.mean,
        "moves": result.curve(Metric.MOVES).mean,
    }
    curve |= {"step": cumulative.x, "cumulative": cumulative.mean}
    return {
        "label": result.label,
        "learner": result.settings.learner.name,
        "settings": result.settings.given,
        **{name: result.estimate(figure)._asdict() for name, figure in _FIGURES.items()},
        "overall": result.overall(metric)._asdict(),
        "curve": {name: values.tolist() for name, values in curve.items()},
    }


def _print(results: list[Result], within: int, metric: Metric) -> None:
    rows = [["", "solved", "steps to solved", "late reward", f"episodes to {within} moves"]]
    for result in results:
        share, *others, _ = map(result.estimate, _FIGURES.values())
        solved = f"{share.mean:.0%} ± {100 * (share.standard_error or 0):.0f}"
        rows.append(
            [printable(result.label), solved, *(_cell(each, share.runs) for each in others)]
        )
    say(table(rows))
    say("\nMeans ± standard errors; (n) if only n runs got there. Late: the last 100 episodes.")
    rows = [["over the whole run", "episodes", metric.label]]
    for result in results:
        figures = result.estimate("finished"), result.overall(metric)
        rows.append(
            [printable(result.label), *(_cell(each, len(result.trials)) for each in figures)]
        )
    say(f"\n{table(rows)}")
    curves = [result.curve(metric) for result in results]
    for result, (x, mean, _) in (
        zip(results, curves, strict=True) if not swept_setting(results) else ()
    ):
        if len(x):
            columns = np.array(
                [each.mean() for each in np.array_split(mean, min(CURVE_COLUMNS, len(x)))]
            )
            drawn = draw_curve(columns, x[-1], 5, span_of(curves, metric), metric.axis)
            say(f"\n{printable(result.label)}: {metric.label}\n{drawn}")


def _cell(estimate: Estimate, runs: int) -> str:
    if estimate.mean is None:
        return "-"
    error = "" if estimate.standard_error is None else f" ± {number(estimate.standard_error, 2)}"
    only = f" ({estimate.runs})" if estimate.runs < runs else ""
    return number(estimate.mean, 3) + error + only
