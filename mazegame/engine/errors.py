"""The one kind of error that users see."""

from mazegame.text import printable


class MazeError(ValueError):
    """Bad input, told in one line that is safe to print."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class EndsError(MazeError):
    """A grid whose start or exit is missing or unclear, which `import` can settle."""


def require_between(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:  # NaN fails too
        raise MazeError(f"{name} must be between {low:,} and {high:,}, not {value}")
