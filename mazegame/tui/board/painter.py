"""Turns the look of a cell into coloured text, in the theme's colours."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from mazegame.tui.board.palette import BLACK, WHITE, Depth, Hue, Palette, ink_on
from mazegame.tui.board.scene import MUTED, NO_LABEL, NO_SHADE, SHADES, Badge, Figure, Look, Mark
from mazegame.tui.board.sprites import (
    BADGE_GLYPHS,
    FIGURES,
    LARGE_ARROWS,
    LARGE_TRAILS,
    MARK_GLYPHS,
    TILE_SPRITES,
    Sprite,
)
from mazegame.world.actions import ARROWS
from mazegame.world.tiles import Tile

_OUTLINE = set(" █▀▄▙▟▜▛▲")
_PINK = Color(255, 135, 175)
_STIPPLE = "░"

Char = tuple[str, Color, Color]  # the character, its colour and its background


@cache
def _style(colour: Color | None, ground: Color, bold: bool) -> Style:
    if colour is None:
        return Style(bgcolor=ground.rich_color)
    bold = bold and colour != ground
    return Style(color=colour.rich_color, bgcolor=ground.rich_color, bold=bold or None)


class Painter:
    def __init__(self, palette: Palette, ascii_only: bool, eyes: str) -> None:
        self.palette, self._hues = palette, palette.hues
        self._ascii, self._eyes = ascii_only, eyes
        self._bold = palette.depth is not Depth.COLOURS_16  # there, bold is another colour
        self.cell = lru_cache(4096)(self._cell)
        self.speck = lru_cache(4096)(self._speck)

    def _cell(self, look: Look, scale: int) -> list[list[Segment]]:
        """A cell of `2 * scale` by `scale` characters, row by row."""
        ground, width = self._ground(look), 2 * scale
        rows: list[list[Char]] = [[(" ", ground, ground)] * width for _ in range(scale)]
        sprite = TILE_SPRITES.get(look.tile)
        if look.figure:
            self._stamp(rows, FIGURES[look.figure], look.figure in (Figure.BOTH, Figure.BOTH_DEAD))
        elif look.tile == Tile.WALL:
            wall, face, _ = self._wall(look)
            rows = [[("█", wall, wall)] * width for _ in range(scale)]
            if look.variant % MUTED and scale > 1 and not self._ascii:
                rows[-1] = [("▀", wall, face)] * width
        else:
            if self._is_stippled(look):
                rows = [[(_STIPPLE, self._tint(look), ground)] * width for _ in range(scale)]
            elif sprite and not (sprite.texture and scale > 1 and look.label != NO_LABEL):
                self._stamp(rows, sprite)
            elif sprite:  # a texture would run into the figure, so it keeps to another row
                self._stamp(
                    rows[:1] if look.mark else rows[-1:],
                    sprite._replace(small=sprite.small * scale),
                )
            if not sprite or sprite.texture or look.tile == Tile.START:
                self._annotate(rows, look, ground)
        if look.reward != NO_LABEL and scale > 1 and not look.figure and look.label == NO_LABEL:
            self._price(rows[0 if look.tile == Tile.EXIT else -1], look.reward / 1000)
        if look.badge == Badge.POINTER:
            self._bracket(rows)
        elif look.badge in (Badge.FAINT_GLOW, Badge.GLOW):
            glow = "█" if look.badge == Badge.GLOW else "░", self._hues["agent"].ink, ground
            rows[-1][-scale:] = [glow] * scale
        elif look.badge:
            self._pin(rows, look.badge)
        return [self._segments(row) for row in rows]

    def _segments(self, row: list[Char]) -> list[Segment]:
        """A space takes its neighbours' colour, as each change of colour costs some 40 bytes."""
        inks = {ground: colour for c, colour, ground in row if c != " "}
        return [
            Segment(c, _style(inks.get(ground) if c == " " else colour, ground, self._bold))
            for c, colour, ground in row
        ]

    def _speck(self, upper: Look, lower: Look | None) -> Segment:
        """Two cells in one character."""
        for look in filter(None, (upper, lower)):
            if look.figure or look.badge or look.tile in (Tile.EXIT, Tile.CAT):
                return self.cell(look, 1)[0][0]
        if self._ascii:
            return self.cell(upper, 1)[0][0]
        top, bottom = self._tint(upper), self._tint(lower) if lower else self.palette.back
        if top == bottom:
            return Segment("█" if upper.tile == Tile.WALL else " ", _style(top, top, False))
        if lower and lower.tile == Tile.WALL:
            return Segment("▄", _style(bottom, top, False))
        return Segment("▀", _style(top, bottom, False))

    def _wall(self, look: Look) -> Hue:
        return self._hues["muted wall" if look.variant >= MUTED else "wall"]

    def _is_stippled(self, look: Look) -> bool:
        return self.palette.depth is Depth.COLOURS_16 and look.shade >= SHADES

    def _tint(self, look: Look) -> Color:
        sprite = TILE_SPRITES.get(look.tile)
        if look.tile == Tile.WALL:
            return self._wall(look).ink
        if sprite and not sprite.texture:
            return self._hues[sprite.colour].ink
        if look.shade != NO_SHADE:
            return self.palette.shades[look.shade]
        if Mark.NONE < look.mark < Mark.UNKNOWN:
            return self.palette.mix(
                self.palette.floors[0], self._hues[MARK_GLYPHS[look.mark][1]].ink, 0.7
            )
        return self._ground(look._replace(variant=0))

    def _ground(self, look: Look) -> Color:
        sprite = TILE_SPRITES.get(look.tile)
        if look.figure >= Figure.CAT and look.tile in (Tile.EXIT, Tile.KEY, Tile.CRUMB):
            return self._hues[TILE_SPRITES[look.tile].colour].ink  # or the cat would hide it
        if look.shade != NO_SHADE and not self._is_stippled(look):
            return self.palette.shades[look.shade]
        if sprite and (sprite.texture or look.tile == Tile.TRAP):
            return self._hues[sprite.colour].ground
        return self.palette.floors[look.variant % MUTED]

    def _stamp(self, rows: list[list[Char]], sprite: Sprite, shared: bool = False) -> None:
        scale, ground, hue = len(rows), rows[0][0][2], self._hues[sprite.colour]
        colour = hue.ink
        if sprite.texture:
            for y, row in enumerate(rows):
                pattern = sprite.small[:: -1 if y % 2 else 1] * scale
                row[:] = [(c, self.palette.mix(ground, colour, 0.7), ground) for c in pattern]
            return
        if scale > 2 and sprite.pixels and not self._ascii:
            self._stamp_pixels(rows, sprite.pixels, colour, hue.shadow)
            return
        drawn = scale == 2 and sprite.medium and not self._ascii
        art = sprite.medium if drawn else (sprite.small,)
        for y, row in enumerate(rows):
            line = y - (scale - len(art)) // 2
            text = art[line] if 0 <= line < len(art) else ""
            text = text.replace("EE", self._eyes).replace("E", self._eyes[1]).center(2 * scale)
            for x, c in enumerate(text):
                own = self._hues["agent"].ink if shared and x >= scale else colour
                cut_out = sprite.solid and not (drawn and c in _OUTLINE)
                row[x] = (c, ink_on(own), own) if cut_out else (c, own, ground)

    def _stamp_pixels(
        self, rows: list[list[Char]], pictures: Sequence[str], colour: Color, shadow: Color = BLACK
    ) -> None:
        size, ground = 2 * len(rows), rows[0][0][2]
        art = max(
            (each.split() for each in pictures),
            key=lambda a: (size // len(a) * len(a), len(a)),
        )
        zoom = size // len(art)
        margin = (size - zoom * len(art)) // 2
        inks = {
            "x": colour,
            "d": shadow,
            "k": ink_on(colour),
            "p": _PINK,
            "a": self._hues["agent"].ink,
            "g": self._hues["key"].ink,
            "w": self._hues["you"].ink,
            "y": self._hues["cheese"].ink,
        }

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
        scale, ink = len(rows), ink_on(ground)
        if scale > 3 and look.label == NO_LABEL and not self._ascii:
            if look.mark >= Mark.ARROW:
                self._stamp_pixels(
                    rows, [LARGE_ARROWS[look.mark - Mark.ARROW]], self.palette.mix(ground, ink, 0.7)
                )
                return
            if look.mark in LARGE_TRAILS and look.tile == Tile.FLOOR:
                self._stamp_pixels(rows, [LARGE_TRAILS[Mark(look.mark)]], self._hues["faint"].ink)
                return
        lines = []
        if look.mark >= Mark.ARROW:
            lines.append((ARROWS[look.mark - Mark.ARROW], ink))
        elif look.mark:
            glyph, name = MARK_GLYPHS[look.mark]
            is_on_floor = ground in self.palette.floors
            lines.append((glyph, self._hues[name].ink if is_on_floor else ink))
        if look.label != NO_LABEL:
            lines.append((_fitted(look.label / 1000, 2 * scale - 1), ink))
        for y, (text, colour) in enumerate(lines, (scale - len(lines)) // 2):
            left = (2 * scale - len(text)) // 2
            if look.tile == Tile.START:
                rows[y][:] = [(" ", ground, ground)] * 2 * scale
            rows[y][left : left + len(text)] = [(c, colour, ground) for c in text]

    def _price(self, row: list[Char], reward: float) -> None:
        width, ground = len(row), self.palette.back
        text = ("+" if reward > 0 else "") + _fitted(reward, width - 1 - (reward > 0))
        left = (width - len(text)) // 2
        row[left : left + len(text)] = [(c, ink_on(ground), ground) for c in text]

    def _pin(self, rows: list[list[Char]], badge: int) -> None:
        """In the middle of the cell."""
        is_fatal, scale = badge == Badge.FATAL, len(rows)
        colour = self._hues["danger" if is_fatal else "key"].ink
        glyph = BADGE_GLYPHS[badge]
        half = 1 if scale < 4 else 2
        text = (glyph * 2 if len(glyph) == 1 else glyph).center(2 * half)
        pin = [(c, ink_on(colour), colour) for c in text]
        rows[(scale - 1) // 2][scale - half : scale + half] = pin

    def _bracket(self, rows: list[list[Char]]) -> None:
        colour = WHITE
        if len(rows) == 1:
            shown = "".join(c for c, _, _ in rows[0])
            rows[0] = [(c, BLACK, colour) for c in {"██": "##", "  ": "[]"}.get(shown, shown)]
            return
        for y, corners in (0, "┏┓"), (-1, "┗┛"):
            for x, corner in zip((0, -1), corners, strict=True):
                rows[y][x] = (corner, BLACK, colour)


def _fitted(value: float, width: int) -> str:
    """As many digits as fit, or nothing."""
    for size, unit in (1e6, "M"), (1e3, "k"):
        if abs(value) >= size and len(f"{value:.0f}") > width:
            digits = _fitted(value / size, width - 1)
            return digits and digits + unit
    for places in (2, 1, 0):
        text = f"{round(value, places) + 0.0:.{places}f}"
        text = text.rstrip("0").rstrip(".") if places else text
        text = text.replace("0.", ".", 1) if len(text) > width and abs(value) < 1 else text
        if len(text) <= width + (places == 0):
            return text
    return ""
