"""The tiles, with their pictures: the editor's brushes, and help's legend."""

from textual import events
from textual.content import Content
from textual.style import Style

from mazegame.tui.board.scene import Look
from mazegame.tui.board.widget import Board
from mazegame.tui.widgets.parts import Section
from mazegame.world.tiles import TILES, USUAL_MARK, Tile


def swatch(board: Board, tile: int) -> Content:
    (segments,) = board.painter.cell(Look(tile), 1)
    return Content.assemble(
        *((s.text, Style.from_rich_style(s.style)) for s in segments if s.style)
    )


def tile_legend(board: Board) -> list[Content]:
    return [
        Content.assemble(
            " " * 7, swatch(board, tile), f"  {tile.name.capitalize()}: {facts.meaning}"
        )
        for tile, facts in TILES.items()
        if facts.meaning
    ]


class Brushes(Section):
    def __init__(self, board: Board) -> None:
        super().__init__("Tiles", id="brushes")
        self.tile = Tile.WALL
        self._board = board
        self.styles.height = len(Tile) + 1

    def show(self) -> None:
        lines = [
            Content.assemble(
                "› " if tile == self.tile else "  ",
                swatch(self._board, tile),
                (f"  {USUAL_MARK[tile]}  ", "bold $text-accent"),
                (tile.name.lower(), "bold" if tile == self.tile else ""),
            )
            for tile in Tile
        ]
        self.set(Content("\n").join(lines))

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.y <= len(Tile):
            self.tile = Tile(event.y - 1)
            self.show()
