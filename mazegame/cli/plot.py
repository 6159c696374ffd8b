from importlib.util import find_spec
from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.errors import MazeError
from mazegame.extras import missing_extra
from mazegame.scouting.scout import Scout
from mazegame.storage.agents import load_agent
from mazegame.storage.files import refuse_to_replace, require_folder_of
from mazegame.storage.scouts import is_scout_file, load_scout


@click.command("plot")
@click.argument("file", metavar="AGENT", type=options.FILE)
@click.option("-o", "--output", type=options.FILE, required=True, help="A .png, .svg or .pdf file.")
@options.force
def command(file: Path, output: Path, force: bool) -> None:
    """Draw an agent's learning curves and value maps, or a scout's progress."""
    check_plot_file(output, force)
    with busy("Plotting"):
        subject = load_scout(file) if is_scout_file(file) else load_agent(file)
        from mazegame.cli import figures

        figure = (
            figures.of_scout(subject) if isinstance(subject, Scout) else figures.of_agent(subject)
        )
        figures.save(figure, output)


def check_plot_file(path: Path, force: bool) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise MazeError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    refuse_to_replace(path, force)
    require_folder_of(path)
    if find_spec("matplotlib") is None:
        raise MazeError(missing_extra("plot", "Matplotlib"))
