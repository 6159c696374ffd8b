"""A user's object as a `Learner`. Everything that it gives us is checked."""

import copy
import operator
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from inspect import getattr_static
from numbers import Real
from reprlib import repr as brief
from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from mazegame.arrays import Array, Floats
from mazegame.errors import LearnerError, MazeError
from mazegame.learners.learner import NOT_RESUMABLE, UNTOLD, Draws, Learner, Saved, Task, Update
from mazegame.learners.options import Given
from mazegame.learners.own.attributes import UnstorableError, attributes_of, restored, store
from mazegame.learners.snapshot import Snapshot
from mazegame.learners.step import Explanation, Step, choice_of
from mazegame.text import number
from mazegame.world.actions import ACTIONS


class Theirs(Protocol):
    @property
    def q(self) -> ArrayLike: ...

    def act(self, state: int) -> int: ...

    def learn(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        terminated: bool,
        truncated: bool,
        /,
    ) -> object: ...


class Maker(Protocol):
    """Their class."""

    @property
    def title(self) -> str: ...

    def settings_for(self, task: Task, given: Given) -> Given: ...

    def construct(self, task: Task, given: Given) -> Theirs: ...

    def guard(self) -> AbstractContextManager[None]: ...


class OwnLearner(Learner):
    """Their `q` is read after each slice of steps and kept, so a view never runs their code."""

    follows_episodes = True

    def __init__(self, maker: Maker, task: Task, given: Given) -> None:
        self._maker, self._title, self._task, self._given = maker, maker.title, task, given
        self._epsilon: float | None = None
        self._seconds_to_read = 0.0
        with self.running():
            self._theirs = maker.construct(task, given)
            if getattr_static(self._theirs, "q", None) is None:
                raise LearnerError(
                    f"{self._title} needs an attribute q of shape {task.visits.shape}"
                )

    def act(self, state: int, draws: Draws) -> int:
        action = self._theirs.act(state)
        try:
            if 0 <= (checked := operator.index(action)) < ACTIONS:
                return checked
        except TypeError:
            pass
        raise LearnerError(
            f"{self._title}.act returned {brief(action)} in state {state}:"
            " an action is 0, 1, 2 or 3"
        )

    def learn(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        terminated: bool,
        truncated: bool,
        draws: Draws,
    ) -> Update:
        self._theirs.learn(state, action, reward, next_state, terminated, truncated)
        return UNTOLD

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._maker.guard():
            yield
            began = time.perf_counter()
            self._q = self._checked(self._theirs.q)
            epsilon = getattr(self._theirs, "epsilon", None)
            is_a_chance = isinstance(epsilon, Real) and 0 <= float(epsilon) <= 1
            self._epsilon = float(epsilon or 0) if is_a_chance else None
            self._seconds_to_read = time.perf_counter() - began

    @property
    def seconds_between_slices(self) -> float:
        return self._seconds_to_read

    @property
    def epsilon(self) -> float | None:
        return self._epsilon

    def snapshot(self) -> Snapshot:
        return Snapshot(self._q, self._task.visits)

    def explain(self, step: Step) -> Explanation:
        """Beside what Q-learning would aim at, which shows up most faults."""
        ahead, gamma = self._q[step.next_state].copy(), self._task.gamma
        if step.next_state == step.state:
            ahead[step.action] = step.before
        best = 0.0 if step.outcome.terminates else float(ahead.max())
        sums = f"{number(step.reward)} + {gamma:g} × {number(best)}"
        entry = f"{self._title}.q[{step.state}, {step.action}]"
        change = f"went from {number(step.before)} to {number(step.after)}"
        return Explanation(
            choice_of(step),
            f"{entry} {change}, with next_state {step.next_state}.",
            f"Q-learning aims at reward + gamma × best next q = {sums}"
            f" = {number(step.reward + gamma * best)}",
        )

    def save(self) -> Saved:
        arrays: dict[str, Array] = {}
        figures: dict[str, object] = {"epsilon": self._epsilon}
        try:
            return Saved(arrays, figures | {"attributes": store(self._theirs, arrays)}, self._q)
        except UnstorableError as error:
            why = f"only the table of {self._title} is saved, so it cannot resume: it has {error}"
            return Saved({}, figures | {NOT_RESUMABLE: why}, self._q)

    def restore(self, saved: Saved) -> None:
        if "attributes" not in saved.figures:
            raise MazeError(str(saved.figures.get(NOT_RESUMABLE)))
        with self.running():
            restored(saved.figures["attributes"], saved.arrays, self._theirs)

    def adapted(self, task: Task, given: Given) -> Self:
        old, new = (
            self._maker.settings_for(*each) for each in ((self._task, self._given), (task, given))
        )
        if old != new:
            with self.running():
                self._pass_on(task, given)
        self._task, self._given = task, given
        return self

    def _pass_on(self, task: Task, given: Given) -> None:
        """We cannot know what it calls a setting, so we see which of a new one's numbers move."""
        old = attributes_of(self._maker.construct(self._task, self._given))
        new = attributes_of(self._maker.construct(task, given))
        moved = {k: v for k, v in new.items() if isinstance(v, Real) and v != old.get(k)}
        if not moved:
            raise LearnerError(
                f"{self._title} keeps that setting in no plain attribute, so it cannot be changed"
                " on the way: train a new agent"
            )
        for name, value in moved.items():
            setattr(self._theirs, name, value)

    def likely_fault(self, task: Task, given: Given) -> str:
        if self._has_whole_numbers:
            return f"{self._title}.q is an array of integers, which drops fractions: use floats"
        return (
            f"{self._title} has a fault, or learns very slowly: in `play --learner`, n shows a step"
        )

    def __deepcopy__(self, copied: dict[int, object]) -> Self:
        twin = copy.copy(self)
        with twin.running():
            twin._theirs, twin._task = copy.deepcopy((self._theirs, self._task), copied)
        return twin

    def _checked(self, table: ArrayLike) -> Floats:
        wanted = self._task.visits.shape
        self._has_whole_numbers = isinstance(table, np.ndarray) and table.dtype.kind in "iu"
        try:
            q = np.ascontiguousarray(table, float)
        except TypeError, ValueError:
            raise LearnerError(
                f"{self._title}.q is a {type(table).__name__}:"
                f" it must be an array of numbers, of shape {wanted}"
            ) from None
        if q.shape != wanted:
            raise LearnerError(
                f"{self._title}.q has shape {np.shape(table)}:"
                f" it must be {wanted}, a row for each state and a column for each action"
            )
        if not np.isfinite(q).all():
            state, action = np.argwhere(~np.isfinite(q))[0]
            found = "NaN" if np.isnan(q[state, action]) else "infinite"
            raise LearnerError(
                f"{self._title}.q[{state}, {action}] is {found}:"
                " look for a division by zero, or a learning rate that is too high"
            )
        return q
