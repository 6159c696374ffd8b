"""The ways to race."""

import itertools
from collections.abc import Iterator

import numpy as np

from mazegame.errors import MazeError
from mazegame.games.racing.descent import Descent
from mazegame.games.racing.heats import Heats
from mazegame.games.racing.mode import Mode, RaceRequest, SideBySide
from mazegame.games.racing.race import Rival, Verdict
from mazegame.games.racing.rivals import PERSONAS, Handicap, Persona, train_to_race
from mazegame.games.stars import BEST_RUN
from mazegame.learners.naming import DEFAULT_LEARNER
from mazegame.storage.scores import Record, Scores
from mazegame.text import count
from mazegame.training.agent import Agent
from mazegame.training.settings import Settings
from mazegame.world.level import Level

# As `mode:rival`. Scores of format 1 name the rival alone.
BEATEN: Record[list[str]] = Record(
    "beaten", [], lambda names: [*map(str, names)], lambda old, new: [*dict.fromkeys(old + new)]
)


class MoveForMove(SideBySide):
    key = "moves"
    title = "Move for move"
    rules = "Each move of yours gives the rival one. First out wins."
    takes_rival = takes_agent = takes_learner = True

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        super().__init__(request, scores)
        own = Persona(
            "", request.learner.title if request.learner else "Your agent", "**", 1.0, 4, 0
        )
        self.persona = request.persona or (PERSONAS["easy"] if request.is_usual else own)
        self._handicap: Handicap | None = None

    def _prepare(self) -> Iterator[float]:
        persona, agent = self.persona, self.request.agent
        if self._handicap is None:
            if agent is None:
                settings = Settings(self.request.learner or DEFAULT_LEARNER)
                agent = self.pupil = Agent(self.solution, settings, self.seed)
                yield from (0.0 for _ in train_to_race(agent))
            self._handicap = Handicap(agent, persona.times_par)
        name = f"{persona.name} ({persona.key})" if persona.key else persona.name
        rng = np.random.default_rng([self.seed, 1])
        self._start(self._handicap.rival(name, persona.face, rng), self.seed)

    def record(self) -> None:
        super().record()
        if self.race.verdict is Verdict.WIN and self.request.is_usual:
            beaten = [f"{self.key}:{self.persona.key}"]
            self.scores.add(BEATEN, self.solution.level.fingerprint, beaten)

    @classmethod
    def about_rival(cls, persona: Persona) -> str:
        return f"takes {persona.times_par:g} times par"

    @classmethod
    def progress(cls, scores: Scores, level: Level | None, persona: Persona) -> str:
        beaten = scores.get(BEATEN, level.fingerprint) if level else []
        if f"{cls.key}:{persona.key}" in beaten:
            return "beaten"
        return "beaten in an earlier release" if persona.key in beaten else ""


class AgainstTheClock(MoveForMove):
    key = "clock"
    title = "Against the clock"
    rules = "The rival runs at its own pace, and you as fast as you can press."

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        super().__init__(request, scores)
        self.pace = self.persona.pace

    @classmethod
    def about_rival(cls, persona: Persona) -> str:
        return f"{super().about_rival(persona)}, at {persona.pace:g} moves a second"


class Ghost(SideBySide):
    title = "Ghost"
    rules = "Your own best run, move for move."

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        super().__init__(request, scores)
        if scores.get(BEST_RUN, request.solution.level.fingerprint) is None:
            raise MazeError("there is no ghost yet: get out of this level yourself first")

    @property
    def standing(self) -> str:
        return ""

    @property
    def leads_to_next_level(self) -> bool:
        return False  # there may be no ghost there

    def _prepare(self) -> Iterator[float]:
        best = self.scores.get(BEST_RUN, self.solution.level.fingerprint)
        assert best is not None
        actions = map(int, itertools.cycle(best.actions))
        took = f"Took {count(len(best.actions), 'move')}"
        self._start(Rival("Ghost", "00", took, lambda _state: next(actions)), best.seed)
        yield 0.0


MODES: dict[str, type[Mode]] = {
    "heats": Heats,
    "moves": MoveForMove,
    "clock": AgainstTheClock,
    "fog": Descent,
    "ghost": Ghost,
}
