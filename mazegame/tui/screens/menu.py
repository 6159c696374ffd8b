"""The menu: the campaign and the user's own levels, with a preview."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from mazegame.errors import MazeError
from mazegame.games.stars import BEST_RUN, MOST_STARS, stars_won
from mazegame.generators.mazes import STYLES, generate
from mazegame.solving.solver import Solution, solve
from mazegame.storage import catalog
from mazegame.storage.document import Document
from mazegame.storage.formats.header import parse_number
from mazegame.text import count, printable
from mazegame.training.trainer import new_seed
from mazegame.tui.background import Latest
from mazegame.tui.board.scene import Scene, figures_of
from mazegame.tui.explain import stars
from mazegame.tui.keys import key, leaving
from mazegame.tui.play.screen import play
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.screens.dialogs import Form
from mazegame.tui.screens.editor import edit
from mazegame.tui.screens.races import choose_race
from mazegame.world.level import Level, parse_size


class MenuScreen(MazeScreen):
    AUTO_FOCUS = "OptionList"
    guide = (
        "The built-in levels are in an order that teaches, and none is locked. Three stars are"
        " for making the best choice at every move, two for wasting up to half as much again,"
        " and one for getting out. Luck does not count."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "play", "Play", "Play this level", show=True, shown_as="enter"),
        key("g,r", "race", "Race", "Race an agent: choose a mode and a rival", show=True),
        key("n", "new_maze", "New maze", "Have a maze made, and play it", show=True),
        key("d", "draw", "Draw", "Draw a level of your own", show=True),
        key("e", "edit", "Edit", "Open this level in the editor", show=True),
        ("j,s", "shift(1)"),
        ("k,w", "shift(-1)"),
        *leaving("Back"),
    ]

    def __init__(self, current: Level | None) -> None:
        super().__init__("mazegame")
        self._entries = catalog.entries()
        self._list = OptionList(compact=True)
        self._previews = Latest(self, self._show_problem)
        self._ready: Solution | None = None
        self._when_ready: Callable[[Solution], None] | None = None
        self._current = current
        self.board.show_whole(True)

    def middle(self) -> Iterator[Widget]:
        yield self._list
        yield self.board

    def on_mount(self) -> None:
        campaign, scores = catalog.campaign(), self.game.scores
        for entry in self._entries:
            level = campaign.get(entry.name)
            label = (
                f"{stars(stars_won(scores, level))} {level.title}" if level else f"    {entry.name}"
            )
            self._list.add_option(Option(Content(printable(label))))
        levels = list(campaign.values())
        self._list.highlighted = levels.index(self._current) if self._current in levels else 0
        earned = sum(stars_won(scores, level) for level in levels)
        self.tally.set(f"★ {earned} of {MOST_STARS * len(levels)}")

    @property
    def holds_input(self) -> bool:
        return self.background.is_busy or (self._previews.is_busy and self._when_ready is not None)

    @property
    def _entry(self) -> catalog.Entry:
        return self._entries[self._list.highlighted or 0]

    def on_option_list_option_highlighted(self) -> None:
        entry, self._ready, self._when_ready = self._entry, None, None
        self.prompt.say(printable(entry.name), "Working out par…")
        self._previews.run(lambda: catalog.load_solved(entry.path), self._preview)

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    def action_shift(self, by: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + by) % len(self._entries)

    def action_play(self) -> None:
        self._with_level(partial(play, self.game))

    def action_race(self) -> None:
        self._with_level(partial(choose_race, self.game))

    def action_edit(self) -> None:
        path = self._entry.path
        self.background.run(lambda: Document.named(path), partial(edit, self.game))

    def action_draw(self) -> None:
        edit(self.game, Document.named(None))

    def action_new_maze(self) -> None:
        fields = {
            "size": ("15x23", "rows x columns"),
            "style": ("", ", ".join(STYLES)),
            "seed": ("", "any"),
            "traps": ("", "a share, such as 0.05"),
            "ice": ("", "a share, such as 0.15"),
            "keys": ("", "yes or no"),
        }
        self.app.push_screen(Form("New maze", fields, _make_maze, self._play_new))

    def _play_new(self, solution: Solution) -> None:
        try:
            Document(solution.level).save(solution.level)
        except MazeError as error:  # it can be played unsaved, and its title has the seed
            self.complain(f"This maze is not added to your levels. {error}")
        play(self.game, solution)

    def _with_level(self, act: Callable[[Solution], None]) -> None:
        if self._ready is not None:
            act(self._ready)
        else:
            self._when_ready = act

    def _preview(self, solution: Solution) -> None:
        level, best = solution.level, self.game.scores.get(BEST_RUN, solution.level.fingerprint)
        self._ready = solution
        self.board.show(Scene(level.grid, figures=figures_of(level.grid, level.start)))
        yours = f", your best {count(len(best.actions), 'move')}" if best else ""
        if best and best.stars < MOST_STARS and best.wasted(solution) > 0:
            yours += f" ({best.wasted(solution):g} wasted)"
        self.prompt.set(
            (level.title, "bold"),
            f"  {level.rows}x{level.cols}, par {solution.par}{yours}\n{level.about}",
        )
        if act := self._when_ready:
            self._when_ready = None
            act(solution)

    def _show_problem(self, problem: MazeError) -> None:
        self.board.show(None)
        self.prompt.set(
            ("This level cannot be played.", "bold $text-error"),
            "\n",
            str(problem).partition(": ")[2],
        )


def _make_maze(answers: dict[str, str]) -> Solution:
    size, seed = parse_size(answers["size"]), answers["seed"] or str(new_seed())
    if not seed.isdecimal() or len(seed) > 19:
        raise MazeError("the seed must be a whole number")
    style = answers["style"].lower() or "corridors"
    traps, ice = (parse_number(name, answers[name] or "0") for name in ("traps", "ice"))
    keys = answers["keys"].lower()
    if keys not in ("", "y", "yes", "n", "no"):
        raise MazeError("keys must be yes or no")
    return solve(generate(*size, int(seed), style, traps, ice, keys.startswith("y")))
