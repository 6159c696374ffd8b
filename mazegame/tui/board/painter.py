"""Turns the look of a cell into coloured text, in the theme's colours."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Gradient
from textual.theme import Theme

from mazegame.engine.level import Tile
from mazegame.engine.rules import ARROWS
from mazegame.tui.board.scene import MUTED, NO_LABEL, NO_SHADE, SHADES, Figure, Look, Mark
from mazegame.tui.board.sprites import FIGURES, LARGE_ARROWS, LARGE_TRAILS, MARKS, TILES, Sprite

_BLACK, _WHITE = Color(12, 12, 16), Color(250, 250, 250)
# Purple through green to yellow rises steadily in lightness, so it needs no colour vision.
_SCALE = Gradient.from_colors("#46207a", "#33608d", "#1f968b", "#5cc863", "#d8e219")
_OUTLINE = set(" █▀▄▙▟▜▛")

Char = tuple[str, Color, Color]  # the character, its colour and its background


@cache
def _style(colour: Color | None, ground: Color) -> Style:
    if colour is None:
        return Style(bgcolor=ground.rich_color)
    return Style(color=colour.rich_color, bgcolor=ground.rich_color, bold=colour != ground or None)


def _segments(row: list[Char]) -> list[Segment]:
    """A space takes its neighbours' colour, since each change of colour costs some 40 bytes."""
    inks = {ground: colour for c, colour, ground in row if c != " "}
    return [
        Segment(c, _style(inks.get(ground) if c == " " else colour, ground))
        for c, colour, ground in row
    ]


def _ink_on(ground: Color) -> Color:
    return _BLACK if ground.brightness > 0.5 else _WHITE


