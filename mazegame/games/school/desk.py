"""A person at work on a lesson: the pieces on the board, undo, hints and stars."""

from mazegame.games.school.lesson import Lesson
from mazegame.games.school.pieces import Piece, Placing
from mazegame.games.school.trial import Trial
from mazegame.games.stars import MOST_STARS, STARS_WITH_A_HINT
from mazegame.storage.scores import Record, Scores
from mazegame.world.level import Cell

LESSON_STARS: Record[int] = Record("lesson", 0, lambda stars: min(int(stars), MOST_STARS), max)


def lesson_stars(scores: Scores, lesson: Lesson) -> int:
    return scores.get(LESSON_STARS, _subject(lesson))


def _subject(lesson: Lesson) -> str:
    return f"{lesson.name} {lesson.level.fingerprint}"


class Desk:
    def __init__(self, lesson: Lesson, scores: Scores) -> None:
        self.lesson, self._scores = lesson, scores
        self.in_hand = next(iter(lesson.offer))
        self.hint: tuple[Cell, Piece] | None = None
        self._placings: list[Placing] = [{}]

    @property
    def placing(self) -> Placing:
        return self._placings[-1]

    def left(self, piece: Piece) -> int:
        return self.lesson.offer[piece] - list(self.placing.values()).count(piece)

    def toggle(self, cell: Cell) -> None:
        """Puts the piece in hand there, or lifts it. With none left, the oldest moves."""
        if self.placing.get(cell) is self.in_hand:
            self.lift(cell)
            return
        placing = {each: piece for each, piece in self.placing.items() if each != cell}
        if not self.left(self.in_hand):
            del placing[next(each for each in placing if placing[each] is self.in_hand)]
        self._set(placing | {cell: self.in_hand})

    def lift(self, cell: Cell) -> None:
        self._set({each: piece for each, piece in self.placing.items() if each != cell})

    def clear(self) -> None:
        self._set({})

    def undo(self) -> None:
        if len(self._placings) > 1:
            self._placings.pop()

    def ask(self) -> None:
        self.hint = next(iter((self.lesson.answer or {}).items()), None)

    def stars_for(self, trial: Trial) -> int:
        """One is lost for each piece beyond the fewest. A hint caps them at two."""
        answer = trial.placing if self.lesson.answer is None else self.lesson.answer
        most = STARS_WITH_A_HINT if self.hint else MOST_STARS
        return max(min(MOST_STARS - (len(trial.placing) - len(answer)), most), 1)

    def record(self, trial: Trial) -> None:
        if trial.passed:
            self._scores.add(LESSON_STARS, _subject(self.lesson), self.stars_for(trial))

    def _set(self, placing: Placing) -> None:
        """Raises `MazeError`, with nothing changed, if it is not allowed."""
        self.lesson.world_with(placing)
        if placing != self.placing:
            self._placings.append(placing)
