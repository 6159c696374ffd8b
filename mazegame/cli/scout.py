import math
import sys
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from mazegame.cli import options, progress, scout_report
from mazegame.cli.output import say, say_json, table, write
from mazegame.cli.progress import busy
from mazegame.cli.saving import SavePlan, saving_options
from mazegame.errors import MAX_COUNT, MazeError
from mazegame.scouting.mazes import maze_of, unseen_level
from mazegame.scouting.runs import try_out
from mazegame.scouting.scout import ROUND, USUAL_MAZES, USUAL_STEPS, Score, Scout
from mazegame.signals import on_stop_signals
from mazegame.storage import catalog
from mazegame.storage.checkpoints import Checkpoints, Savable
from mazegame.storage.files import blaming
from mazegame.storage.scouts import claim_new_scout_file, load_scout, save_scout
from mazegame.text import count, printable, shell_command
from mazegame.training.run import check_minutes
from mazegame.training.trainer import new_seed
lazy from mazegame.cli.screens import open_game
lazy from mazegame.tui.screens.scout import watch_scout

_FRESH_MAZES = range(100, 200)  # none of them is in its exams


@click.group("scout")
def command() -> None:
    """A neural network that learns to explore any maze in fog."""


@command.command("train")
@click.option(
    "--mazes", type=click.IntRange(1, 10**9), metavar="N", help=f"Default: {USUAL_MAZES}."
)
@click.option(
    "--steps",
    type=click.IntRange(0, MAX_COUNT),
    metavar="N",
    help=f"In all, rounded up to a multiple of {ROUND}. Default: {USUAL_STEPS}.",
)
@click.option("--minutes", type=float, help="Stop after this long.")
@options.seed
@saving_options("scout")
@options.as_json
def train(
    mazes: int | None,
    steps: int | None,
    minutes: float | None,
    seed: int | None,
    save: Path | None,
    no_save: bool,
    resume: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Train a scout on many generated mazes.

    It saves every few seconds and when it is stopped, so --resume loses nothing.
    """
    check_minutes(minutes)
    plan = SavePlan(save, no_save, resume, force)
    if resume is None:
        scout = Scout(new_seed() if seed is None else seed, mazes or USUAL_MAZES)
    else:
        scout = load_scout(resume)
        if seed not in (None, scout.seed) or mazes not in (None, scout.mazes):
            raise MazeError("a scout keeps its seed and mazes: leave those out, or train a new one")
    scout.goal = (scout.goal or USUAL_STEPS) if steps is None else steps
    subject = Savable(
        partial(save_scout, scout), partial(claim_new_scout_file, scout), lambda: scout.steps
    )
    checkpoints, signals = plan.checkpoints(subject), list[int]()
    narrate = partial(write, sys.stderr if as_json else sys.stdout)
    on_stop_signals(signals.append)
    if checkpoints:
        checkpoints.begin()
    narrate(f"{scout}\n")
    if scout.steps >= scout.goal > 0:
        narrate(f"It has had {count(scout.steps, 'step')} already: give more --steps to go on.\n")
    elif checkpoints:
        narrate(f"Saving to {printable(checkpoints.path)}\n")
    _train(scout, checkpoints, math.inf if minutes is None else 60 * minutes, signals)
    if as_json:
        say_json(scout_report.as_json(scout) | {"file": checkpoints and str(checkpoints.path)})
    else:
        say(f"\n{scout_report.summary(scout)}")
    if checkpoints and scout.steps < scout.goal:
        narrate(
            f"{'Stopped' if signals else 'Out of time'}, short of {count(scout.goal, 'step')}.\n"
        )
        narrate(f"Go on: mazegame scout train --resume {shell_command(checkpoints.path)}\n")
    elif checkpoints:
        narrate(f"Race it: mazegame race --mode fog --agent {shell_command(checkpoints.path)}\n")
    return 128 + signals[0] if signals else 0


def _train(
    scout: Scout, checkpoints: Checkpoints | None, seconds: float, signals: list[int]
) -> None:
    def describe(live: bool) -> str:
        line = f"{progress.bar(scout.steps / scout.goal)}  " if live else ""
        line += count(scout.steps, "step")
        if not scout.exams:
            return line
        _, trained, unseen = scout.exams[-1]
        figures = f"Trained on: {scout_report.told(trained)}. Unseen: {scout_report.told(unseen)}."
        return ("\n" if live else "  ").join([line, figures])

    deadline = time.monotonic() + seconds
    with (
        progress.showing(describe) as tick,
        checkpoints.none_if_it_fails() if checkpoints else nullcontext(),
    ):
        while scout.steps < scout.goal and not signals and time.monotonic() < deadline:
            scout.train_a_round()
            tick()
            if checkpoints:
                checkpoints.save_if_due()
    if checkpoints:
        checkpoints.save_at_the_end()


@command.command("test")
@click.argument("file", type=options.FILE)
@click.argument("names", metavar="[LEVEL]...", nargs=-1)
@options.as_json
def test(file: Path, names: tuple[str, ...], as_json: bool) -> None:
    """Try a scout, without learning, on these levels or on fresh mazes."""
    network = load_scout(file).network
    levels = [catalog.load_solved(name).level for name in names]
    mazes = []
    for name, level in zip(names, levels, strict=True):
        with blaming(name):
            mazes.append(maze_of(level))
    with busy("Scouting"):
        if mazes:  # one at a time, so that no level's result depends on the others
            runs = [run for maze in mazes for run in try_out(network, [maze])]
        else:
            levels = list(map(unseen_level, _FRESH_MAZES))
            runs = try_out(network, list(map(maze_of, levels)))
    results = list(zip(levels, runs, strict=True))
    if as_json:
        say_json({"runs": [{"level": level.title, **run._asdict()} for level, run in results]})
        return
    if names:
        rows = [
            [level.title, "out" if run.out else "lost", f"{run.moves:,}"] for level, run in results
        ]
        say(table([["level", "", "moves"], *rows], left=2) + "\n")
    say(f"Of {count(len(runs), 'maze')}: {scout_report.told(Score.of(runs))} (median).")


@command.command("watch")
@click.argument("level", required=False)
@click.option("--agent", "file", type=options.FILE, help="A scout's file, which is left as it is.")
@options.ascii_only
def watch(level: str | None, file: Path | None, ascii_only: bool) -> int:
    """Watch a scout train, and explore a level."""
    found = catalog.load_solved(level).level if level else unseen_level(_FRESH_MAZES[0])
    maze_of(found)
    scout = load_scout(file) if file else None
    return open_game(lambda game: watch_scout(game, found, scout), ascii_only)
