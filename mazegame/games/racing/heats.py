"""Heats: the person thinks, the rival learns from blank, and the first to the cheese wins."""

from dataclasses import replace

import numpy as np

from mazegame.games.racing.mode import Mode, RaceRequest
from mazegame.games.racing.race import Verdict
from mazegame.games.racing.rivals import PERSONAS, Persona
from mazegame.games.stars import BEST_RUN, Run
from mazegame.generators.ladder import ladder_puzzle
from mazegame.learners.naming import DEFAULT_LEARNER
from mazegame.solving.solver import Solution, solve
from mazegame.storage.scores import Record, Scores
from mazegame.text import count
from mazegame.training.settings import Settings
from mazegame.training.trainer import Trainer, new_seed
from mazegame.world.level import Level
from mazegame.world.rules import Rules
from mazegame.world.tiles import Effect
from mazegame.world.walk import Walk

_CANDIDATES = 3

# Its subject is the rival. In scores of format 1 it is a level, and counts rounds on that level.
HEATS_WON: Record[int] = Record("heats", 0, int, max)


class Heat:
    """The rival is a bare trainer: no answer to the puzzle is anywhere near it."""

    def __init__(self, solution: Solution, settings: Settings, seed: int) -> None:
        self.solution, self.seed = solution, seed
        self.rival = Trainer(solution.rules, settings, seed)
        self.you = Walk(solution.rules, np.random.PCG64(seed))
        self.deaths = 0  # the rival's
        self.rival_state = solution.rules.start  # after an ending, the state that it ended in

    @property
    def verdict(self) -> Verdict | None:
        if self.you.escaped:
            return Verdict.WIN
        return Verdict.LOSE if self.rival.history.records else None

    def move(self, action: int) -> None:
        if self.verdict is None:
            self.you.move(action)

    def undo(self) -> None:
        if self.verdict is None:
            self.you.undo()

    def start_again(self) -> None:
        self.you = Walk(self.solution.rules, np.random.PCG64(self.seed))

    def let_rival_learn(self, steps: int) -> None:
        for _ in range(steps):
            if self.verdict is None:
                step = self.rival.step()
                self.rival_state = step.next_state
                self.deaths += step.outcome.effect is Effect.DEATH


class Heats(Mode):
    title = "Heats"
    rules = "Solve a cat puzzle before a rival learns it from blank. Each win brings a harder one."
    takes_rival = takes_learner = True

    def __init__(self, request: RaceRequest, scores: Scores) -> None:
        super().__init__(request, scores)
        self.persona = request.persona or PERSONAS["easy"]
        self.number = 1
        self._seed = new_seed() if request.seed is None else request.seed
        self._settings = Settings(request.learner or DEFAULT_LEARNER)
        self.heat = Heat(request.solution, self._settings, self._seed)

    @classmethod
    def usual_level(cls, seed: int) -> Level:
        return _puzzle(1, seed)

    @classmethod
    def about_rival(cls, persona: Persona) -> str:
        return f"learns at {persona.learning_pace} steps a second"

    @classmethod
    def progress(cls, scores: Scores, level: Level | None, persona: Persona) -> str:
        won = scores.get(HEATS_WON, persona.key)
        if won:
            return f"best: {count(won, 'heat')}"
        rounds = scores.get(HEATS_WON, level.fingerprint) if level else 0
        return f"in earlier heats here: {count(rounds, 'round')} ahead" if rounds else ""

    @property
    def rival_name(self) -> str:
        return self.request.learner.title if self.request.learner else self.persona.name

    @property
    def won(self) -> int:
        return self.number if self.heat.verdict is Verdict.WIN else self.number - 1

    @property
    def best(self) -> int:
        return self.scores.get(HEATS_WON, self.persona.key)

    def record(self) -> None:
        """After a heat."""
        heat = self.heat
        if heat.you.escaped and self.request.is_usual:
            self.scores.add(HEATS_WON, self.persona.key, self.won)
        if heat.you.escaped and heat.solution is self.request.solution:
            run = Run.of(heat.you, heat.seed, heat.solution)
            self.scores.add(BEST_RUN, heat.solution.level.fingerprint, run)

    def next_puzzle(self) -> Solution:
        """It takes a moment, and changes nothing. After a loss, the first of a new series."""
        is_won = self.heat.verdict is Verdict.WIN
        return solve(_puzzle(self.number + 1 if is_won else 1, self._seed + 1))

    def go_on(self, puzzle: Solution) -> None:
        self.number = self.number + 1 if self.heat.verdict is Verdict.WIN else 1
        self._seed += 1
        self.heat = Heat(puzzle, self._settings, self._seed)


def _puzzle(heat: int, seed: int) -> Level:
    """Of a few, the one with most states. A narrow one leads even a blank rival straight out."""
    candidates = (ladder_puzzle(heat, seed * _CANDIDATES + each) for each in range(_CANDIDATES))
    return replace(max(candidates, key=lambda each: Rules.of(each).states), title="")
