"""Figures into files. Matplotlib is loaded only once it is known to be needed, and there."""

import warnings
from importlib.util import find_spec
from pathlib import Path

lazy from matplotlib.figure import Figure

from mazegame.errors import MazeError
from mazegame.extras import missing_extra
from mazegame.storage.files import check_output, replacing
from mazegame.training.agent import Agent
lazy from mazegame.figures.agents import of_agent
lazy from mazegame.figures.film import save_film

_STILLS, _FILM = (".png", ".svg", ".pdf"), ".gif"


def check_plot_file(path: Path | None, force: bool, *, may_be_film: bool = False) -> None:
    kind = path.suffix.lower() if path else _STILLS[0]
    if kind not in _STILLS and not (may_be_film and kind == _FILM):
        film = f", or {_FILM} for a film" if may_be_film else ""
        raise MazeError(f"{path}: a plot's name must end in .png, .svg or .pdf{film}")
    if path:
        check_output(path, force)
    if kind != _FILM and find_spec("matplotlib") is None:
        raise MazeError(missing_extra("plot", "Matplotlib"))


def save_figure(figure: Figure, path: Path | None) -> Figure:
    if path:
        with replacing(path) as file, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(file, format=path.suffix[1:].lower(), dpi=110)
    return figure


def plot_agent(agent: Agent, path: Path | None, force: bool) -> Figure | None:
    check_plot_file(path, force, may_be_film=True)
    if path and path.suffix.lower() == _FILM:
        save_film(agent, path)
        return None
    return save_figure(of_agent(agent), path)
