"""What the screens with a maze on them share."""

from collections.abc import Iterator
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widget import Widget

from mazegame.errors import MazeError
from mazegame.tui.background import LatestJob
from mazegame.tui.board.widget import Board
from mazegame.tui.keys import documented
from mazegame.tui.shell import Shell, Workspace
from mazegame.tui.widgets.parts import Prompt, Words
lazy from mazegame.tui.screens.dialogs import Help
lazy from mazegame.tui.widgets.brushes import tile_legend
lazy from mazegame.tui.widgets.footer import KeyLine

SMALLEST = 60, 18
_USUAL_HEIGHT = 24
_TALL = 32
_OTHER_LINES = 4  # the top line, the prompt and the footer


class MazeScreen(Workspace):
    """A title and a tally on top, the board beside a panel, a prompt, and the keys."""

    AUTO_FOCUS = ""
    guide: ClassVar[str] = ""  # for the help screen

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = Words(title, id="title")
        self.tally = Words(id="tally")
        self.board = Board(ascii_only=self.game.ascii_only)
        self.prompt = Prompt(id="prompt")
        self.background = LatestJob(self, self.complain)
        self._too_small = Words(id="too-small")

    @property
    def game(self) -> Shell:
        return cast(Shell, self.app)

    def compose(self) -> ComposeResult:
        self.redraw()  # so that the very first frame is whole
        yield Horizontal(self.heading, Words("? Help  q Quit", id="few-keys"), self.tally, id="top")
        yield Horizontal(*self.middle(), id="middle")
        yield self.prompt
        yield Container(id="keys")
        yield self._too_small

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, self._repaint)
        self.call_after_refresh(self._add_footer)  # the maze need not wait for it

    async def _add_footer(self) -> None:
        await self.query_one("#keys").mount(KeyLine())
        self.refresh_bindings()

    def _repaint(self, _theme: object) -> None:
        self.board.refresh()
        self.redraw()

    def middle(self) -> Iterator[Widget]:
        yield self.board

    def redraw(self) -> object:
        """Show the present state."""
        return None

    def on_screen_suspend(self) -> None:
        self.hold_still()

    def complain(self, problem: str | MazeError) -> None:
        self.game.complain(problem)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self._too_small.display = width < SMALLEST[0] or height < SMALLEST[1]
        self._too_small.set(
            f"The terminal is too small: {width}x{height}."
            f" Make it {SMALLEST[0]}x{SMALLEST[1]} or larger, or press q."
        )
        self.set_class(height >= _TALL, "tall")
        self.set_class(height < _USUAL_HEIGHT, "short")  # as under tmux's status line
        self.call_after_refresh(self._fit)

    def _fit(self) -> None:
        """The footer gives up its line, if that doubles the size of the maze."""
        self.set_class(self.board.would_grow(self.size.height - _OTHER_LINES), "squeezed")
        self.redraw()

    def action_zoom(self) -> None:
        if not self.board.cycle_zoom():
            self.notify("The whole maze is in view already.", timeout=2)
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(Help(self.guide, documented(self), tile_legend(self.board)))

    def action_back(self) -> None:
        self.game.back()
