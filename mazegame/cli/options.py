"""Options and argument types that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from mazegame.cli.output import say, tell
from mazegame.cli.progress import busy
from mazegame.engine.errors import MazeError
from mazegame.engine.level import REWARDS, Cell, Level
from mazegame.storage.files import refuse_to_replace, write_text
from mazegame.storage.formats.writer import level_text
from mazegame.text import shell_command

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
ascii_only = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII only.")
force = click.option("--force", is_flag=True, help="Replace the file if it exists.")
seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**64),
    metavar="N",
    help="The same seed gives the same result.",
)
level_output = click.option("-o", "--output", type=FILE, help="Write it here, not to stdout.")

_SETTINGS: dict[str, tuple[type, str]] = {
    "alpha": (float, "Learning rate. Default: 1, or 1/sqrt(visits) where moves slip."),
    "alpha-decay": (float, "Multiply the learning rate by this after each episode."),
    "alpha-min": (float, "The least that the learning rate decays to."),
    "gamma": (float, "Discount. Default: the level's."),
    "epsilon": (float, "Chance of a random move; constant unless a decay is given."),
    "epsilon-decay": (float, "Multiply epsilon by this after each episode."),
    "epsilon-min": (float, "The least that epsilon decays to."),
    "initial-q": (float, "Every Q-value at the start. Default: an upper bound."),
    "planning-steps": (int, "Rehearsals for each real step, for the planners. Default: 10."),
    "max-steps": (int, "Cut an episode off after this many steps."),
    **{f"{key}-reward": (float, f"Use this for the level's `{key}`.") for key in REWARDS},
}


def training(*, repeatable: bool) -> Callable[[Command], Command]:
    """The options of `train`, which `compare` takes too."""
    from mazegame.engine.learning.learners import LEARNERS
    from mazegame.engine.settings import PRESETS

    options = [
        click.option("--episodes", type=int, help="Run exactly this many in all, solved or not."),
        click.option("--steps", type=int, help="Run exactly this many in all, solved or not."),
        click.option("--minutes", type=float, help="Give up after this long."),
        seed,
        click.option("--preset", metavar="NAME", help=f"A classic exercise: {', '.join(PRESETS)}."),
        click.option(
            "--learner", metavar="NAME", multiple=repeatable, help=f"{', '.join(LEARNERS)}."
        ),
    ]
    for name, (kind, meaning) in _SETTINGS.items():
        options.append(click.option(f"--{name}", type=kind, multiple=repeatable, help=meaning))

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def parse_cell(text: str) -> Cell:
    found = re.fullmatch(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", text)
    if not found:
        raise MazeError("write a cell as R,C, such as 0,4")
    return int(found[1]), int(found[2])


def deliver_level(make: Callable[[], Level], output: Path | None, force: bool) -> None:
    """Act on `level_output` and `force`."""
    if output is not None:
        refuse_to_replace(output, force)
    with busy("Making the level"):
        level = make()
    if output is None:
        say(level_text(level), newline=False)
    else:
        write_text(output, level_text(level))
        tell(f"Wrote {level.title}. Play it: {shell_command('mazegame', 'play', output)}")
