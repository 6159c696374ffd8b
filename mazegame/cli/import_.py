import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.drawing import draw_route
from mazegame.cli.output import table, tell
from mazegame.cli.progress import busy
from mazegame.errors import MazeError
from mazegame.solving.solver import Solution, solve
from mazegame.storage.files import check_output
from mazegame.storage.formats.import_options import ImportOptions, parse_span
from mazegame.storage.formats.marked import MarkedGrid
from mazegame.storage.formats.reader import read_file
from mazegame.text import count, printable
from mazegame.world.legend import parse_legend
from mazegame.world.tiles import Tile

_MOST_ROWS_DRAWN = 64


@click.command("import", short_help="Turn someone else's maze or picture into a level.")
@click.argument("file", type=options.FILE)
@click.option("--legend", multiple=True, metavar="X=wall,A=start", help="What the marks mean.")
@click.option("--start", metavar="R,C", help="The start, counting from 0,0 at the top left.")
@click.option("--exit", "exits", metavar="R,C", multiple=True, help="An exit; repeat for more.")
@click.option("--lines", default="-", metavar="A-B", help="Read only these lines, from 1.")
@click.option(
    "--columns", default="-", metavar="A-B", help="Read only these cells of a row, from 1."
)
@options.level_output
@options.force
def command(
    file: Path,
    legend: tuple[str, ...],
    start: str | None,
    exits: tuple[str, ...],
    lines: str,
    columns: str,
    output: Path | None,
    force: bool,
) -> None:
    """Turn someone else's maze into a level: text, a picture or a .npy array.

    It shows how it read the file. The legend overrides the usual marks, and --start and --exit
    replace any that are marked. Either end of a range may be left out, as in --lines 4-.
    """
    told = ImportOptions(
        parse_legend(",".join(legend)),
        None if start is None else options.parse_cell(start),
        [options.parse_cell(cell) for cell in exits],
        parse_span(lines),
        parse_span(columns),
        is_shown=True,
    )
    if output is not None:
        check_output(output, force)
    with busy("Reading the maze"):
        level, marked = read_file(file, told)
        try:
            solution = solve(level)
        except MazeError as error:
            raise MazeError(f"{file}: {error}; if it was misread, {marked.advice()}") from None
    tell("\n".join(_report(marked, solution)))
    options.deliver_level(level, output)


def _report(marked: MarkedGrid, solution: Solution) -> Iterator[str]:
    level, marks = solution.level, marked.marks
    yield printable(f"{marked.path}: {count(level.rows, 'row')} of {count(level.cols, 'cell')}")
    read = [
        [printable(marks.name(mark)), str(meaning), f"{marked.text.count(mark):,}"]
        for mark, meaning in marked.meanings.items()
    ]
    yield f"\n{table([['mark', 'read as', 'cells'], *read], left=2)}\n"
    yield from map(printable, marked.notes)
    if unused := [marks.name(mark) for mark in marks.legend if mark not in marked.used]:
        yield printable(f"The legend names {', '.join(unused)}, which the grid does not have.")
    if level.rows <= _MOST_ROWS_DRAWN and level.cols <= shutil.get_terminal_size().columns:
        yield f"\n{draw_route(solution.rules, solution.route.states.tolist())}"
    exits = level.cells_of(Tile.EXIT)
    to = "{},{}".format(*exits[0]) if len(exits) == 1 else f"one of {len(exits):,} exits"
    yield "\nPar {:,}, from {},{} to {}.".format(solution.par, *level.start, to)
