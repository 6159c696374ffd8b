"""The one kind of error that users see."""

from numbers import Integral

from mazegame.text import printable

MAX_COUNT = 2**62
MAX_SEED = 2**64


class MazeError(ValueError):
    """Bad input, told in one line that is safe to print."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class EndsError(MazeError):
    """A grid whose start or exit is missing or unclear, which `import` can settle."""


class LearnerError(MazeError):
    """A fault in a user's own learner, which is of no more use until it is mended."""


def require_between(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:  # NaN fails too
        raise MazeError(f"{name} must be between {low:,} and {high:,}, not {value}")


def require_count(name: str, value: float, low: int, high: int = MAX_COUNT) -> None:
    if not isinstance(value, Integral):
        raise MazeError(f"{name} must be a whole number, not {value}")
    if value < low:
        raise MazeError(f"{name} must be at least {low}, not {value}")
    require_between(name, value, low, high)
