"""Heats: beat it before it learns."""

import math
from collections.abc import Generator, Iterator, Sequence

import numpy as np

from mazegame.errors import MAX_COUNT
from mazegame.games.racing.mode import Entry, Mode
from mazegame.games.racing.race import Race, Rival, Verdict
from mazegame.games.racing.rivals import Persona
from mazegame.storage.scores import Record, Scores
from mazegame.text import count
from mazegame.training.agent import Agent
from mazegame.training.patience import patience
from mazegame.training.settings import Settings
from mazegame.world.level import Level
from mazegame.world.tiles import EXIT

HEATS_WON: Record[int] = Record("heats", 0, int, max)

# How many times the best play's moves the rival should take in each round after the first.
TIMES_PAR = (3.0, 2.0, 1.5, 1.2, 1.0)
_EVEN_LESSONS = 0.15  # how much it matters that the lessons are of like length


class Heats(Mode):
    """Each round is simply the rival's next episode of training, run beside the person.

    A twin with the same seed is trained first, to see which episodes make a fair series.
    """

    title = "Heats"
    rules = "The rival trains between rounds. Stay ahead for as many as you can."
    pitch = "Beat it before it learns"
    takes_learner = True

    _LESSON_SECONDS, _LESSON_FRAMES = 2.5, 40
    pupil: Agent

    def __init__(self, entry: Entry, scores: Scores) -> None:
        super().__init__(entry, scores)
        self._lessons: list[int] = []  # the step at which each round starts
        self._round = 0

    @property
    def rounds_won(self) -> int:
        return self._round + (self.race.verdict is Verdict.WIN)

    @property
    def is_over(self) -> bool:
        """Leaving a round unfinished ends the series too."""
        return self.race.verdict is not Verdict.WIN or self.rounds_won == len(self._lessons)

    @property
    def standing(self) -> str:
        return f"Round {self._round + 1}"

    @property
    def summary(self) -> str:
        if not self.is_over:
            return ""
        how = "Never caught" if self.race.verdict is Verdict.WIN else "Caught"
        return f"{how}! Ahead for {count(self.rounds_won, 'round')}.  "

    @property
    def leads_to_next_level(self) -> bool:
        return self.is_over

    @property
    def again(self) -> str:
        return "rematch" if self.is_over else "next round"

    def record(self) -> None:
        super().record()
        if self.entry.is_usual:
            self.scores.add(HEATS_WON, self.solution.level.fingerprint, self.rounds_won)

    @classmethod
    def progress(cls, scores: Scores, level: Level, persona: Persona | None) -> str:
        won = scores.get(HEATS_WON, level.fingerprint)
        return f"best: {count(won, 'round')}" if won else ""

    def _prepare(self) -> Iterator[float]:
        if not self._lessons or self.is_over:
            self._round = 0
            self.pupil = self._blank_rival()
            self._lessons = yield from self._rehearse()
        else:
            self._round += 1
            yield from self._teach(self._lessons[self._round])
        pupil = self.pupil
        known = (
            f"Trained for {count(pupil.episodes, 'episode')}" if pupil.steps else "Knows nothing"
        )
        rival = Rival("Rookie", "oO", known, lambda _state: pupil.step().action)
        self.race = Race(self.solution, rival, pupil.trainer.rng)
        self.slip_seed = None if self.solution.rules.slippery else self.seed

    def _blank_rival(self) -> Agent:
        epsilon = 0.05 if self.solution.rules.slippery else 0
        settings = Settings(epsilon=epsilon, max_steps=MAX_COUNT)
        if self.entry.learner:
            settings = Settings(self.entry.learner, max_steps=MAX_COUNT)
        return Agent(self.solution, settings, self.seed)

    def _rehearse(self) -> Generator[float, None, list[int]]:
        twin = self._blank_rival()
        starts, moves, last_step, polished = [0], [], patience(twin), 0
        while polished < 5 and twin.steps < last_step:
            twin.advance(until_episode=len(starts))
            if twin.episodes == len(starts):
                out = twin.trainer.last_outcome is EXIT
                moves.append(twin.steps - starts[-1] if out else math.inf)
                starts.append(twin.steps)
                polished += twin.checks.solved_at_step is not None
            yield 0.0
        return [starts[e] for e in pick_rounds(moves or [math.inf], self.solution.expected_moves)]

    def _teach(self, until_step: int) -> Iterator[float]:
        pupil = self.pupil
        for stop in np.linspace(pupil.steps, until_step, self._LESSON_FRAMES).round().tolist():
            while pupil.advance(int(stop) - pupil.steps):
                yield 0.0
            yield self._LESSON_SECONDS / self._LESSON_FRAMES


def pick_rounds(moves: Sequence[float], par: float) -> list[int]:
    """Episodes, counting from 0, in order. `moves` has each one's, or infinity if it fell."""
    targets = TIMES_PAR[max(len(TIMES_PAR) + 1 - len(moves), 0) :]
    ratios = np.minimum(np.array(moves) / par, 1e6)
    when = np.arange(len(moves)) / len(moves)
    costs = [np.where(when == 0, 0.0, np.inf)]  # of the best schedule that ends at each episode
    for number, target in enumerate(targets, 1):
        miss = np.abs(np.log(ratios / target)) + _EVEN_LESSONS * np.abs(
            when - number / len(targets)
        )
        miss += (ratios <= 1) != (target == 1)  # only the last round should be unbeatable
        costs.append(miss + np.concatenate([[np.inf], np.minimum.accumulate(costs[-1])[:-1]]))
    rounds = [len(moves)]
    for cost in reversed(costs):
        rounds.append(int(cost[: rounds[-1]].argmin()))
    return rounds[:0:-1]
