"""A try: a litter learns from blank, and each rat then walks the way that it thinks best."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from mazegame.games.school.goal import Fault
from mazegame.games.school.lesson import Lesson, Pupil
from mazegame.games.school.pieces import Placing
from mazegame.learners.naming import DEFAULT_LEARNER
from mazegame.solving.routes import Route, follow
from mazegame.solving.solver import Solution
from mazegame.training.agent import Agent
from mazegame.training.settings import MAX_STEPS

SEEDS = range(1, 6)  # one for each rat of a litter

_FIRST_STRETCH, _GROWTH = 20, 1.15  # steps between two looks at it
_MOST_STEPS = 150_000
_CLOSE = 0.002  # its own estimate is this near the truth, for the numbers that we quote


class Rat:
    def __init__(self, world: Solution, pupil: Pupil, seed: int) -> None:
        self.pupil, self.agent = pupil, Agent(world, pupil.settings, seed)

    def learn(self) -> Iterator[None]:
        """Yields after each stretch."""
        trainer, episodes, stretch = self.agent.trainer, self.pupil.episodes, _FIRST_STRETCH
        while episodes or (trainer.steps < _MOST_STEPS and not self._knows_best()):
            trainer.train(stretch, episodes or trainer.history.episodes + stretch)
            if trainer.history.episodes == episodes:
                return
            stretch = round(stretch * _GROWTH)
            yield

    @cached_property
    def route(self) -> Route:
        """Once it has learnt. Where moves slip, this is the way that it aims for."""
        return follow(self.agent.rules, self.agent.snapshot().preferences, self.agent.rules.start)

    @property
    def fault(self) -> Fault | None:
        return self.pupil.goal.fault_in(self.agent.rules, self.route)

    def _knows_best(self) -> bool:
        agent, truth = self.agent, self.agent.solution.optimal_value
        error = abs(agent.snapshot().q(agent.rules.start).max() - truth)
        is_close = agent.rules.slippery or error <= _CLOSE * max(abs(truth), 1)
        return bool(is_close) and agent.solved


class Trial:
    def __init__(self, lesson: Lesson, placing: Placing, seeds: Sequence[int] = SEEDS) -> None:
        self.lesson, self.placing = lesson, placing
        self.world = lesson.world_with(placing)
        self._seeds = seeds

    @cached_property
    def rats(self) -> list[Rat]:
        pupils = self.lesson.pupils
        return [Rat(self.world, pupil, seed) for seed in self._seeds for pupil in pupils]

    def learn(self) -> Iterator[Rat]:
        """One rat after another. Yields the one that is learning."""
        for rat in self.rats:
            yield from (rat for _ in rat.learn())

    def run(self) -> Trial:
        for _ in self.learn():
            pass
        return self

    @property
    def failures(self) -> list[Rat]:
        return [rat for rat in self.rats if rat.fault]

    @property
    def passed(self) -> bool:
        return not self.failures and self.can_pass

    @cached_property
    def can_pass(self) -> bool:
        """False if some best route misses the goal, so that only luck could get a rat through."""
        pupils = (pupil for pupil in self.lesson.pupils if is_exact(pupil, self.world))
        return all(pupil.goal.is_certain(self.world) for pupil in pupils)


def is_exact(pupil: Pupil, world: Solution) -> bool:
    """Does the exact solver foretell what it will do?"""
    has_own_settings = pupil.settings.given.keys() - {MAX_STEPS.name}
    is_usual = pupil.settings.learner.name == DEFAULT_LEARNER and not has_own_settings
    return is_usual and pupil.episodes is None and not world.rules.slippery
