"""Where files live."""

from pathlib import Path

import platformdirs


def builtin_levels() -> Path:
    return _shipped("levels")


def builtin_lessons() -> Path:
    return _shipped("lessons")


def _shipped(folder: str) -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def data() -> Path:
    return platformdirs.user_data_path("mazegame", appauthor=False)


def user_levels() -> Path:
    return data() / "levels"


def trained_agents() -> Path:
    """From `mazegame train`."""
    return data() / "agents"


def game_agents() -> Path:
    """Trained on the screen."""
    return data() / "game-agents"


def drafts() -> Path:
    return data() / "drafts"


def scores() -> Path:
    return data() / "scores.json"


def theme() -> Path:
    return data() / "theme.txt"


def solutions() -> Path:
    return platformdirs.user_cache_path("mazegame", appauthor=False)
