"""The ways to race."""

import itertools
from collections.abc import Iterator

import numpy as np

from mazegame.engine.agent import Agent
from mazegame.engine.errors import MazeError
from mazegame.engine.generator import generate
from mazegame.engine.level import Level, Tile
from mazegame.engine.racing.heats import Heats
from mazegame.engine.racing.mode import Entry, Mode
from mazegame.engine.racing.race import Rival, Verdict
from mazegame.engine.racing.rivals import PERSONAS, Handicap, Persona, train_to_race
from mazegame.engine.rules import Outcome
from mazegame.engine.settings import MAX_COUNT, Settings
from mazegame.engine.solver import Solution, solve
from mazegame.engine.stars import Score
from mazegame.text import count


class MoveForMove(Mode):
    key = "moves"
    title = "Move for move"
    rules = "Each move of yours gives the rival one. First out wins."
    takes_rival = True

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        own = Persona("", "Your agent", "**", 1.0, 4)
        self.persona = entry.persona or (own if entry.agent else PERSONAS["easy"])
        self._handicap: Handicap | None = None

    def _prepare(self) -> Iterator[float]:
        persona, agent = self.persona, self.entry.agent
        if self._handicap is None:
            if agent is None:
                agent = self.pupil = Agent(self.solution, seed=self.seed)
                yield from (0.0 for _ in train_to_race(agent))
            self._handicap = Handicap(agent, persona.times_par)
        name = f"{persona.name} ({persona.key})" if persona.key else persona.name
        rng = np.random.default_rng([self.seed, 1])
        self._start(self._handicap.rival(name, persona.face, rng), self.seed)

    def score(self) -> Score:
        beaten = self.race.verdict is Verdict.WIN and not self.entry.agent
        return (
            super()
            .score()
            .merged(Score(beaten=[f"{self.key}:{self.persona.key}"] if beaten else []))
        )


class AgainstTheClock(MoveForMove):
    key = "clock"
    title = "Against the clock"
    rules = "The rival runs at its own pace, and you as fast as you can press."

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self.pace = self.persona.pace


class Fog(Mode):
    title = "Fog"
    rules = "A fresh maze that neither of you knows. You see only what you have been near."
    pitch = "A fresh maze that neither of you knows"
    takes_level = False
    sight = 2

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self.solution = self._maze(self.seed + 1)

    @property
    def again(self) -> str:
        return "new maze"

    def score(self) -> Score:
        return Score()

    @staticmethod
    def _maze(seed: int) -> Solution:
        """The exit is anywhere in the far half, or the person would know where to head."""
        level = generate(17, 21, seed, "loops")
        grid = np.where(level.grid == Tile.EXIT, Tile.FLOOR, level.grid)
        floor = np.argwhere(grid == Tile.FLOOR)
        far = floor[floor.sum(axis=1) >= (level.rows + level.cols) // 2]
        grid[tuple(np.random.default_rng([seed, 2]).choice(far))] = Tile.EXIT
        return solve(Level(grid, f"Fog, seed {seed}"))

    def _prepare(self) -> Iterator[float]:
        self.solution = self._maze(self.seed)
        settings = Settings(
            "prioritized-sweeping", epsilon=0, planning_steps=300, max_steps=MAX_COUNT
        )
        scout = Agent(self.solution, settings, self.seed)

        def choose(_state: int) -> int:
            # The person can see the walls, so feeling for them costs the rival no turn.
            while (step := scout.step()).outcome == Outcome.BUMP:
                pass
            return step.action

        self._start(
            Rival("Mole", "==", "Starts blank and blind, so it gets 3 moves to your 1", choose, 3),
            self.seed,
        )
        yield 0.0


class Ghost(Mode):
    title = "Ghost"
    rules = "Your own best run, move for move."
    pitch = "Your own best run"

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        if entry.best is None:
            raise MazeError("there is no ghost yet: get out of this level yourself first")
        self._best = entry.best

    @property
    def standing(self) -> str:
        return ""

    @property
    def leads_to_next_level(self) -> bool:
        return False  # there may be no ghost there

    def score(self) -> Score:
        score = super().score()
        self._best = Score(self._best).merged(score).best or self._best
        return score

    def _prepare(self) -> Iterator[float]:
        actions = map(int, itertools.cycle(self._best.actions))
        took = f"Took {count(len(self._best.actions), 'move')}"
        self._start(Rival("Ghost", "00", took, lambda _state: next(actions)), self._best.seed)
        yield 0.0


MODES: dict[str, type[Mode]] = {
    "moves": MoveForMove,
    "heats": Heats,
    "clock": AgainstTheClock,
    "fog": Fog,
    "ghost": Ghost,
}
