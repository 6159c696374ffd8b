"""What every way to race provides. The screen knows nothing of any one of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mazegame.engine.agent import Agent, new_seed
from mazegame.engine.racing.race import Race, Rival
from mazegame.engine.racing.rivals import Persona
from mazegame.engine.solver import Solution
from mazegame.engine.stars import Run, Score


@dataclass(frozen=True)
class Entry:
    """What the person asked for."""

    solution: Solution
    seed: int | None = None
    persona: Persona | None = None
    agent: Agent | None = None
    best: Run | None = None


class Mode(ABC):
    title: ClassVar[str]
    rules: ClassVar[str]
    pitch: ClassVar[str] = ""  # for the menu, where there is no rival to name
    takes_rival: ClassVar[bool] = False
    takes_level: ClassVar[bool] = True
    sight: ClassVar[int | None] = None  # how many cells around the person can see

    race: Race

    def __init__(self, entry: Entry) -> None:
        self.entry, self.solution = entry, entry.solution
        self.seed = (new_seed() if entry.seed is None else entry.seed) - 1
        self.pupil: Agent | None = None  # shown while it trains
        self.pace: float | None = None  # the rival's moves a second, if it does not take turns
        self.luck_seed: int | None = None  # set if the person's run can be replayed from it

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
    def again(self) -> str:
        """What the rematch key does now."""
        return "rematch"

    @property
    def summary(self) -> str:
        """Anything to add to the result."""
        return ""

    @property
    def leads_to_next_level(self) -> bool:
        return self.takes_level

    def score(self) -> Score:
        """What the finished race adds to the person's record on the level."""
        if self.race.you.ending != "exit" or self.luck_seed is None:
            return Score()
        return Score(Run.of(self.race.you, self.luck_seed, self.solution))

    def _start(self, rival: Rival, luck_seed: int) -> None:
        self.luck_seed = luck_seed
        self.race = Race(self.solution, rival, np.random.PCG64(luck_seed), turns=not self.pace)
