"""The application: which screen is up, and keeping the person's work."""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from mazegame.engine.agent import Agent
from mazegame.engine.errors import MazeError
from mazegame.engine.level import Level
from mazegame.engine.solver import Solution, solve
from mazegame.engine.stars import Score
from mazegame.runs.coach import Coach
from mazegame.storage import catalog, preferences
from mazegame.storage.scores import Scores
from mazegame.text import printable
from mazegame.tui.ascii import AsciiFilter
from mazegame.tui.board.palette import Depth
from mazegame.tui.input_queue import InputQueue
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.screens.lab import LabScreen
from mazegame.tui.terminal import stop_until_resumed

# The other screens are imported when they are opened, to keep the first frame quick.
if TYPE_CHECKING:
    from mazegame.engine.racing.mode import Entry, Mode
    from mazegame.storage.document import Document


class MazeApp(App[None]):
    TITLE = "mazegame"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend", show=False, priority=True),
    ]

    def __init__(self, first: Callable[["MazeApp"], object], *, ascii_only: bool = False) -> None:
        super().__init__()
        self.ascii_only = ascii_only
        self._first = first
        self._ascii = [AsciiFilter()] * ascii_only
        self._open: list[MazeScreen] = []  # those that may hold work, even after the app has ended
        self._keeping = threading.Lock()
        self._events: asyncio.AbstractEventLoop | None = None
        self._level: Level | None = None
        self.input_queue = InputQueue(self, super().on_event)
        if (theme := preferences.theme()) in self.available_themes:
            self.theme = theme

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self.set_class(Depth.of(self.console.color_system) is Depth.COLOURS_16, "sixteen")
        self.theme_changed_signal.subscribe(self, self._on_theme_change)
        self._attempt(lambda: self._first(self), fatal=True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self.input_queue.put(event)
        else:
            await super().on_event(event)

    def action_suspend(self) -> None:
        if sys.platform == "win32" or self.is_headless:
            return
        if isinstance(self.screen, MazeScreen):
            self.screen.hold_still()
        for problem in self.keep_work():  # a suspended job is often killed
            self._complain(problem)
        with self.suspend():
            stop_until_resumed()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def get_key_display(self, binding: Binding) -> str:
        if binding.key in ("enter", "backspace"):  # their symbols are missing from many fonts
            return binding.key
        return super().get_key_display(binding)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for binding in _documented(screen):
            if not binding.action.startswith("move"):
                help_text = f"{binding.tooltip} ({self.get_key_display(binding)})".replace(
                    "[", r"\["
                )
                yield SystemCommand(
                    binding.description, help_text, partial(self.run_action, binding.action, screen)
                )
        yield SystemCommand("Theme", "Choose dark or light colours", self.action_change_theme)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self._complain)

    def record(self, level: Level, score: Score) -> None:
        if score != Score():
            self.scores.add(level, score)

    def level_after(self, level: Level) -> Solution:
        levels = list(catalog.campaign().values())
        return solve(
            levels[(levels.index(level) + 1) % len(levels)]
            if level in levels
            else self._first_unplayed()
        )

    def continue_campaign(self) -> None:
        self.play(solve(self._first_unplayed()))

    def play(self, solution: Solution, agent: Agent | None = None) -> None:
        self._leave_all()
        self._level = solution.level
        self._show(LabScreen(solution, Coach.keeping(solution, agent)))

    def try_out(self, solution: Solution) -> None:
        self._show(LabScreen(solution, Coach(Agent(solution)), trial=True))

    def race(self, mode: str, entry: "Entry") -> None:
        from mazegame.engine.racing.modes import MODES

        self._race(MODES[mode], entry)

    def race_on(self, solution: Solution, like: "Mode") -> None:
        self._race(type(like), replace(like.entry, solution=solution, agent=None))

    def choose_race(self, solution: Solution) -> None:
        from mazegame.engine.racing.mode import Entry
        from mazegame.tui.screens.race_menu import race_menu

        def start(mode: str, persona: Any) -> None:
            self._attempt(lambda: self.race(mode, Entry(solution, persona=persona)))

        self.push_screen(race_menu(solution.level.title, self.scores[solution.level], start))

    def edit(self, document: "Document") -> None:
        from mazegame.tui.screens.editor import EditorScreen

        self._leave_all()
        self._show(EditorScreen(document))

    def back(self) -> None:
        """To the screen below, or from the bottom one to the menu."""
        if len(self.screen_stack) > 2:
            if self.screen in self._open:  # a trial, which keeps nothing
                self._open.pop().release()
            self.pop_screen()
            return
        from mazegame.tui.screens.menu import MenuScreen

        self.push_screen(MenuScreen(self._level))

    def action_help(self) -> None:
        from mazegame.tui.screens.dialogs import Help
        from mazegame.tui.widgets.brushes import tile_legend

        if isinstance(screen := self.screen, MazeScreen):
            self.push_screen(Help(screen.guide, _documented(screen), tile_legend(screen.board)))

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

    def _race(self, kind: "type[Mode]", entry: "Entry") -> None:
        from mazegame.tui.screens.race import RaceScreen

        mode = kind(replace(entry, best=self.scores[entry.solution.level].best))
        self._leave_all()
        self._level = entry.solution.level
        self._show(RaceScreen(mode))

    def _first_unplayed(self) -> Level:
        levels = (entry.load() for entry in catalog.built_in())
        unplayed = (level for level in levels if not self.scores[level].stars)
        return next(unplayed, None) or catalog.built_in()[0].load()

    def _show(self, screen: MazeScreen) -> None:
        self._open.append(screen)
        self.push_screen(screen)

    def _leave_all(self) -> None:
        for problem in self.close_work():
            self._complain(problem)
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _attempt(self, act: Callable[[], object], *, fatal: bool = False) -> None:
        try:
            act()
        except MazeError as error:
            if fatal:
                self.exit(return_code=2, message=Text(f"mazegame: {error}"))
            else:
                self._complain(str(error))

    def _complain(self, problem: str) -> None:
        self.notify(printable(problem), severity="error", markup=False, timeout=10)

    def _on_theme_change(self, _theme: object) -> None:
        preferences.remember_theme(self.theme)
        for screen in self.screen_stack:
            if isinstance(screen, MazeScreen):
                screen.board.refresh()
                screen.redraw()


def _documented(screen: Screen[Any]) -> list[Binding]:
    """The screen's bindings that have a tooltip, one for each action."""
    found: dict[str, Binding] = {}
    for active in screen.active_bindings.values():
        if active.binding.tooltip and active.node is screen:
            found.setdefault(active.binding.action, active.binding)
    return list(found.values())
