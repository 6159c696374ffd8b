"""The numbers of a header, as people write them."""

import re
lazy from fractions import Fraction

from mazegame.errors import MazeError
from mazegame.world.tiles import REWARDS

MAX_REWARD = 10**9


def parse_number(key: str, text: str) -> float:
    """`0.2`, `0,2`, `2/3` or `20%`."""
    text = text.strip().replace("−", "-")
    if key in (*REWARDS, "a reward") and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise MazeError(f"{key}: the comma in {text} may mark thousands or decimals: leave it out")
    try:
        top, slash, bottom = text.replace(",", ".").removesuffix("%").partition("/")
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
    except ValueError, ZeroDivisionError:
        raise MazeError(f"{key} needs a number such as 0.5 or 2/3, not '{text[:20]}'") from None
    return value


def format_number(value: float) -> str:
    """The shortest form that reads back exactly."""
    decimal, fraction = repr(value + 0.0).removesuffix(".0"), Fraction(value).limit_denominator(99)
    return str(fraction) if len(decimal) > 12 and float(fraction) == value else decimal


def parse_wind(text: str) -> tuple[int, ...]:
    words = re.findall(r'[^\s,;"]+', text)
    if not all(re.fullmatch(r"[0-9]{1,4}(\.0*)?", word) for word in words):
        raise MazeError("wind is a whole number from 0 up for each column, such as 0 0 1 2 0")
    return tuple(int(float(word)) for word in words)


def format_wind(wind: tuple[int, ...]) -> str:
    return " ".join(map(str, wind))
