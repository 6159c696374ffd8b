"""One puzzle a day, the same for everyone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from mazegame.errors import MazeError
from mazegame.games.solo import Solo
from mazegame.generators.ladder import ladder_puzzle
from mazegame.solving.solver import Solution
from mazegame.storage.scores import Record, Scores
from mazegame.text import count
from mazegame.training.settings import Settings
from mazegame.training.trainer import Trainer
from mazegame.world.level import Level

_WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"


@dataclass(frozen=True)
class DailyResult:
    """The first way out stands."""

    failures: int = 0  # tries before it: caught, or started again
    moves: int | None = None
    helped: bool = False


def _read(stored: Mapping[str, int]) -> DailyResult:
    moves = stored["moves"]
    return DailyResult(int(stored["failures"]), moves and int(moves), bool(stored["helped"]))


def _later(old: DailyResult, new: DailyResult) -> DailyResult:
    if old.moves:
        return old
    return DailyResult(max(old.failures, new.failures), new.moves, old.helped or new.helped)


DAILY = Record("daily", DailyResult(), _read, _later)


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise MazeError(
            f"'{text[:20]}' is not a date: write YYYY-MM-DD, as in 2027-01-31"
        ) from None


def puzzle_of(day: date) -> Level:
    about = f"{_WEEKDAYS[day.weekday()]}'s. They grow harder through the week."
    level = ladder_puzzle(day.weekday(), day.toordinal())
    return replace(level, title=f"Daily puzzle {day}", about=about)


def result_of(scores: Scores, day: date) -> DailyResult:
    return scores.get(DAILY, str(day))


def streak(scores: Scores, day: date) -> int:
    """Days solved in a row, up to this one; or while it is unsolved, the day before."""
    days, back = 0, 0 if result_of(scores, day).moves else 1
    while days + back < day.toordinal() and result_of(scores, day - timedelta(days + back)).moves:
        days += 1
    return days


class Daily(Solo):
    def __init__(self, solution: Solution, day: date, scores: Scores) -> None:
        super().__init__(solution, None, scores)
        self.day, self._scores, self._puzzle = day, scores, solution

    @property
    def result(self) -> DailyResult:
        return result_of(self._scores, self.day)

    @property
    def streak(self) -> int:
        return streak(self._scores, self.day)

    @property
    def line_to_paste(self) -> str | None:
        result = self.result
        if not result.moves:
            return None
        tries = f"{result.failures + 1} {'tries' if result.failures else 'try'}"
        yours = f"{count(result.moves, 'move')}, par {self._puzzle.par}, {tries}"
        helped = ", helped" if result.helped else ""
        return f"mazegame {self.day}: {yours}{helped}. Q-learning: {self._learners_tries:,} tries"

    def restart(self) -> None:
        self._note(failures=int(self.walk.moves > 0 and not self.walk.terminated))
        super().restart()

    def close(self) -> list[str]:
        if self._has_had_help:
            self._note()
        return super().close()

    def _keep_score(self, scores: Scores) -> None:
        super()._keep_score(scores)
        if self.walk.died:
            self._note(failures=1)
        elif self.attempt.run:
            self._note(moves=self.walk.moves)

    @property
    def _has_had_help(self) -> bool:
        return self.attempt.hinted or self.agent.steps > 0

    def _note(self, failures: int = 0, moves: int | None = None) -> None:
        result = DailyResult(self.result.failures + failures, moves, self._has_had_help)
        self._scores.add(DAILY, str(self.day), result)

    @cached_property
    def _learners_tries(self) -> int:
        """Until it first gets out, as the person's are counted."""
        trainer = Trainer(self._puzzle.rules, Settings(), self.day.toordinal())
        while not trainer.history.records:
            trainer.advance()
        return trainer.history.records[0][0]
