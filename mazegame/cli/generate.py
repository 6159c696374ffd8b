from pathlib import Path

import click

from mazegame.cli import options
from mazegame.generators.mazes import STYLES, generate
from mazegame.training.trainer import new_seed
from mazegame.world.level import parse_size


@click.command("generate")
@click.option("--size", metavar="ROWSxCOLS", default="21x21", help="Default: 21x21.")
@options.seed
@click.option("--style", type=click.Choice(list(STYLES)), default="corridors")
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
    size: str,
    seed: int | None,
    style: str,
    traps: float,
    ice: float,
    keys: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Make a new level. Its title holds the seed."""
    chosen = new_seed() if seed is None else seed
    options.deliver_level(
        lambda: generate(*parse_size(size), chosen, style, traps, ice, keys), output, force
    )
