"""Wording that the screens and the commands share."""

import math
import re
import sys
from collections.abc import Iterable, Sequence
lazy import difflib
lazy import shlex

_BARS = " ▁▂▃▄▅▆▇█"
_ROUNDING = 1e-7
_STRETCH = 4  # how much of a sparkline's height goes to the smaller gaps
_BARE_WORD = re.compile(r"[\w.:\\/-]+")
# Controls, line breaks, stray bytes, and what reorders a line. Joiners are part of the spelling.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(map(chr, range(0x2190, 0x2C00)), "+"),  # arrows, boxes, blocks, symbols
        **dict(zip("▁▂▃▄▅▆▇█", "_.,-=+*#", strict=True)),
        **dict(zip("↑↓←→‹›•∙·×✗°…★☆░╖−±", "^v<><>@..xX0~*.:--~", strict=True)),
        **dict.fromkeys("─▔▀╸╺", "-"),
        **dict.fromkeys("│┃▊▎▌▐▏▕", "|"),
        "━": "=",
        "🔎": "> ",
    }
)


def printable(text: object) -> str:
    """Users' text with anything that a terminal would act on replaced."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "?", str(text))


def in_ascii(text: str) -> str:
    """With every drawing character, ours or Textual's, swapped for a plain one."""
    return text.translate(_PLAIN)


def shell_command(*words: object) -> str:
    """As it would be typed in this system's shell."""
    if sys.platform != "win32":
        return printable(shlex.join(map(str, words)))
    # Double quotes are what cmd and PowerShell have in common.
    quoted = (word if _BARE_WORD.fullmatch(word) else f'"{word}"' for word in map(str, words))
    return printable(" ".join(quoted))


def percent(chance: float) -> str:
    """Never 0% or 100% for what only comes near it."""
    if 0.995 <= chance < 1 - _ROUNDING:
        return ">99%"
    return "<1%" if _ROUNDING < chance <= 0.005 else f"{chance:.0%}"


def number(value: float, digits: int = 4) -> str:
    """A reward or value to so many digits, with no exponent on a large one."""
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}"
    return f"{value + 0.0:.{digits}g}"


def short(amount: float) -> str:
    """A number in at most eight characters."""
    for size, unit in (1e9, "G"), (1e6, "M"):
        if abs(amount) >= size:
            return f"{number(amount / size, 3)}{unit}"
    return number(amount, 3)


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


def sparkline(rewards: Sequence[float], height: int = 1) -> list[str]:
    """Each bar is lower by the log of its gap to the best, so one bad start flattens nothing."""
    gaps = [max(rewards) - reward for reward in rewards]
    ranked = sorted(filter(None, gaps)) or [1]
    typical = ranked[len(ranked) // 2]
    widest = 2 * ranked[-2:][0]  # twice the runner-up
    return bars((-math.log1p(_STRETCH * min(gap, widest) / typical) for gap in gaps), height)
