"""The `mazegame` command. It loads only the subcommand that is asked for."""

import gc
import keyword
import os
import sys
import threading
from importlib import import_module

import click

from mazegame.cli.output import say, tell
from mazegame.errors import MazeError
from mazegame.text import printable

# By use. Each is the `command` of the module of its name.
GROUPS = {
    "Play": ("play", "daily", "race", "school"),
    "Train": ("train", "scout", "compare"),
    "Look at an agent": ("show", "plot", "export", "grade"),
    "Levels": ("levels", "solve", "generate", "edit", "import"),
}
COMMANDS = [name for names in GROUPS.values() for name in names]


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for use, names in GROUPS.items():
            with formatter.section(use):
                limit = formatter.width - width - 6
                rows = [(n.ljust(width), _command(n).get_short_help_str(limit)) for n in names]
                formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None


def _command(name: str) -> click.Command:
    module = f"{name}_" if keyword.iskeyword(name) else name
    command: click.Command = import_module(f"mazegame.cli.{module}").command
    return command


@click.group(
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII only.")
@click.version_option(package_name="mazegame", prog_name="mazegame")
@click.pass_context
def mazegame(context: click.Context, ascii_only: bool) -> None:
    """Steer a rat through a maze, or hand it to an agent and watch it learn.

    With no command, it opens the game.
    """
    if context.invoked_subcommand is None:
        context.invoke(_command("play"), ascii_only=ascii_only)


def main() -> None:
    # Our matrices are tiny: a pool of BLAS threads only slows the start and crowds other runs.
    for library in "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM":
        os.environ.setdefault(f"{library}_THREADS", "1")
    gc.set_threshold(200_000)  # the default spends a tenth of start-up collecting nothing
    status = run(sys.argv[1:])
    if threading.active_count() > 1:  # everything is saved: do not wait for a compiler or a solver
        say("", newline=False)
        os._exit(status)
    gc.freeze()  # likewise at shutdown
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        return int(mazegame.main(arguments, prog_name="mazegame", standalone_mode=False) or 0)
    except MazeError as error:
        tell(f"mazegame: {error}")
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "mazegame"
        message = printable(" ".join(error.format_message().split()))
        tell(f"mazegame: {message} See `{command} --help`.")
    except MemoryError:
        tell("mazegame: there is not enough memory for this: try a smaller level")
    except click.Abort:
        return 130
    return 2
