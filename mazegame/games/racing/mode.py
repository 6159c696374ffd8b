"""What every way to race provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mazegame.games.racing.race import Race, Rival
from mazegame.games.racing.rivals import Persona
from mazegame.games.stars import BEST_RUN, Run
from mazegame.learners.learner import Algorithm
from mazegame.scouting.scout import Scout
from mazegame.solving.solver import Solution
from mazegame.storage.catalog import load_level
from mazegame.storage.scores import Scores
from mazegame.text import count
from mazegame.training.agent import Agent
from mazegame.training.trainer import new_seed
from mazegame.world.level import Level


@dataclass(frozen=True)
class RaceRequest:
    """What the person asked for."""

    solution: Solution
    seed: int | None = None
    persona: Persona | None = None
    agent: Agent | None = None
    learner: Algorithm | None = None  # for a rival that is yet to be trained
    scout: Scout | None = None
    resumes: bool = False  # a series that was left unfinished, as no seed was asked for

    @property
    def is_usual(self) -> bool:
        """Only a win against one of our own rivals is a record."""
        return (self.agent, self.learner, self.scout) == (None, None, None)


class Mode:
    """What the command and the menus need to know."""

    title: ClassVar[str]
    rules: ClassVar[str]
    takes_rival: ClassVar[bool] = False
    takes_agent: ClassVar[bool] = False
    takes_scout: ClassVar[bool] = False
    takes_learner: ClassVar[bool] = False
    takes_level: ClassVar[bool] = True

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        self.request, self.solution, self.scores = request, request.solution, scores

    @classmethod
    def usual_level(cls, seed: int) -> Level:
        return load_level("rat-maze")

    @classmethod
    def about_rival(cls, persona: Persona) -> str:
        return ""

    @classmethod
    def progress(cls, scores: Scores, level: Level | None, persona: Persona) -> str:
        """The person's record in this mode, for the menu."""
        return ""


class SideBySide(Mode, ABC):
    """Two rats on one board."""

    sight: ClassVar[int | None] = None  # how many cells around the person can see
    cost_of_giving_up: ClassVar[str] = ""

    race: Race

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        super().__init__(request, scores)
        self.seed = (new_seed() if request.seed is None else request.seed) - 1
        self.pupil: Agent | None = None  # shown while it trains
        self.problems: list[str] = []  # for the screen to tell
        self.pace: float | None = None  # the rival's moves a second, if it does not take turns
        self.slip_seed: int | None = None  # set if the person's run can be replayed from it

    def prepare(self) -> Iterator[float]:
        """Set up the next `race`, in short slices. Yields the seconds to wait after each."""
        self.seed += 1
        yield from self._prepare()

    @abstractmethod
    def _prepare(self) -> Iterator[float]: ...

    @property
    def standing(self) -> str:
        return f"Seed {self.seed}"

    @property
    def finale(self) -> str:
        """Said when a finished race was the last of a series."""
        return ""

    @property
    def preparing(self) -> str:
        """How the rival's training stands."""
        pupil = self.pupil
        return f"Episode {pupil.episodes}\n{count(pupil.steps, 'step')}" if pupil else "Warming up"

    @property
    def again(self) -> str:
        """What the rematch key does now."""
        return "rematch"

    @property
    def leads_to_next_level(self) -> bool:
        return self.takes_level

    @property
    def run(self) -> Run | None:
        """The person's way out of the finished race, to be scored."""
        if not self.race.you.escaped or self.slip_seed is None:
            return None
        return Run.of(self.race.you, self.slip_seed, self.solution)

    def record(self) -> None:
        """Keep what the finished race adds to the person's records."""
        if run := self.run:
            self.scores.add(BEST_RUN, self.solution.level.fingerprint, run)

    def _start(self, rival: Rival, slip_seed: int) -> None:
        self.slip_seed = slip_seed
        self.race = Race(self.solution, rival, np.random.PCG64(slip_seed), turns=not self.pace)
