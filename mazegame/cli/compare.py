import itertools
from pathlib import Path

import click
import numpy as np

from mazegame.api import with_preset
from mazegame.cli import options, progress
from mazegame.cli.drawing import CURVE_COLUMNS, draw_curve
from mazegame.cli.output import only_results, say, say_json, table, tell
from mazegame.cli.plot import check_plot_file
from mazegame.cli.progress import busy
from mazegame.learners.options import flag_of
from mazegame.learners.registry import DEFAULT_LEARNER, learner_named
from mazegame.signals import on_stop_signals
from mazegame.storage.catalog import load_solved
from mazegame.text import count, number, printable
from mazegame.training.compare import Comparison, Estimate, Result, combinations, reward_span
from mazegame.training.goal import Goal
from mazegame.training.run import check_minutes
from mazegame.training.settings import takes
from mazegame.training.trainer import new_seed

_FIGURES = {
    "share_solved": "solved",
    "steps_to_solved": "steps_to_solved",
    "late_reward": "late_reward",
    "episodes_to_within": "episodes_to_within",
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
    check_minutes(minutes)
    classic, goal = with_preset(preset, {}, Goal(episodes, steps))
    values = {k: (v,) for k, v in classic.items()} | {k: v for k, v in settings.items() if v}
    with only_results(as_json):
        learners = [learner_named(name) for name in learner or [DEFAULT_LEARNER]]
    contenders = combinations(learners, values)
    for each, name in itertools.product(learners, values):
        if not takes(each, name):
            tell(f"{printable(each.name)} takes no --{flag_of(name)}, so it runs without.")
    with busy("Solving"):
        solution, first = load_solved(level), new_seed() if seed is None else seed
    within = within or solution.par * 3 // 2
    plan = Comparison(solution, contenders, range(first, first + runs), goal, within, minutes)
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
    if as_json:
        say_json(
            {
                "level": solution.level.title,
                "seed": first,
                "runs": runs,
                "within": within,
                "results": [_as_json(result) for result in results],
            }
        )
    else:
        say(f"{solution.level.title}: {count(runs, 'run')} each, from seed {first}\n")
        _print(results, within)
    if plot:
        from mazegame.cli import figures

        figures.save(figures.of_comparison(solution.level.title, results), plot)
    return 0


def _as_json(result: Result) -> dict[str, object]:
    episodes, rewards = result.curve()
    return {
        "label": result.label,
        "learner": result.settings.learner.name,
        "settings": result.settings.given,
        **{name: result.estimate(figure)._asdict() for name, figure in _FIGURES.items()},
        "curve": {"episode": episodes.tolist(), "reward": rewards.tolist()},
    }


def _print(results: list[Result], within: int) -> None:
    rows = [["", "solved", "steps to solved", "late reward", f"episodes to {within} moves"]]
    for result in results:
        share, *others = map(result.estimate, _FIGURES.values())
        solved = f"{share.mean:.0%} ± {100 * (share.standard_error or 0):.0f}"
        rows.append([result.label, solved, *(_cell(each, share.runs) for each in others)])
    say(table(rows))
    say("\nMeans ± standard errors; (n) if only n runs got there. Late: the last 100 episodes.")
    span = reward_span(results)
    for result in results:
        episodes, rewards = result.curve()
        if len(rewards):
            parts = np.array_split(rewards, min(CURVE_COLUMNS, len(rewards)))
            columns = np.array([part.mean() for part in parts])
            say(f"\n{result.label}\n{draw_curve(columns, episodes[-1], 5, span)}")


def _cell(estimate: Estimate, runs: int) -> str:
    if estimate.mean is None:
        return "-"
    error = "" if estimate.standard_error is None else f" ± {number(estimate.standard_error, 2)}"
    only = f" ({estimate.runs})" if estimate.runs < runs else ""
    return number(estimate.mean, 3) + error + only
