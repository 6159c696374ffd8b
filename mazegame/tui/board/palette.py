"""The board's colours. Blends land badly on a small palette, so each depth has its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from rich.color import Color as RichColor
from textual.color import Color, Gradient
from textual.theme import Theme

from mazegame.tui.board.scene import SHADES

BLACK, WHITE = Color(12, 12, 16), Color(250, 250, 250)


class Depth(Enum):
    FULL = "truecolor"
    COLOURS_256 = "256"
    COLOURS_16 = "standard"

    @classmethod
    def of(cls, color_system: str | None) -> Depth:
        """From Rich's name for it."""
        return cls.COLOURS_16 if color_system == "windows" else cls(color_system or "truecolor")


class Hue(NamedTuple):
    ink: Color
    shadow: Color
    ground: Color  # of a cell that it covers


@dataclass(frozen=True)
class Palette:
    depth: Depth
    back: Color
    floors: tuple[Color, Color]  # light and dark squares
    hues: Mapping[str, Hue]
    shades: Sequence[Color]  # low values to high, and then the same again, dimmed

    def mix(self, ground: Color, colour: Color, share: float) -> Color:
        return ground.blend(colour, share) if self.depth is Depth.FULL else colour


def ink_on(ground: Color) -> Color:
    return BLACK if ground.brightness > 0.45 else WHITE


def palette_for(theme: Theme, depth: Depth) -> Palette:
    if depth is Depth.FULL:
        return _blended(theme)
    return _indexed_256(theme.dark) if depth is Depth.COLOURS_256 else _indexed_16(theme.dark)


# On a dark theme, and on a light one.
_FULL = {
    "you": ("#f2ece4", "#3b3540"),
    "agent": ("#ff7ac6", "#c2187a"),
    "cheese": ("#ffc933", "#e39a00"),
    "cat": ("#ff8c2e", "#d95f00"),
    "danger": ("#ff5c4d", "#cc2211"),
    "cliff": ("#e0655a", "#a03028"),
    "mud": ("#c08a4e", "#7a4a1a"),
    "ice": ("#9fe3ff", "#1f8fc4"),
    "wind": ("#8896a8", "#708090"),
    "key": ("#4fe0a0", "#0d8050"),
}
# Purple through green to yellow rises steadily in lightness, so it needs no colour vision.
_SCALE = Gradient.from_colors("#46207a", "#33608d", "#1f968b", "#5cc863", "#d8e219")

# Ink, shadow and ground, as xterm numbers them.
_256 = {
    "ink": ((255, 250, 235), (233, 238, 255)),
    "faint": ((243, 239, 235), (246, 243, 255)),
    "fog": ((239, 237, 234), (248, 246, 252)),
    "wall": ((60, 237, 60), (60, 238, 60)),
    "muted wall": ((240, 237, 240), (247, 242, 247)),
    "you": ((255, 247, 235), (238, 234, 255)),
    "agent": ((212, 132, 235), (162, 89, 255)),
    "cheese": ((220, 136, 235), (214, 130, 255)),
    "cat": ((208, 130, 235), (166, 94, 255)),
    "danger": ((203, 124, 52), (160, 88, 224)),
    "cliff": ((210, 124, 88), (124, 88, 217)),
    "mud": ((179, 58, 94), (94, 58, 180)),
    "ice": ((195, 31, 110), (31, 24, 153)),
    "wind": ((245, 240, 237), (244, 240, 253)),
    "key": ((79, 29, 235), (29, 22, 255)),
}
_SCALE_256 = (54, 55, 61, 25, 31, 30, 36, 35, 77, 113, 149, 226)
_DIM_256 = (
    (53, 53, 17, 17, 17, 23, 23, 22, 22, 22, 58, 58),
    (183, 183, 189, 189, 153, 152, 152, 158, 157, 193, 193, 229),
)

# Grounds keep to the first eight where they can: the Linux console has no bright backgrounds.
_16 = {
    "ink": (0, 0, 7),
    "faint": (8, 8, 7),
    "fog": (8, 8, 0),
    "wall": (4, 4, 4),
    "muted wall": (8, 8, 8),
    "you": (0, 8, 7),
    "agent": (5, 0, 7),
    "cheese": (11, 3, 7),
    "cat": (1, 3, 7),
    "danger": (1, 0, 7),
    "cliff": (15, 0, 1),
    "mud": (0, 0, 3),
    "ice": (15, 4, 6),
    "wind": (6, 0, 7),
    "key": (2, 0, 7),
}
_SCALE_16 = (4, 4, 12, 12, 6, 6, 2, 2, 10, 10, 11, 11)
# The shades by which Rich tells the sixteen apart.
_VGA = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff"


def _blended(theme: Theme) -> Palette:
    def themed(colour: str | None, dark: str, light: str) -> Color:
        usable = colour and not colour.startswith("ansi")
        return Color.parse(colour if colour and usable else dark if theme.dark else light)

    back = themed(theme.background, "#121212", "#e0e0e0")
    ink = ink_on(back)
    floor = back.blend(WHITE, 0.13 if theme.dark else 0.8)
    inks = {name: themed(None, *pair) for name, pair in _FULL.items()} | {
        "ink": ink,
        "faint": floor.blend(ink, 0.35),
        "fog": back.blend(ink, 0.16),
        "wall": themed(theme.primary, "#0178d4", "#004578").blend(back.blend(ink, 0.4), 0.6),
        "muted wall": back.blend(ink, 0.3),
    }
    hues = {name: Hue(c, c.blend(BLACK, 0.38), floor.blend(c, 0.25)) for name, c in inks.items()}
    if theme.dark:  # or it would look like deep water
        hues["ice"] = hues["ice"]._replace(ground=floor.blend(inks["ice"], 0.6))
    bright = [_SCALE.get_color(shade / (SHADES - 1)) for shade in range(SHADES)]
    dim = [colour.blend(floor, 0.62) for colour in bright]
    return Palette(Depth.FULL, back, (floor, floor.blend(back, 0.3)), hues, bright + dim)


def _indexed_256(dark: bool) -> Palette:
    def xterm(*numbers: int) -> list[Color]:
        return [Color(*RichColor.from_ansi(number).get_truecolor()) for number in numbers]

    theme = 0 if dark else 1
    back, light, shaded = xterm(233, 236, 235) if dark else xterm(254, 231, 255)
    hues = {name: Hue(*xterm(*by_theme[theme])) for name, by_theme in _256.items()}
    shades = xterm(*_SCALE_256, *_DIM_256[theme])
    return Palette(Depth.COLOURS_256, back, (light, shaded), hues, shades)


def _indexed_16(dark: bool) -> Palette:
    vga = [Color.parse(f"#{digits}") for digits in _VGA.split()]
    hues = {name: Hue(*(vga[number] for number in numbers)) for name, numbers in _16.items()}
    floor = hues["ink"].ground
    # There is no dimmer shade to be had, so the painter stipples these on the floor.
    shades = [vga[number] for number in _SCALE_16 * 2]
    return Palette(Depth.COLOURS_16, vga[0 if dark else -1], (floor, floor), hues, shades)
