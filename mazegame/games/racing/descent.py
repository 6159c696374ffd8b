"""The fog race: floor after floor, each larger, against a scout that sees what the person sees."""

from collections.abc import Generator, Iterator

from mazegame.errors import MazeError, require_count
from mazegame.games.racing.mode import RaceRequest, SideBySide
from mazegame.games.racing.race import Rival, Verdict
from mazegame.games.racing.rivals import Persona
from mazegame.scouting.fog import SIGHT
from mazegame.scouting.mazes import foggy_level, maze_of
from mazegame.scouting.runs import Outing
from mazegame.scouting.scout import ROUND, Scout
from mazegame.solving.solver import solve
from mazegame.storage.scores import Record, Scores
from mazegame.storage.scouts import KeptScout
from mazegame.text import count
from mazegame.world.level import Level

DEPTH: Record[int] = Record("depth", 0, int, max)
LIVES = 3
# The floor and the lives that the latest descent was left with.
LEFT_AT: Record[list[int]] = Record(
    "left at", [1, LIVES], lambda place: _checked_place(*place), lambda _old, new: new
)

_SUBJECT = "descent"
_DEEPEST = 500  # whose maze is within the size limit
_FIRST_TRAINING, _BETWEEN_FLOORS = 75 * ROUND, 40 * ROUND


class Descent(SideBySide):
    title = "Fog"
    rules = "A descent, floor by floor, against a scout with the same sight. Three losses end it."
    takes_level, takes_scout = False, True
    sight, cost_of_giving_up = SIGHT, "a life"

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        super().__init__(request, scores)
        self._resumes = request.resumes and request.is_usual
        self.floor, self.lives = scores.get(LEFT_AT, _SUBJECT) if self._resumes else (1, LIVES)
        self.solution = solve(_floor(self.floor, self.seed + 1))
        self._kept: KeptScout | None = None
        self._share_trained = 0.0
        self._is_settled = True  # a floor that is left unfinished is lost

    @classmethod
    def usual_level(cls, seed: int) -> Level:
        return _floor(1, seed)

    @classmethod
    def progress(cls, scores: Scores, level: Level | None, persona: Persona) -> str:
        depth = scores.get(DEPTH, _SUBJECT)
        return f"best: {count(depth, 'floor')}" if depth else ""

    @property
    def standing(self) -> str:
        lives = f"{self.lives} {'life' if self.lives == 1 else 'lives'} left"
        if not self.request.is_usual:  # it sets no record
            return lives
        return f"{lives}. Best: {count(self.scores.get(DEPTH, _SUBJECT), 'floor')}"

    @property
    def finale(self) -> str:
        if self.lives:
            return ""
        floors = count(self.floor - 1, "floor")
        return f"You lose your last life. The descent is over: you won {floors}."

    @property
    def preparing(self) -> str:
        steps = self._kept.scout.steps if self._kept else 0
        return f"Scout: {self._share_trained:.0%} ready\n{count(steps, 'step')} in other mazes"

    @property
    def again(self) -> str:
        if not self.lives:
            return "new descent"
        return (
            "next floor" if self.race.verdict is Verdict.WIN else "this floor again, in a new maze"
        )

    @property
    def run(self) -> None:
        return None

    def record(self) -> None:
        self._is_settled = True
        if self.race.verdict is Verdict.WIN:
            if self.request.is_usual:
                self.scores.add(DEPTH, _SUBJECT, self.floor)
            self.floor += 1
        elif self.race.verdict is not Verdict.DRAW:
            self.lives -= 1
        if self._resumes:
            self.scores.add(
                LEFT_AT, _SUBJECT, [self.floor, self.lives] if self.lives else [1, LIVES]
            )

    def _prepare(self) -> Iterator[float]:
        if not self._is_settled:
            self.record()
        if not self.lives:
            self.floor, self.lives = 1, LIVES
        self.solution = solve(_floor(self.floor, self.seed))
        scout = self.request.scout or (yield from self._train())
        outing = Outing(scout.network, maze_of(self.solution.level), self.seed)

        def choose(state: int) -> int:
            outing.follow(self.solution.rules.space.cell(state))
            return outing.choose()

        about = f"A network, trained for {count(scout.steps, 'step')}"
        self._start(Rival("Scout", "==", about, choose), self.seed)
        self._is_settled = False

    def _train(self) -> Generator[float, None, Scout]:
        kept = self._kept or KeptScout(self.seed, self.problems.append)
        first = kept.scout.steps
        last = max(_FIRST_TRAINING, first + _BETWEEN_FLOORS if self._kept else 0)
        self._kept = kept
        while kept.scout.steps < last:
            self._share_trained = (kept.scout.steps - first) / (last - first)
            yield 0.0
            kept.scout.train_a_round()
        try:
            kept.save()
        except MazeError as error:
            self.problems.append(f"The scout could not be kept. {error}")
        return kept.scout


def _checked_place(floor: int, lives: int) -> list[int]:
    require_count("floor", floor, 1, _DEEPEST)
    require_count("lives", lives, 1, LIVES)
    return [floor, lives]


def _floor(floor: int, seed: int) -> Level:
    level = foggy_level((11 + 2 * floor, 13 + 4 * floor), seed)
    return Level(level.grid, f"Floor {floor}, seed {seed}")
