"""What the learners that keep a Q-table share: acting, rates, defaults and saving."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import ClassVar, Self

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.kernel import compilable, is_record
from mazegame.learners.learner import ACTION_DRAW, Draws, Learner, Saved, Task
from mazegame.learners.options import Given, Option
from mazegame.learners.q_table import QTable
from mazegame.learners.schedules import (
    SCHEDULE_OPTIONS,
    Rates,
    Schedule,
    alpha_schedule,
    epsilon_schedule,
)
from mazegame.learners.snapshot import Glow, Snapshot
from mazegame.world.numbers import MAX_REWARD

INITIAL_Q = Option(
    "initial_q", "Every Q-value at the start. Default: an upper bound.", -MAX_REWARD, MAX_REWARD
)
_DECAYED_AWAY = 0.01
_MOSTLY_RANDOM = 0.5


@dataclass(frozen=True)
class Tuning:
    gamma: float
    alpha: Schedule
    alpha_falls_with_visits: bool
    epsilon: Schedule


@dataclass(frozen=True)
class TabularLearner(Learner):
    """A subclass writes `learn` and `explain`. `new_memory` fills in any fields that it adds. Their
    arrays, and the numbers of their unfrozen dataclasses, are saved and resumed for it."""

    is_compilable = True
    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = (*SCHEDULE_OPTIONS, INITIAL_Q)
    # The defaults. Q starts high, and that does most of the exploring.
    firm_alpha: ClassVar[float] = 1.0
    firm_epsilon: ClassVar[Schedule] = Schedule(0.2, 0.95, 0.02)
    slippery_epsilon: ClassVar[Schedule] = Schedule(0.1)
    averages_slips: ClassVar[bool] = False  # by itself, so its learning rate need not fall

    table: QTable
    visits: Ints
    tuning: Tuning
    rates: Rates

    @classmethod
    def create(cls, task: Task, given: Given) -> Self:
        initial_q = given.get(INITIAL_Q.name, task.usual_initial_q)
        table = QTable.starting_at(np.where(task.terminal, 0.0, initial_q))
        tuning = cls._tune(task, given)
        rates = Rates(tuning.alpha.first, tuning.epsilon.first)
        return cls(table, task.visits, tuning, rates, *cls.new_memory(table, task, given))

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[object, ...]:
        return ()

    @compilable
    def act(self, state: int, draws: Draws) -> int:
        return self.table.epsilon_greedy(state, self.rates.epsilon, draws[ACTION_DRAW])

    @compilable
    def step_size(self, state: int, action: int) -> float:
        if self.tuning.alpha_falls_with_visits:
            return self.rates.alpha / math.sqrt(self.visits[state, action])
        return self.rates.alpha

    @compilable
    def anneal(self) -> None:
        rates, alpha, epsilon = self.rates, self.tuning.alpha, self.tuning.epsilon
        rates.alpha = max(rates.alpha * alpha.decay, alpha.minimum)
        rates.epsilon = max(rates.epsilon * epsilon.decay, epsilon.minimum)

    @property
    def alpha(self) -> float:
        return self.rates.alpha

    @property
    def first_alpha(self) -> float:
        return self.tuning.alpha.first

    @property
    def epsilon(self) -> float:
        return self.rates.epsilon

    def snapshot(self) -> Snapshot:
        snapshot = Snapshot(self.table.q, self.visits)
        snapshot.glow = self.glow
        return snapshot

    def glow(self) -> Glow:
        return Glow.none()

    def adapted(self, task: Task, given: Given) -> Self:
        """A rate starts again only if its schedule now starts otherwise."""
        old, new = self.tuning, self._tune(task, given)
        rates = Rates(
            self.alpha if new.alpha.starts_like(old.alpha) else new.alpha.first,
            self.epsilon if new.epsilon.starts_like(old.epsilon) else new.epsilon.first,
        )
        return replace(self, tuning=new, rates=rates)

    def renumbered(self, task: Task, given: Given, q: Floats) -> Self:
        table = QTable.of(np.where(np.isnan(q), self.create(task, given).table.q, q))
        memory = self.new_memory(table, task, given)
        return type(self)(table, task.visits, self.tuning, self.rates, *memory).adapted(task, given)

    def save(self) -> Saved:
        arrays, figures = {}, {}
        for path, owner, name in self._learnt(self):
            if isinstance(value := getattr(owner, name), np.ndarray):
                arrays[path] = value
            else:
                figures[path] = value
        return Saved(arrays, figures, self.snapshot().q())

    def restore(self, saved: Saved) -> None:
        for path, owner, name in self._learnt(self):
            if isinstance(value := getattr(owner, name), np.ndarray):
                np.copyto(value, saved.arrays[path].reshape(value.shape), casting="same_kind")
            else:
                setattr(owner, name, type(value)(saved.figures[path]))

    def likely_fault(self, task: Task, given: Given) -> str | None:
        if self.tuning.alpha.decay < 1 and self.alpha < _DECAYED_AWAY:
            return "the learning rate has decayed to nothing: raise --alpha-decay or --alpha-min"
        if task.slippery and "alpha" in given:
            return (
                "a constant learning rate keeps chasing each slip: leave --alpha out, or lower it"
            )
        if given.get(INITIAL_Q.name, math.inf) < task.usual_initial_q:
            return (
                "it has settled on a route without trying the rest: raise --initial-q or --epsilon"
            )
        if given.get("epsilon", 0) > _MOSTLY_RANDOM:
            return "it moves at random too often to reach the exit: lower --epsilon"
        return None

    @classmethod
    def usual_epsilon(cls, task: Task) -> Schedule:
        if task.delay_is_free and not task.slippery:
            return Schedule(0.0)  # exploring would make a bump tie with the way out
        return cls.slippery_epsilon if task.slippery else cls.firm_epsilon

    @classmethod
    def _tune(cls, task: Task, given: Given) -> Tuning:
        alpha_is_free = "alpha" not in given and "alpha_decay" not in given
        return Tuning(
            gamma=task.gamma,
            alpha=alpha_schedule(given, 1.0 if task.slippery else cls.firm_alpha),
            alpha_falls_with_visits=alpha_is_free and task.slippery and not cls.averages_slips,
            epsilon=epsilon_schedule(given, cls.usual_epsilon(task)),
        )

    def _learnt(self, owner: object, prefix: str = "") -> Iterator[tuple[str, object, str]]:
        """Every array and number that learning writes: its path, its owner and its name."""
        assert is_dataclass(owner)
        for field in (each for each in fields(owner) if each.metadata.get("saved", True)):
            value, path = getattr(owner, field.name), prefix + field.name
            if is_dataclass(value):
                yield from self._learnt(value, f"{path}.")
            elif value is not self.visits and (isinstance(value, np.ndarray) or is_record(owner)):
                yield path, owner, field.name
