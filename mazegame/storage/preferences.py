"""The theme that the person chose last."""

import os
from contextlib import suppress

from mazegame.errors import MazeError
from mazegame.storage import places
from mazegame.storage.files import make_folder, write_text


def theme() -> str:
    """Textual's own TEXTUAL_THEME wins; with no choice made, a light terminal gets a light one."""
    if chosen := os.environ.get("TEXTUAL_THEME"):
        return chosen
    with suppress(OSError):
        return places.theme().read_text("ascii", "replace").strip()
    is_light = os.environ.get("COLORFGBG", "").endswith((";7", ";15"))
    return "textual-light" if is_light else "textual-dark"


def remember_theme(name: str) -> None:
    if name != theme():
        with suppress(MazeError):  # it can be chosen again
            make_folder(places.data())
            write_text(places.theme(), name)
