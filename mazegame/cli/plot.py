from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.figures.files import check_plot_file, plot_agent, save_figure
from mazegame.storage.agents import load_agent
from mazegame.storage.scouts import is_scout_file, load_scout
lazy from mazegame.figures.agents import of_scout


@click.command("plot", short_help="Draw an agent's or a scout's learning.")
@click.argument("file", metavar="AGENT", type=options.FILE)
@click.option(
    "-o", "--output", type=options.FILE, required=True, help="A .png, .svg, .pdf or .gif file."
)
@options.force
def command(file: Path, output: Path, force: bool) -> None:
    """Draw an agent's learning curves and value maps, or a scout's progress."""
    is_scout = is_scout_file(file)
    check_plot_file(output, force, may_be_film=not is_scout)
    with busy("Plotting"):
        if is_scout:
            save_figure(of_scout(load_scout(file)), output)
        else:
            plot_agent(load_agent(file), output, force)
