"""Wording that the screens and the commands share."""

import difflib
from collections.abc import Iterable

_BARS = " ▁▂▃▄▅▆▇█"


def printable(text: object) -> str:
    """Users' text with anything that a terminal would act on replaced."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in str(text))


def number(value: float, digits: int = 4) -> str:
    """A reward or value to so many digits, with no exponent on a large one."""
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}"
    return f"{value + 0.0:.{digits}g}"


def count(amount: float, noun: str) -> str:
    return f"{amount:,.0f} {noun}{'' if amount == 1 else 's'}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f" (did you mean {nearest[0]}?)" if nearest else ""


def bars(
    values: Iterable[float], height: int = 1, span: tuple[float, float] | None = None
) -> list[str]:
    """A bar chart, one column a value, top row first. One row is a sparkline."""
    values = list(values)
    low, high = span or (min(values, default=0), max(values, default=0))
    eighths = [1 + round((v - low) / ((high - low) or 1) * (8 * height - 1)) for v in values]
    return [
        "".join(_BARS[min(max(level - 8 * row, 0), 8)] for level in eighths)
        for row in reversed(range(height))
    ]
