"""The level editor."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from mazegame.arrays import Mask
from mazegame.errors import MazeError
from mazegame.solving.routes import LOOP
from mazegame.solving.solver import Solution, aimed_route, solve
from mazegame.storage.document import Document
from mazegame.storage.drafts import DraftStore
from mazegame.text import printable
from mazegame.tui.background import LatestJob
from mazegame.tui.board.scene import Badge, Scene, is_frozen
from mazegame.tui.board.widget import Board
from mazegame.tui.clocks import Alarm
from mazegame.tui.keys import ZOOM, key, leaving, movement
from mazegame.tui.play.screen import try_out
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.screens.dialogs import Form, rules_form
from mazegame.tui.shell import Shell
from mazegame.tui.widgets.brushes import Brushes
from mazegame.tui.widgets.parts import Section
from mazegame.world.actions import OFFSETS, initials
from mazegame.world.draft import Draft, blank_level, resized
from mazegame.world.level import Cell, Level, parse_size
from mazegame.world.numbers import format_number, parse_number
from mazegame.world.tiles import TILE_OF_MARK, USUAL_MARK, Tile

_RIGHT_BUTTON = 3
_KEEP_AFTER_SECONDS = 3
_CELLS_SOLVED_AT_ONCE = 50_000
_KEYPAD = {".": "decimal", "-": "subtract"}


class EditorScreen(MazeScreen):
    tab = "Yours"
    guide = (
        "Type a tile's mark to set the cell and move on, as in a text file. Or pick a tile and"
        " drag the mouse; the right button rubs out. Unsaved work is there when you come back."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move the cursor", letters=False),
        key("p", "try", "Try", "Play the level; escape comes back", show=True),
        key("ctrl+s", "save", "Save", "Save the level", show=True),
        key("u", "undo", "Undo", "Undo", show=True),
        key("y", "redo", "Redo", "Redo"),
        key("r", "resize", "Size", "Change the size", show=True),
        key("o", "options", "Rules", "Set the title, the rewards and slip", show=True),
        key("dollar_sign", "reward", "Reward", "Give this cell a reward of its own"),
        key("space", "paint", "Paint", "Put the chosen tile here, or take it away"),
        key("enter", "next_row", "Next row", "Go to the start of the next row"),
        key("backspace", "rub_out", "Rub out", "Go back a cell, and make it floor"),
        # As bindings, not key events, so that they stay in order with the arrow keys.
        *(
            Binding(typed, f"type({tile})", show=False)
            for mark, tile in (TILE_OF_MARK | {m: t for t, m in USUAL_MARK.items()}).items()
            for typed in {mark, mark.lower(), _KEYPAD.get(mark, mark)}
        ),
        ZOOM,
        *leaving(),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__("")
        self.document, self.draft = document, Draft(document.level)
        self.cursor: Cell = (0, 0)
        self._brushes, self._notes = Brushes(self.board), Section("File", id="notes")
        self._drafts = DraftStore(document)
        self._solving = LatestJob(self, self._show_problem)
        self._solution: Solution | None = None
        self._route: Mask | None = None
        self._just_wrapped = False
        self._keeping = Alarm(self)
        self._keeping_problem = ""

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield Vertical(self._brushes, self._notes, id="panel")

    def on_mount(self) -> None:
        document = self.document
        self.draft.set(document.first_draft)
        try:
            unsaved = self._drafts.recover(self._tell_of_outdated_draft)
        except MazeError as error:
            self.complain(str(error))
            unsaved = None
        self._try_to_keep(self._drafts.check)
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

    def release(self) -> list[str]:
        self._keeping.cancel()
        self._drafts.release()
        return []

    @property
    def holds_input(self) -> bool:
        return self.background.is_busy

    def _tell_of_outdated_draft(self, path: Path) -> None:
        told = f"The file has changed since your unsaved work, which is now {printable(path)}"
        self.notify(told, severity="warning", markup=False, timeout=15)

    def _try_to_keep(self, keep: Callable[[], None]) -> None:
        try:
            keep()
        except MazeError as error:
            if not self._keeping_problem:
                self.complain(f"Unsaved work is not being kept. {error}")
            self._keeping_problem = "Unsaved work is not being kept: save before you leave.\n"
        else:
            self._keeping_problem = ""
        self.redraw()

    def redraw(self) -> None:
        level, document = self.draft.level, self.document
        pointer = {self.cursor: Badge.POINTER}
        self.board.show(
            Scene(
                level.grid,
                self.cursor,
                trail=self._route,
                badges=pointer,
                rewards=level.own_rewards,
                wind=level.wind,
                is_frozen=is_frozen(level),
            )
        )
        unsaved = level != document.level or document.is_new
        self.heading.set(level.title, (" (unsaved)" if unsaved else "", "not bold"))
        par = f"Par {self._solution.par}" if self._solution else "No par"
        self.tally.set(
            f"Cell {self.cursor[0]},{self.cursor[1]}   Size {level.rows}x{level.cols}   ",
            (par, "bold"),
        )
        elsewhere = "Saving adds it to your own levels."
        if document.path:
            elsewhere += " The original is left alone."
        where = printable(document.path) if document.writable else elsewhere
        self._notes.set((self._keeping_problem, "bold $text-error"), where)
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

        def submit(answers: dict[str, str]) -> Level:
            size = parse_size(answers["size"])
            untouched = level == blank_level(level.rows, level.cols)
            return blank_level(*size) if untouched else resized(level, *size)

        self.app.push_screen(
            Form(
                "Size: rows x columns",
                {"size": (f"{level.rows}x{level.cols}", "")},
                submit,
                self._set,
            )
        )

    def action_reward(self) -> None:
        level, cell = self.draft.level, self.cursor
        tile, reward = level.meaning(cell)

        def submit(answers: dict[str, str]) -> Level:
            typed = answers["reward"]
            return level.with_tile(cell, tile, parse_number("a reward", typed) if typed else None)

        field = "" if reward is None else format_number(reward), "the tile's own"
        title = f"For entering this {tile.name.lower()}"
        self.app.push_screen(Form(title, {"reward": field}, submit, self._set))

    def action_options(self) -> None:
        self.app.push_screen(
            rules_form(
                "Title and rules", self.draft.level, lambda level: level, self._set, words=True
            )
        )

    def action_try(self) -> None:
        level = self.draft.level
        self.background.run(lambda: solve(level), partial(try_out, self.game))

    def action_save(self) -> None:
        try:
            path = self.document.save(self.draft.level)
        except MazeError as error:
            self.complain(str(error))
            return
        self._drafts.discard()
        self._drafts = DraftStore(self.document)
        self.notify(f"Saved as {printable(path)}", markup=False)
        self.redraw()

    def _set(self, level: Level) -> None:
        self.draft.set(level)
        self._changed()

    def _place_cursor(self, row: int, col: int) -> None:
        self.cursor = self.draft.level.nearest_cell(row, col)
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
        if self._solving.is_busy or level.grid.size > _CELLS_SOLVED_AT_ONCE:
            self.prompt.say("Working out par…")
        self._solving.run(lambda: solve(level), self._show_solution)
        self._keeping.after(_KEEP_AFTER_SECONDS, lambda: self._try_to_keep(self.keep))
        self.redraw()

    def _show_solution(self, solution: Solution) -> None:
        grid = solution.level.grid
        self._solution, self._route = solution, np.zeros(grid.shape, bool)
        route = aimed_route(solution)
        self._route.flat[solution.rules.space.cells(route.states[1:])] = True
        if solution.rules.space.opening.cats and not solution.rules.slippery:
            self.prompt.say(f"Ready to play. Best: {initials(route.actions)}", _HINT)
        elif not solution.rules.slippery:
            self.prompt.say("Ready to play. The dots are the best route.", _HINT)
        elif route.ending == LOOP:
            self._route = None
            self.prompt.say("Ready to play. The best play leans on slips, so has no route.", _HINT)
        else:
            self.prompt.say("Ready to play. The dots are the best play, if nothing slips.", _HINT)
        self.redraw()

    def _show_problem(self, problem: MazeError) -> None:
        self._solution = self._route = None
        self.prompt.say("It cannot be played yet:", str(problem), "bad")
        self.redraw()


_HINT = "Type marks such as [#] [.] [S] [G], or drag the mouse. [p] tries it, [ctrl+s] saves."


def edit(game: Shell, document: Document) -> None:
    game.go_to(lambda: EditorScreen(document))
