"""What the screens with a maze on them share."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.widget import Widget

from mazegame.tui.background import Latest
from mazegame.tui.board.widget import Board
from mazegame.tui.widgets.parts import Prompt, Words

if TYPE_CHECKING:
    from mazegame.tui.app import MazeApp

SMALLEST = 60, 18


class MazeScreen(Screen[None]):
    """A title and a tally on top, the board beside a panel, a prompt, and the keys."""

    AUTO_FOCUS = ""
    guide: ClassVar[str] = ""  # for the help screen

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = Words(title, id="title")
        self.tally = Words(id="tally")
        self.board = Board(ascii_only=self.game.ascii_only)
        self.prompt = Prompt(id="prompt")
        self.background = Latest(self, self.complain)
        self._too_small = Words(id="too-small")

    @property
    def game(self) -> "MazeApp":
        return cast("MazeApp", self.app)

    def compose(self) -> ComposeResult:
        self.redraw()  # so that the very first frame is whole
        yield Horizontal(self.heading, self.tally, id="top")
        yield Horizontal(*self.middle(), id="middle")
        yield self.prompt
        yield Container(id="keys")
        yield self._too_small

    def on_mount(self) -> None:
        self.call_after_refresh(self._add_footer)  # the maze need not wait for it

    async def _add_footer(self) -> None:
        from textual.widgets import Footer

        await self.query_one("#keys").mount(Footer(compact=True, show_command_palette=False))
        self.refresh_bindings()

    def middle(self) -> Iterator[Widget]:
        yield self.board

    def redraw(self) -> object:
        """Show the present state."""
        return None

    def keep(self) -> None:
        """Save whatever would be lost if the game ended now. Any thread may call this."""

    def release(self) -> list[str]:
        """Stop whatever runs, let go of files, and return anything that is still to be told."""
        return []

    def hold_still(self) -> None:
        """The person is looking away, so stop any clock that runs against them."""

    def on_screen_suspend(self) -> None:
        self.hold_still()

    def complain(self, problem: str) -> None:
        self.notify(problem, severity="error", markup=False, timeout=8)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self._too_small.display = width < SMALLEST[0] or height < SMALLEST[1]
        self._too_small.set(
            f"The terminal is too small: {width}x{height}."
            f" Make it {SMALLEST[0]}x{SMALLEST[1]} or larger, or press q."
        )
        self.set_class(height >= 32, "tall")
        self.set_class(height < 24, "short")  # as under tmux's status line
        self.call_after_refresh(self.redraw)

    def action_zoom(self) -> None:
        if not self.board.cycle_zoom():
            self.notify("The whole maze is in view already.", timeout=2)
        self.redraw()

    def action_back(self) -> None:
        self.game.back()
