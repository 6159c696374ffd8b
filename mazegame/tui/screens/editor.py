"""The level editor."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.timer import Timer
from textual.widget import Widget

from mazegame.engine.draft import Draft, blank_level, resized
from mazegame.engine.errors import MazeError
from mazegame.engine.level import TILE_OF_MARK, Cell, Level, Tile, parse_size
from mazegame.engine.rules import OFFSETS, Mask
from mazegame.engine.solver import Solution, solve
from mazegame.storage.document import Document
from mazegame.storage.drafts import DraftStore
from mazegame.text import printable
from mazegame.tui.background import Latest
from mazegame.tui.board.scene import Scene
from mazegame.tui.board.widget import Board
from mazegame.tui.keys import ZOOM, key, leaving, movement
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.screens.dialogs import Form, rules_form
from mazegame.tui.widgets.brushes import Brushes
from mazegame.tui.widgets.parts import Section

_RIGHT_BUTTON = 3
_KEEP_AFTER_SECONDS = 3


class EditorScreen(MazeScreen):
    guide = (
        "Type a tile's mark to set the cell and move on, as in a text file. Or pick a tile and"
        " drag the mouse; the right button rubs out. Unsaved work is there when you come back."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move the cursor", letters=False),
        key("p", "try", "Try", "Play the level; escape comes back", show=True),
        key("ctrl+s", "save", "Save", "Save the level", show=True),
        key("u,ctrl+z", "undo", "Undo", "Undo", show=True),
        key("y,ctrl+y", "redo", "Redo", "Redo"),
        key("r", "resize", "Size", "Change the size", show=True),
        key("o", "options", "Rules", "Set the title, the rewards and slip", show=True),
        key("space", "paint", "Paint", "Put the chosen tile here, or take it away"),
        key("enter", "next_row", "Next row", "Go to the start of the next row"),
        key("backspace", "rub_out", "Rub out", "Go back a cell, and make it floor"),
        # As bindings, not key events, so that they stay in order with the arrow keys.
        *(
            Binding(typed, f"type({tile})", show=False)
            for mark, tile in TILE_OF_MARK.items()
            for typed in {mark, mark.lower()}
        ),
        ZOOM,
        *leaving(),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__("")
        self.document, self.draft = document, Draft(document.level)
        self.cursor: Cell = (0, 0)
        self._brushes, self._notes = Brushes(self.board), Section("File", id="notes")
        self._drafts = DraftStore(document.path)
        self._solving = Latest(self, self._show_problem)
        self._solution: Solution | None = None
        self._route: Mask | None = None
        self._just_wrapped = False
        self._keep_timer: Timer | None = None

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield Vertical(self._brushes, self._notes, id="panel")

    def on_mount(self) -> None:
        document = self.document
        self.draft.set(document.first_draft)
        try:
            unsaved = self._drafts.recover(document.size)
        except MazeError as error:
            self.complain(str(error))
            unsaved = None
        if unsaved is not None:
            self.draft.set(unsaved)
            self.notify("Your unsaved work is back. Press u to undo it.")
        elif document.is_new and document.size is None:
            self.action_resize()
        self._changed()

    def keep(self) -> None:
        if self.draft.level == self.document.level:
            self._drafts.discard()
        else:
            self._drafts.keep(self.draft.level)

    def release(self) -> None:
        self._drafts.release()

    def redraw(self) -> None:
        level, document = self.draft.level, self.document
        self.board.show(Scene(level.grid, self.cursor, trail=self._route, pointer=self.cursor))
        unsaved = level != document.level or document.is_new
        self.heading.set(level.title, (" (unsaved)" * unsaved, "not bold"))
        par = f"Par {self._solution.par}" if self._solution else "No par"
        self.tally.set(
            f"Cell {self.cursor[0]},{self.cursor[1]}   Size {level.rows}x{level.cols}   ",
            (par, "bold"),
        )
        elsewhere = "Saving adds it to your own levels." + " The original is left alone." * bool(
            document.path
        )
        self._notes.set(printable(document.path) if document.writable else elsewhere)
        self._brushes.show()

    def action_type(self, tile: int) -> None:
        self._brushes.tile = Tile(tile)
        self.draft.paint([self.cursor], Tile(tile))
        self._step_cursor(1)
        self._changed()

    def on_board_pointed(self, event: Board.Pointed) -> None:
        start = self.cursor if event.dragged else event.cell
        length = np.abs(np.subtract(start, event.cell)).max() + 1  # a quick drag skips cells
        line = np.linspace(start, event.cell, length).round().astype(int).tolist()
        tile = Tile.FLOOR if event.button == _RIGHT_BUTTON else self._brushes.tile
        self.draft.paint(map(tuple, line), tile, same_stroke=event.dragged)
        self.cursor = event.cell
        self._changed()

    def action_move(self, action: int) -> None:
        self._place_cursor(self.cursor[0] + OFFSETS[action][0], self.cursor[1] + OFFSETS[action][1])
        self.redraw()

    def action_next_row(self) -> None:
        self._place_cursor(self.cursor[0] + (not self._just_wrapped), 0)
        self.redraw()

    def action_paint(self) -> None:
        brush = self._brushes.tile
        self.draft.paint(
            [self.cursor], Tile.FLOOR if self.draft.level.grid[self.cursor] == brush else brush
        )
        self._changed()

    def action_rub_out(self) -> None:
        self._step_cursor(-1)
        self.draft.paint([self.cursor], Tile.FLOOR)
        self._changed()

    def action_undo(self) -> None:
        self.draft.undo()
        self._changed()

    def action_redo(self) -> None:
        self.draft.redo()
        self._changed()

    def action_resize(self) -> None:
        level = self.draft.level

        def submit(answers: dict[str, str]) -> None:
            size = parse_size(answers["size"])
            untouched = level == blank_level(level.rows, level.cols)
            self._set(blank_level(*size) if untouched else resized(level, *size))

        self.app.push_screen(
            Form("Size: rows x columns", {"size": (f"{level.rows}x{level.cols}", "")}, submit)
        )

    def action_options(self) -> None:
        self.app.push_screen(rules_form("Title and rules", self.draft.level, self._set, words=True))

    def action_try(self) -> None:
        level = self.draft.level
        self.background.run(lambda: solve(level), self.game.try_out)

    def action_save(self) -> None:
        try:
            path = self.document.save(self.draft.level)
        except MazeError as error:
            self.complain(str(error))
            return
        self._drafts.discard()
        self._drafts = DraftStore(path)
        self.notify(f"Saved as {printable(path)}", markup=False)
        self.redraw()

    def _set(self, level: Level) -> None:
        self.draft.set(level)
        self._changed()

    def _place_cursor(self, row: int, col: int) -> None:
        level = self.draft.level
        self.cursor = min(max(row, 0), level.rows - 1), min(max(col, 0), level.cols - 1)
        self._just_wrapped = False

    def _step_cursor(self, by: int) -> None:
        level = self.draft.level
        index = min(max(self.cursor[0] * level.cols + self.cursor[1] + by, 0), level.grid.size - 1)
        self.cursor = divmod(index, level.cols)
        self._just_wrapped = by > 0 and self.cursor[1] == 0

    def _changed(self) -> None:
        level = self.draft.level
        if self.cursor[0] >= level.rows or self.cursor[1] >= level.cols:
            self._place_cursor(*self.cursor)
        if self._route is not None and self._route.shape != level.grid.shape:
            self._route = None
        if self._solving.is_busy or level.grid.size > 50_000:
            self.prompt.say("Working out par…")
        self._solving.run(lambda: solve(level), self._show_solution)
        if self._keep_timer is not None:
            self._keep_timer.stop()
        self._keep_timer = self.set_timer(_KEEP_AFTER_SECONDS, self.game.keep_work)
        self.redraw()

    def _show_solution(self, solution: Solution) -> None:
        grid = solution.level.grid
        self._solution, self._route = solution, np.zeros(grid.shape, bool)
        self._route.flat[solution.route.states[1:] % grid.size] = True
        self.prompt.say("Ready to play. The dots are the best route.", _HINT)
        self.redraw()

    def _show_problem(self, problem: str) -> None:
        self._solution = self._route = None
        self.prompt.say("It cannot be played yet:", problem, "bad")
        self.redraw()


_HINT = "Type marks such as [#] [.] [S] [G], or drag the mouse. [p] tries it, [ctrl+s] saves."
