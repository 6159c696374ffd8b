"""What a terminal really gets, once Rich has cut each colour down to its depth."""

import pytest
from rich.color import ColorSystem
from textual.theme import BUILTIN_THEMES

from mazegame.tui.board.painter import Painter
from mazegame.tui.board.palette import Depth, palette_for
from mazegame.tui.board.scene import MUTED, NO_LABEL, NO_SHADE, SHADES, Look
from mazegame.world.tiles import Tile

SYSTEMS = {
    Depth.FULL: ColorSystem.TRUECOLOR,
    Depth.COLOURS_256: ColorSystem.EIGHT_BIT,
    Depth.COLOURS_16: ColorSystem.STANDARD,
}


@pytest.mark.parametrize("theme", ["textual-dark", "textual-light"])
@pytest.mark.parametrize("depth", Depth)
def test_tiles_and_values_can_be_told_apart_and_equal_tiles_are_equal(depth, theme):
    painter = Painter(palette_for(BUILTIN_THEMES[theme], depth), False, "oo")

    def ground(tile, variant=0, shade=NO_SHADE):
        segment = painter.cell(Look(tile, variant, shade, 0, 0, 0, NO_LABEL), 1)[0][0]
        return segment.style.bgcolor.downgrade(SYSTEMS[depth]).get_ansi_codes()

    assert len({ground(t) for t in (Tile.FLOOR, Tile.WALL, Tile.MUD, Tile.ICE, Tile.CLIFF)}) == 5
    for tile in Tile.MUD, Tile.ICE, Tile.TRAP, Tile.CLIFF:
        assert ground(tile, 0) == ground(tile, 1)
    values = {ground(Tile.FLOOR, shade=shade) for shade in range(SHADES)}
    assert len(values) >= 6
    assert not values & {ground(Tile.WALL, MUTED), ground(Tile.FLOOR)}
