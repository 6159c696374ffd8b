"""An agent: a trainer on a level, judged against that level's exact answer."""

import copy
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from mazegame.arrays import Floats
from mazegame.errors import MAX_COUNT, MazeError, require_count
from mazegame.learners.naming import is_built_in
from mazegame.learners.snapshot import Snapshot
from mazegame.learners.step import Step
from mazegame.solving.judge import Greedy, is_solved, judge
from mazegame.solving.solver import Solution, solve
from mazegame.training.checks import Checks, check_interval
from mazegame.training.film import Film
from mazegame.training.goal import Goal
from mazegame.training.history import History
from mazegame.training.settings import Settings
from mazegame.training.trainer import Trainer
from mazegame.world.level import Level
from mazegame.world.rules import Rules
lazy from mazegame.api import save
lazy from mazegame.figures.files import plot_agent
lazy from mazegame.figures.film import portrait

_LEAST_PLAIN_EPISODES = 1000
# With any of these given, the run explores as it was told to, and in no other way.
_OWN_EXPLORING = {"epsilon", "epsilon_decay", "max_steps"}


class Agent:
    """All that the answer ever tells the trainer is that it is not solved yet."""

    def __init__(
        self,
        level: Level | Solution,
        settings: Settings | None = None,
        seed: int | None = None,
        *,
        solution: Solution | None = None,
    ) -> None:
        """A solution, given either way, spares solving again if it is the one needed."""
        if isinstance(level, Solution):
            solution = level
            level = solution.level
        settings = settings or Settings()
        self.level = level
        self.solution = _solution_for(settings.apply_to(level), solution)
        self.trainer = Trainer(self.solution.rules, settings, seed)
        self.checks = Checks(check_interval(self.solution, 0))
        self.shown_route: dict[
            int, tuple[int, int]
        ] = {}  # as shown, by state: moves left, and action
        self.goal = Goal()  # of its latest run, so that a resumed one can finish it
        self.switches: list[tuple[int, Level]] = []  # still to come, by step
        self.film = Film()
        self.seconds = 0.0  # of training, kept by whoever holds the clock

    @property
    def rules(self) -> Rules:
        return self.solution.rules

    @property
    def settings(self) -> Settings:
        return self.trainer.settings

    @property
    def seed(self) -> int:
        return self.trainer.seed

    @property
    def history(self) -> History:
        return self.trainer.history

    @property
    def steps(self) -> int:
        return self.trainer.steps

    @property
    def episodes(self) -> int:
        return self.history.episodes

    @property
    def epsilon(self) -> float | None:
        return self.trainer.learner.epsilon

    @property
    def can_learn(self) -> bool:
        return self.trainer.learner.can_learn

    @property
    def q(self) -> Floats:
        """The Q-table, read-only: a row for each state and a column for each action."""
        return self.snapshot().q()

    @property
    def solved(self) -> bool:
        """Is the greedy policy optimal now?"""
        return is_solved(self.solution, self.snapshot().preferences)

    @property
    def is_blank(self) -> bool:
        return self.can_learn and not self.steps

    @property
    def has_been_solved(self) -> bool:
        """Learning goes on after that, and can leave it unsolved for a while."""
        return self.checks.solved_at_step is not None or (not self.is_blank and self.solved)

    @property
    def may_explore_starts(self) -> bool:
        settings = self.settings
        return is_built_in(settings.learner) and _OWN_EXPLORING.isdisjoint(settings.given)

    def require_learner(self) -> None:
        if not self.can_learn:
            name = self.settings.learner.name
            how = f": add --learner {name} to go on with it" if ":" in name else ""
            raise MazeError(f"this agent is only a table, so it cannot learn{how}")

    def snapshot(self) -> Snapshot:
        return self.trainer.learner.snapshot()

    def greedy(self) -> Greedy:
        return judge(self.solution, self.snapshot().preferences, self.seed)

    def has_met(self, goal: Goal) -> bool:
        if goal.is_solving:
            return self.checks.passed and not self.switches and self.solved
        return any(done >= wanted for done, wanted in goal.counts(self.episodes, self.steps))

    def advance(self, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> int:
        """Train for one short slice, of at most so many steps, and return how many it took."""
        self.require_learner()
        if self.episodes < self._plain_episodes:
            until_episode = min(until_episode, self._plain_episodes)
        self._switch_if_due()
        stops = [self.checks.next_step, *(step for step, _ in self.switches)]
        steps = min(steps, min(stops) - self.steps)
        taken = self.trainer.advance(steps, until_episode, self._needs_exploring_starts)
        self.check_if_due()
        return taken

    def train(self, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> None:
        """Train for this many more steps, or until that episode is over."""
        while taken := self.advance(steps, until_episode):
            steps -= taken

    def step(self) -> Step:
        """One learning step, with its workings."""
        self.require_learner()
        self._switch_if_due()
        step = self.trainer.step(self._needs_exploring_starts)
        self.check_if_due()
        return step

    def check_if_due(self) -> None:
        """For whoever has used the trainer directly."""
        if self.steps >= self.checks.next_step:
            self.checks.note(self.solved, self.solution, self.steps, self.episodes)
            self.film.note(self.snapshot, self.rules, self.steps, self.episodes)

    def plan_switches(self, switches: Iterable[tuple[int, Level]]) -> None:
        """At each of these steps, the world will become that level."""
        planned = sorted(switches, key=lambda switch: switch[0])
        for step, level in planned:
            require_count("the step of a switch", step, self.steps)
            if level.grid.shape != self.level.grid.shape:
                sizes = ("{}x{}".format(*each.grid.shape) for each in (level, self.level))
                raise MazeError(
                    "a switch needs a level of the same size: {} is not {}".format(*sizes)
                )
            solve(self.settings.apply_to(level))
        self.switches = planned

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        save(self, path, force)

    def plot(self, path: str | os.PathLike[str] | None = None, *, force: bool = False) -> object:
        """A Matplotlib figure. A path may end in .png, .svg or .pdf; or .gif, for a film."""
        return plot_agent(self, None if path is None else Path(path), force)

    def __repr__(self) -> str:
        trained = f"{self.episodes:,} episodes, {'solved' if self.solved else 'not solved'}"
        return f"<Agent {self.settings.learner.name} on {self.level.title!r}: {trained}>"

    def _repr_png_(self) -> bytes:
        return portrait(self)

    def copy(self) -> Agent:
        twin = copy.copy(self)
        twin.trainer, twin.checks = self.trainer.copy(), copy.copy(self.checks)
        twin.shown_route, twin.switches = dict(self.shown_route), list(self.switches)
        twin.film = Film(list(self.film.times), list(self.film.frames))
        return twin

    def change(
        self,
        level: Level | None = None,
        solution: Solution | None = None,
        changes: Mapping[str, float | None] | None = None,
    ) -> None:
        """Go on under other settings, or in a changed world of the same size, keeping what it
        has learnt. Raises `MazeError`, with nothing changed, if that cannot be played."""
        level, settings = level or self.level, self.settings.changed(**changes or {})
        solution = _solution_for(settings.apply_to(level), solution or self.solution)
        self.trainer.change(solution.rules, settings)
        if level != self.level:
            self.level, self.shown_route = level, {}
        if solution is not self.solution:
            self.solution, self.checks = solution, Checks(self.steps + 1)
            if self.trainer.episode.state not in solution.live:  # walled in
                self.trainer.start_again()

    def _switch_if_due(self) -> None:
        while self.switches and self.switches[0][0] <= self.steps:
            self.change(self.switches.pop(0)[1])

    @property
    def _plain_episodes(self) -> int:
        """A run that is unsolved after this many episodes takes up exploring starts."""
        return max(self.rules.open_states, _LEAST_PLAIN_EPISODES)

    @property
    def _needs_exploring_starts(self) -> bool:
        is_stuck = self.episodes >= self._plain_episodes and self.checks.solved_at_step is None
        return is_stuck and self.may_explore_starts


def _solution_for(level: Level, known: Solution | None) -> Solution:
    return known if known and known.level.fingerprint == level.fingerprint else solve(level)
