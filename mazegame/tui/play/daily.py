"""The play screen, for the daily puzzle."""

from datetime import date
from typing import ClassVar

from textual.binding import BindingType

from mazegame.games.daily import Daily
from mazegame.solving.solver import Solution
from mazegame.text import count
from mazegame.tui.explain import stars
from mazegame.tui.keys import key
from mazegame.tui.play.prompts import Saying
from mazegame.tui.play.screen import PlayScreen
from mazegame.tui.shell import Shell


def play_daily(game: Shell, day: date, puzzle: Solution) -> None:
    game.go_to(lambda: DailyScreen(Daily(puzzle, day, game.scores)))


class DailyScreen(PlayScreen):
    tab = "Daily"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y", "copy", "Copy", "Copy your result; it is also printed when you quit")
    ]

    def __init__(self, daily: Daily) -> None:
        super().__init__(daily)
        self._daily, self._parting_lines = daily, self.game.parting_lines

    def saying(self) -> Saying:
        daily, line = self._daily, self._daily.line_to_paste
        if line and (run := daily.attempt.run) and not daily.is_changed:
            news = f"{stars(run.stars)} Out in {count(daily.walk.moves, 'move')}."
            streak = f"Streak: {count(daily.streak, 'day')}."
            return Saying(
                f"{news} {streak} Press y to copy this, or enter for the menu:", line, "good"
            )
        return super().saying()

    def action_copy(self) -> None:
        if line := self._daily.line_to_paste:
            self.app.copy_to_clipboard(line)
            self.prompt.say(
                "Copied, if your terminal allows. It is printed when you quit.", line, "good"
            )

    def action_next_level(self) -> None:
        if self._daily.may_go_on and not self._daily.walk.died:
            self.game.open_menu()

    def release(self) -> list[str]:
        if (line := self._daily.line_to_paste) and line not in self._parting_lines:
            self._parting_lines.append(line)
        return super().release()
