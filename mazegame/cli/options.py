"""Options and argument types that several commands share."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from mazegame.cli.output import say, tell
from mazegame.errors import MAX_SEED, MazeError
from mazegame.learners.options import Option
from mazegame.storage.files import write_text
from mazegame.storage.formats.writer import level_text
from mazegame.text import shell_command
from mazegame.world.level import Cell, Level
lazy from mazegame.learners.registry import LEARNERS
lazy from mazegame.training.settings import PRESETS, all_options

type Command = Callable[..., Any]
type Decorator = Callable[[Command], Command]

FILE = click.Path(path_type=Path, readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
ascii_only = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII only.")
force = click.option("--force", is_flag=True, help="Replace the file if it exists.")
seed = click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="N",
    help="The same seed gives the same result.",
)
screen_learner = click.option(
    "--learner", metavar="NAME", help="A built-in learner, or your own as FILE.py:CLASS."
)
action_order = click.option(
    "--actions",
    metavar="LIST",
    help="What a table's columns or numbers stand for. Default: up,down,left,right.",
)
level_output = click.option("-o", "--output", type=FILE, help="Write it here, not to stdout.")


def stacked(decorators: Sequence[Decorator]) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def numbers(settings: Iterable[Option], *, repeatable: bool = False) -> Decorator:
    return stacked(
        [
            click.option(f"--{each.flag}", type=each.kind, multiple=repeatable, help=each.help)
            for each in settings
        ]
    )


def training(*, repeatable: bool) -> Decorator:
    """The options of `train`, which `compare` takes too."""
    return stacked(
        [
            click.option(
                "--episodes", type=int, help="Run exactly this many in all, solved or not."
            ),
            click.option("--steps", type=int, help="Run exactly this many in all, solved or not."),
            click.option("--minutes", type=float, help="Give up after this long."),
            seed,
            click.option(
                "--preset", metavar="NAME", help=f"A classic exercise: {', '.join(PRESETS)}."
            ),
            click.option(
                "--learner",
                metavar="NAME",
                multiple=repeatable,
                help=f"{', '.join(LEARNERS)}, or your own as FILE.py:CLASS.",
            ),
            click.option(
                "--switch",
                multiple=True,
                metavar="STEP:LEVEL",
                help="At that step, become that level.",
            ),
            numbers(all_options().values(), repeatable=repeatable),
        ]
    )


def parse_cell(text: str) -> Cell:
    found = re.fullmatch(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", text)
    if not found:
        raise MazeError("write a cell as R,C, such as 0,4")
    return int(found[1]), int(found[2])


def deliver_level(level: Level, output: Path | None) -> None:
    """Act on `level_output`."""
    if output is None:
        say(level_text(level), newline=False)
    else:
        write_text(output, level_text(level))
        tell(f"Wrote {level.title}. Play it: {shell_command('mazegame', 'play', output)}")
