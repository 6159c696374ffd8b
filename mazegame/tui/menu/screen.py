"""The menu: a row of tabs, what is behind the open one, and a preview."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from mazegame.errors import MazeError
from mazegame.games.stars import BEST_RUN, MOST_STARS
from mazegame.solving.solver import Solution
from mazegame.storage.document import Document
from mazegame.text import count, printable
from mazegame.tui.background import LatestJob
from mazegame.tui.board.scene import Scene, figures_of
from mazegame.tui.cats import cat_figures
from mazegame.tui.clocks import Alarm
from mazegame.tui.keys import key, leaving
from mazegame.tui.menu.new_maze import ask_for_new_maze
from mazegame.tui.menu.tabs import Heading, Row, Tab, tabs
from mazegame.tui.racing.choosing import choose_race
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.screens.editor import edit
from mazegame.tui.widgets.parts import Words

_STALE_SECONDS = 0.1


class TabHeading(Words):
    def __init__(self, tab: Tab, enter: Callable[[], None]) -> None:
        super().__init__(Content.assemble((tab.title, "bold"), "\n", tab.progress))
        self._enter = enter

    def on_click(self) -> None:
        self._enter()


class MenuScreen(MazeScreen):
    AUTO_FOCUS = "OptionList"
    guide = (
        "Left and right lead through the tabs on top. The campaign is in an order that teaches,"
        " and no level is locked. Three stars are for making the best choice at every move, two"
        " for wasting up to half as much again, and one for getting out. Luck does not count."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,shift+tab", "turn(-1)", show=False, priority=True),
        Binding(
            "right,l,tab",
            "turn(1)",
            "Tab",
            key_display="←→",
            priority=True,
            tooltip="Go to another tab",
        ),
        key("space", "play", "Play", "Open what is chosen", show=True, shown_as="enter"),
        key("g,r", "race", "Race", "Race an agent on this level", show=True),
        key("n", "new_maze", "New maze", "Have a maze made, and play it"),
        key("d", "draw", "Draw", "Draw a level of your own"),
        key("e", "edit", "Edit", "Open this level in the editor", show=True),
        ("j,s", "shift('down')"),
        ("k,w", "shift('up')"),
        *leaving("Back"),
    ]

    def __init__(self) -> None:
        super().__init__("mazegame")
        self._tabs, self._open = tabs(self.game), 0
        self._headings = [
            TabHeading(tab, partial(self._open_tab, place)) for place, tab in enumerate(self._tabs)
        ]
        self._list = OptionList(compact=True)
        self._previews = LatestJob(self, self._show_problem)
        self._blanking = Alarm(self)  # a slow preview must not leave the last maze up
        self._previewed: Row | None = None
        self._ready: Solution | None = None
        self._when_ready: Callable[[Solution], object] | None = None
        self.board.show_whole(True)

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._headings, id="tabs")
        yield from super().compose()

    def middle(self) -> Iterator[Widget]:
        yield self._list
        yield self.board

    def on_mount(self) -> None:
        titles = [tab.title for tab in self._tabs]
        self._open_tab(titles.index(self.game.tab) if self.game.tab else 0)

    @property
    def holds_input(self) -> bool:
        return self.background.is_busy or (self._previews.is_busy and self._when_ready is not None)

    def on_option_list_option_highlighted(self) -> None:
        if self._row is not self._previewed:
            self._load_preview()

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    def action_turn(self, by: int) -> None:
        self._open_tab((self._open + by) % len(self._tabs))

    async def action_shift(self, way: str) -> None:
        await self._list.run_action(f"cursor_{way}")

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:  # it may be the only screen
            super().action_back()

    def action_play(self) -> None:
        if row := self._row:
            self._with_level(row.open)

    def action_race(self) -> None:
        self._with_level(partial(choose_race, self.game))

    def action_edit(self) -> None:
        if (row := self._row) and (path := row.path):
            self.background.run(lambda: Document.named(path), partial(edit, self.game))

    def action_draw(self) -> None:
        edit(self.game, Document.named(None))

    def action_new_maze(self) -> None:
        ask_for_new_maze(self.game)

    @property
    def _row(self) -> Row | None:
        place = self._list.highlighted
        row = None if place is None else self._tabs[self._open].rows[place]
        return row if isinstance(row, Row) else None

    def _open_tab(self, tab: int) -> None:
        self._open, rows = tab, self._tabs[tab].rows
        for place, heading in enumerate(self._headings):
            heading.set_class(place == tab, "open")
        self._list.set_options(
            Option(Content(row.label), disabled=isinstance(row, Heading)) for row in rows
        )
        choices = {place: row for place, row in enumerate(rows) if isinstance(row, Row)}
        self._list.highlighted = max(choices, key=lambda p: choices[p].is_current, default=None)
        self._load_preview()

    def _load_preview(self) -> None:
        self._previewed, self._ready, self._when_ready = self._row, None, None
        if row := self._row:
            self.prompt.say(row.label, "Working out par…")
            self._blanking.after(_STALE_SECONDS, lambda: self.board.show(None))
            self._previews.run(row.load, partial(self._preview, row))
        else:
            self._previews.cancel()
            self.prompt.say("")
            self.board.show(None)

    def _with_level(self, act: Callable[[Solution], object]) -> None:
        if self._ready is not None:
            act(self._ready)
        else:
            self._when_ready = act

    def _preview(self, row: Row, solution: Solution) -> None:
        level, space, self._ready = solution.level, solution.rules.space, solution
        self._blanking.cancel()
        rat = figures_of(level.grid, level.start)
        self.board.show(
            Scene.of(
                space,
                space.opening,
                figures=rat | cat_figures(solution.rules, solution.rules.start),
            )
        )
        if row.about:
            self.prompt.set((row.label, "bold"), f"\n{row.about}")
        else:
            facts = f"{level.rows}x{level.cols}, par {solution.par}{self._your_best(solution)}"
            self.prompt.set((level.title, "bold"), f"  {facts}\n{level.about}")
        if act := self._when_ready:
            self._when_ready = None
            act(solution)

    def _your_best(self, solution: Solution) -> str:
        best = self.game.scores.get(BEST_RUN, solution.level.fingerprint)
        if best is None:
            return ""
        wasted = best.wasted(solution) if best.stars < MOST_STARS else 0
        moves = count(len(best.actions), "move")
        return f", your best {moves}" + (f" ({wasted:g} wasted)" if wasted > 0 else "")

    def _show_problem(self, problem: MazeError) -> None:
        self.board.show(None)
        path = self._row and self._row.path
        cause = str(problem).removeprefix(printable(f"{path}: "))
        self.prompt.set(("This level cannot be played.", "bold $text-error"), "\n", cause)
