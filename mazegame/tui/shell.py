"""What every screen is given: scores, a way to open another, and keeping the person's work.

It knows no screen by name, so a new one changes nothing here.
"""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from mazegame.errors import MazeError
from mazegame.storage import preferences
from mazegame.storage.scores import Scores
from mazegame.text import printable
from mazegame.tui.ascii import AsciiFilter
from mazegame.tui.board.palette import Depth
from mazegame.tui.input_queue import InputQueue
from mazegame.tui.keys import documented
from mazegame.tui.terminal import stop_until_resumed
from mazegame.world.level import Level


class Workspace(Screen[None]):
    """A screen that may hold work."""

    tab: ClassVar[str] = ""  # of the menu, that leads here

    def keep(self) -> None:
        """Save whatever would be lost if the game ended now. Any thread may call this."""

    def release(self) -> list[str]:
        """Stop whatever runs, let go of files, and return anything that is still to be told."""
        return []

    def hold_still(self) -> None:
        """The person is looking away, so stop any clock that runs against them."""


class Shell(App[None]):
    TITLE = "mazegame"
    ALLOW_SELECT = False  # Textual crashes if a selection starts on a notice that has just gone
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend", show=False, priority=True),
    ]

    def __init__(self, first: Callable[[Shell], object], *, ascii_only: bool = False) -> None:
        super().__init__()
        self.ascii_only = ascii_only
        self._first = first
        self._ascii = [AsciiFilter()] if ascii_only else []
        self._open: list[Workspace] = []  # they may hold work even after the app has ended
        self._keeping = threading.Lock()
        self._events: asyncio.AbstractEventLoop | None = None
        self.level: Level | None = None  # the latest that was played
        self.lesson_name = ""  # likewise
        self.parting_lines: list[str] = []  # for the terminal, once the game has closed
        self.input_queue = InputQueue(self, super().on_event)
        if (theme := preferences.theme()) in self.available_themes:
            self.theme = theme

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self.set_class(Depth.of(self.console.color_system) is Depth.COLOURS_16, "sixteen")
        self.theme_changed_signal.subscribe(self, lambda _: preferences.remember_theme(self.theme))
        try:
            self._first(self)
        except MazeError as error:
            self.exit(return_code=2, message=Text(f"mazegame: {error}"))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.input_queue.put(event)
        else:
            await super().on_event(event)

    def action_suspend(self) -> None:
        if sys.platform == "win32" or self.is_headless:
            return
        if isinstance(self.screen, Workspace):
            self.screen.hold_still()
        for problem in self.keep_work():  # a suspended job is often killed
            self.complain(problem)
        with self.suspend():
            stop_until_resumed()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def get_key_display(self, binding: Binding) -> str:
        if binding.key in ("enter", "backspace"):  # their symbols are missing from many fonts
            return binding.key
        return super().get_key_display(binding)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for binding in documented(screen):
            if not binding.action.startswith("move"):
                help_text = f"{binding.tooltip} ({self.get_key_display(binding)})"
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(binding.description, help_text.replace("[", r"\["), run)
        yield SystemCommand("Theme", "Choose dark or light colours", self.action_change_theme)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.complain)

    @property
    def tab(self) -> str:
        return self._open[0].tab if self._open else ""

    def go_to(self, make_screen: Callable[[], Workspace]) -> None:
        """Close everything first, since the new screen may want the same files."""
        for problem in self.close_work():
            self.complain(problem)
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.open_above(make_screen())

    def open_above(self, screen: Workspace) -> None:
        self._open.append(screen)
        self.push_screen(screen)

    def back(self) -> None:
        """To the screen below, or from the bottom one to the menu."""
        if len(self.screen_stack) <= 2:
            self.open_menu()
            return
        if self.screen in self._open:
            for problem in self.keep_work() + self._open.pop().release():
                self.complain(problem)
        self.pop_screen()

    def open_menu(self) -> None:
        raise NotImplementedError

    def complain(self, problem: str | MazeError) -> None:
        self.notify(printable(problem), severity="error", markup=False, timeout=10)

    def stop(self, status: int) -> None:
        """Quit, from a signal handler."""
        if self._events is not None and not self._events.is_closed():
            self._events.call_soon_threadsafe(partial(self.exit, return_code=status))

    def keep_work(self) -> list[str]:
        """Save everything that is open, from any thread, and return what went wrong."""
        problems = []
        with self._keeping:
            for screen in list(self._open):
                try:
                    screen.keep()
                except MazeError as error:
                    problems.append(f"your work could not be kept: {error}")
        return problems

    def close_work(self) -> list[str]:
        """Stop and save everything that is open, and return what went wrong."""
        problems = self.keep_work()
        while self._open:
            problems += self._open.pop().release()
        return problems
