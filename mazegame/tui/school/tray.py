"""The pieces on offer."""

from collections.abc import Callable

from textual import events
from textual.content import Content

from mazegame.games.school.desk import Desk
from mazegame.games.school.pieces import Piece
from mazegame.text import number
from mazegame.tui.board.widget import Board
from mazegame.tui.school.picture import PIECE_LOOKS
from mazegame.tui.widgets.brushes import swatch
from mazegame.tui.widgets.parts import Section
from mazegame.world.tiles import Tile

_WHEN = {Piece.CRUMB: "once", Piece.FEEDER: "always", Piece.SHOCK: "always"}


class Tray(Section):
    def __init__(self, desk: Desk, board: Board, take: Callable[[int], None]) -> None:
        super().__init__("Pieces", id="tray")
        self._desk, self._board, self._take = desk, board, take
        self.styles.height = len(desk.lesson.offer) + 2

    def show(self) -> None:
        lesson = self._desk.lesson
        worth = f" cheese     {lesson.level.number('exit'):+g}"
        cheese = Content.assemble("  ", swatch(self._board, Tile.EXIT), worth)
        self.set(Content("\n").join([*map(self._line, lesson.offer), cheese]))

    def on_click(self, event: events.Click) -> None:
        self._take(event.y - 1)

    def _line(self, piece: Piece) -> Content:
        desk, is_in_hand = self._desk, piece is self._desk.in_hand
        reward = desk.lesson.rewards.get(piece)
        pays = (
            "" if reward is None else f"{'+' if reward > 0 else ''}{number(reward)} {_WHEN[piece]}"
        )
        return Content.assemble(
            ("› " if is_in_hand else "  ", "bold $text-accent"),
            swatch(self._board, PIECE_LOOKS[piece]),
            (f" {piece} ×{desk.left(piece)}".ljust(12), "bold" if is_in_hand else ""),
            pays,
        )
