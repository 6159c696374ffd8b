from pathlib import Path

import click

from mazegame.cli import options
from mazegame.solving.solver import solve
from mazegame.storage.files import blaming
from mazegame.storage.formats.reader import Hints, read_file
from mazegame.world.legend import parse_legend
from mazegame.world.level import Level


@click.command("import")
@click.argument("file", type=options.FILE)
@click.option("--legend", multiple=True, metavar="X=wall,A=start", help="What the marks mean.")
@click.option(
    "--start",
    metavar="R,C",
    help="The start, counting from 0,0 at the top left.",
)
@click.option(
    "--exit",
    "exits",
    metavar="R,C",
    multiple=True,
    help="An exit; repeat for more.",
)
@options.level_output
@options.force
def command(
    file: Path,
    legend: tuple[str, ...],
    start: str | None,
    exits: tuple[str, ...],
    output: Path | None,
    force: bool,
) -> None:
    """Turn someone else's maze into a level.

    The legend overrides the usual marks, and --start and --exit replace any that are marked.
    """

    hints = Hints(
        parse_legend(",".join(legend)),
        None if start is None else options.parse_cell(start),
        [options.parse_cell(cell) for cell in exits],
    )

    def convert() -> Level:
        level = read_file(file, hints).level
        with blaming(file):
            solve(level)
        return level

    options.deliver_level(convert, output, force)
