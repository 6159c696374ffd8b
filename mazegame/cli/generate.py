from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.generators.cat_puzzles import parse_par
from mazegame.generators.mazes import CAT_STYLE, STYLES, generate, usual_size
from mazegame.storage.files import check_output
from mazegame.training.trainer import new_seed
from mazegame.world.level import parse_size


@click.command("generate")
@click.option("--size", metavar="ROWSxCOLS", help="Default: 21x21, or 8x8 with a cat.")
@options.seed
@click.option("--style", type=click.Choice([*STYLES, CAT_STYLE]), default="corridors")
@click.option("--par", metavar="LOW-HIGH", help="For a cat puzzle: the moves that it takes.")
@click.option(
    "--traps",
    is_flag=False,
    flag_value=0.05,
    default=0.0,
    metavar="[SHARE]",
    help="Put traps on this share of the floor off the best route (0.05).",
)
@click.option(
    "--ice",
    is_flag=False,
    flag_value=0.15,
    default=0.0,
    metavar="[SHARE]",
    help="Freeze this share of the floor (0.15).",
)
@click.option("--keys", is_flag=True, help="Lock the exit behind a door, and hide a key.")
@options.level_output
@options.force
def command(
    size: str | None,
    seed: int | None,
    style: str,
    par: str | None,
    traps: float,
    ice: float,
    keys: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Make a new level. Its title holds the seed."""
    chosen = new_seed() if seed is None else seed
    shape = usual_size(style) if size is None else parse_size(size)
    span = None if par is None else parse_par(par)
    if output is not None:
        check_output(output, force)
    with busy("Making the level"):
        level = generate(*shape, chosen, style, traps, ice, keys, span)
    options.deliver_level(level, output)