class Painter:
    def __init__(self, theme: Theme, ascii_only: bool, eyes: str) -> None:
        self._ascii, self._eyes = ascii_only, eyes

        def themed(colour: str | None, dark: str, light: str) -> Color:
            usable = colour and not colour.startswith("ansi")
            return Color.parse(colour if colour and usable else dark if theme.dark else light)

        back = themed(theme.background, "#121212", "#e0e0e0")
        ink = _ink_on(back)
        self._floor = back.blend(_WHITE, 0.09 if theme.dark else 0.8)
        self._back = back
        wall = themed(theme.primary, "#0178d4", "#004578").blend(back.blend(ink, 0.4), 0.6)
        self._walls = wall, back.blend(ink, 0.3)
        self.palette = {
            "ink": ink,
            "faint": self._floor.blend(ink, 0.35),
            "fog": back.blend(ink, 0.16),
            "you": themed(None, "#f2ece4", "#3b3540"),
            "agent": themed(None, "#ff7ac6", "#c2187a"),
            "cheese": themed(None, "#ffc933", "#e39a00"),
            "danger": themed(None, "#ff5c4d", "#cc2211"),
            "cliff": themed(None, "#e0655a", "#a03028"),
            "mud": themed(None, "#c08a4e", "#7a4a1a"),
            "ice": themed(None, "#9fe3ff", "#1f8fc4"),
            "key": themed(None, "#4fe0a0", "#0d8050"),
        }
        bright = [_SCALE.get_color(shade / (SHADES - 1)) for shade in range(SHADES)]
        self.shades = bright + [colour.blend(self._floor, 0.62) for colour in bright]
        self.cell = lru_cache(4096)(self._cell)
        self.speck = lru_cache(4096)(self._speck)

    def _cell(self, look: Look, scale: int) -> list[list[Segment]]:
        """A cell of `2 * scale` by `scale` characters, row by row."""
        ground, width = self._ground(look), 2 * scale
        rows: list[list[Char]] = [[(" ", ground, ground)] * width for _ in range(scale)]
        sprite = TILES.get(look.tile)
        if look.figure:
            self._stamp(rows, FIGURES[look.figure], look.figure == Figure.BOTH)
        elif look.tile == Tile.WALL:
            wall = self._tint(look)
            rows = [[("█", wall, wall)] * width for _ in range(scale)]
            if look.variant % MUTED and scale > 1 and not self._ascii:
                rows[-1] = [("▀", wall, wall.blend(_BLACK, 0.4))] * width
        else:
            if sprite:
                self._stamp(rows, sprite)
            if not sprite or sprite.texture or look.tile == Tile.START:
                self._annotate(rows, look, ground)
        if look.pointed:
            self._bracket(rows)
        return [_segments(row) for row in rows]

    def _speck(self, upper: Look, lower: Look | None) -> Segment:
        """Two cells in one character."""
        for look in filter(None, (upper, lower)):
            if look.figure or look.pointed or look.tile == Tile.EXIT:
                return self.cell(look, 1)[0][0]
        if self._ascii:
            return self.cell(upper, 1)[0][0]
        top, bottom = self._tint(upper), self._tint(lower) if lower else self._back
        if top == bottom:
            return Segment("█" if upper.tile == Tile.WALL else " ", _style(top, top))
        if lower and lower.tile == Tile.WALL:
            return Segment("▄", _style(bottom, top))
        return Segment("▀", _style(top, bottom))

    def _tint(self, look: Look) -> Color:
        sprite = TILES.get(look.tile)
        if look.tile == Tile.WALL:
            return self._walls[look.variant // MUTED]
        if sprite and not sprite.texture:
            return self.palette[sprite.colour]
        if look.shade == NO_SHADE and Mark.NONE < look.mark < Mark.UNKNOWN:
            return self._floor.blend(self.palette[MARKS[look.mark][1]], 0.7)
        return self._ground(look._replace(variant=0))

    def _ground(self, look: Look) -> Color:
        if look.shade != NO_SHADE:
            return self.shades[look.shade]
        ground, sprite = self._floor.blend(self._back, 0.3 * look.variant), TILES.get(look.tile)
        if sprite and (sprite.texture or look.tile == Tile.TRAP):
            return ground.blend(self.palette[sprite.colour], 0.25)
        return ground

    def _stamp(self, rows: list[list[Char]], sprite: Sprite, shared: bool = False) -> None:
        scale, ground, colour = len(rows), rows[0][0][2], self.palette[sprite.colour]
        if sprite.texture:
            for y, row in enumerate(rows):
                pattern = sprite.small[:: -1 if y % 2 else 1] * scale
                row[:] = [(c, ground.blend(colour, 0.7), ground) for c in pattern]
            return
        if scale > 2 and sprite.pixels and not self._ascii:
            self._stamp_pixels(rows, sprite.pixels, colour)
            return
        drawn = scale == 2 and sprite.medium and not self._ascii
        art = sprite.medium if drawn else (sprite.small,)
        for y, row in enumerate(rows):
            line = y - (scale - len(art)) // 2
            text = art[line] if 0 <= line < len(art) else ""
            text = text.replace("EE", self._eyes).replace("E", self._eyes[1]).center(2 * scale)
            for x, c in enumerate(text):
                own = self.palette["agent"] if shared and x >= scale else colour
                cut_out = sprite.solid and not (drawn and c in _OUTLINE)
                row[x] = (c, _ink_on(own), own) if cut_out else (c, own, ground)

    def _stamp_pixels(self, rows: list[list[Char]], pictures: Sequence[str], colour: Color) -> None:
        size, ground = 2 * len(rows), rows[0][0][2]
        art = max(
            (each.split() for each in pictures),
            key=lambda a: (size // len(a) * len(a), len(a)),
        )
        zoom = size // len(art)
        margin = (size - zoom * len(art)) // 2
        inks = {
            "x": colour, "d": colour.blend(_BLACK, 0.35), "k": _ink_on(colour),
            "p": Color(240, 150, 160), "a": self.palette["agent"],
        }  # fmt: skip

        def pixel(y: int, x: int) -> Color:
            y, x = (y - margin) // zoom, (x - margin) // zoom
            return inks.get(art[y][x], ground) if 0 <= min(y, x) <= max(y, x) < len(art) else ground

        for y, row in enumerate(rows):
            for x in range(size):
                top, bottom = pixel(2 * y, x), pixel(2 * y + 1, x)
                if top == bottom:
                    row[x] = (" " if top == ground else "█", top, top)
                else:
                    row[x] = ("▄", bottom, top) if top == ground else ("▀", top, bottom)

    def _annotate(self, rows: list[list[Char]], look: Look, ground: Color) -> None:
        scale, ink = len(rows), _ink_on(ground)
        if scale > 3 and look.label == NO_LABEL and not self._ascii:
            if look.mark >= Mark.ARROW:
                self._stamp_pixels(
                    rows, [LARGE_ARROWS[look.mark - Mark.ARROW]], ground.blend(ink, 0.7)
                )
                return
            if look.mark in LARGE_TRAILS and look.tile == Tile.FLOOR:
                self._stamp_pixels(rows, [LARGE_TRAILS[Mark(look.mark)]], ground.blend(ink, 0.3))
                return
        lines = []
        if look.mark >= Mark.ARROW:
            lines.append((ARROWS[look.mark - Mark.ARROW], ink))
        elif look.mark:
            glyph, name = MARKS[look.mark]
            lines.append((glyph, self.palette[name] if look.shade == NO_SHADE else ink))
        if look.label != NO_LABEL:
            lines.append((_fitted(look.label / 1000, 2 * scale - 1), ink))
        for y, (text, colour) in enumerate(lines, (scale - len(lines)) // 2):
            left = (2 * scale - len(text)) // 2
            if look.tile == Tile.START:
                rows[y][:] = [(" ", ground, ground)] * 2 * scale
            rows[y][left : left + len(text)] = [(c, colour, ground) for c in text]

    def _bracket(self, rows: list[list[Char]]) -> None:
        colour = self.palette["cheese"]
        if len(rows) == 1:
            shown = "".join(c for c, _, _ in rows[0])
            rows[0] = [(c, _BLACK, colour) for c in {"██": "##", "  ": "[]"}.get(shown, shown)]
            return
        for y, corners in (0, "┏┓"), (-1, "┗┛"):
            for x, corner in zip((0, -1), corners, strict=True):
                rows[y][x] = (corner, _BLACK, colour)


def _fitted(value: float, width: int) -> str:
    """As many digits as fit, or nothing."""
    for places in (2, 1, 0):
        text = f"{round(value, places) + 0.0:.{places}f}"
        text = text.rstrip("0").rstrip(".") if places else text
        text = text.replace("0.", ".", 1) if len(text) > width and abs(value) < 1 else text
        if len(text) <= width + (places == 0):
            return text
    return ""
