"""A chapter's result, and the campaign's ending."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from mazegame.games.campaign import is_finale, levels_of, tally
from mazegame.games.stars import stars_won
from mazegame.storage.chapters import CHAPTERS, Chapter
from mazegame.storage.scores import Scores
from mazegame.text import count
from mazegame.tui.explain import stars
from mazegame.tui.screens.dialogs import Dialog

_THE_END = r"""
   ()_()     ____            /\_/\
   (^.^)    /o  .\__        ( -.- ) z z
   (> <)~~  |__o___|         (") (")~~
""".strip("\n")
_COLUMN = 30


class ChapterResult(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [("enter", "go_on")]

    def __init__(self, chapter: Chapter, scores: Scores, go_on: Callable[[], None]) -> None:
        super().__init__()
        self._chapter, self._scores, self._go_on = chapter, scores, go_on

    def compose(self) -> ComposeResult:
        is_end = is_finale(self._chapter)
        title = "The end" if is_end else f"End of chapter: {self._chapter.title}"
        with self.box(title, "enter go on · esc stay"):
            yield Static(self._ending() if is_end else self._result())

    def action_go_on(self) -> None:
        if self.close():
            self._go_on()

    def _result(self) -> Content:
        chapter, scores = self._chapter, self._scores
        entries = [f"{stars(stars_won(scores, each))} {each.title}" for each in levels_of(chapter)]
        half = (len(entries) + 1) // 2
        pairs = zip(entries[:half], [*entries[half:], ""], strict=False)
        total, later = tally(scores, chapter), CHAPTERS[CHAPTERS.index(chapter) + 1 :]
        return Content.assemble(
            "".join(f"{left:<{_COLUMN}}{right}\n" for left, right in pairs),
            (f"\n{total}", "bold $text-accent"),
            _still_to_play(total.unplayed),
            f"\n\nNext: {later[0].title}" if later else "\n\nThat was the last of the levels.",
        )

    def _ending(self) -> Content:
        chapters = [chapter for chapter in CHAPTERS if not chapter.is_apart]
        total = tally(self._scores, *chapters)
        return Content.assemble(
            (_THE_END, "$text-accent"),
            "\n\nThe rat has the cheese, and the cat has given up.\n\n",
            *(f"{each.title:<{_COLUMN}}{tally(self._scores, each)}\n" for each in chapters),
            (f"{'In all':<{_COLUMN}}{total}", "bold $text-accent"),
            _still_to_play(total.unplayed),
            "\n\nThere is a new puzzle every day, and the textbook worlds are next.",
        )


def _still_to_play(levels: int) -> str:
    return f", with {count(levels, 'level')} to play" if levels else ""
