"""Saving an agent as it trains."""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.errors import LearnerError, MazeError
from mazegame.storage.files import Claim, real_path, require_writable
from mazegame.training.agent import Agent
lazy from mazegame.storage.agents import claim_new_file, save_agent

_SAVE_EVERY = 3.0
_SECONDS_PER_STATE = 1e-7  # to save it
_TRAINING_PER_SAVE = 80  # where a save is slow, train this many times as long between two


class SaveClock:
    """Says when the next save is due."""

    def __init__(self, interval: float = _SAVE_EVERY) -> None:
        self._interval = interval
        self._due = time.monotonic() + interval

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def run(self, save: Callable[[], None]) -> None:
        began = time.monotonic()
        try:
            save()
        finally:
            now = time.monotonic()
            self._due = now + max(self._interval, _TRAINING_PER_SAVE * (now - began))


class Savable(NamedTuple):
    """An agent or a scout."""

    save: Callable[[Path], None]
    claim_new_file: Callable[[], Claim]
    steps: Callable[[], int]
    seconds_to_save: float = 0.0  # roughly

    @classmethod
    def agent(cls, agent: Agent) -> Savable:
        save = partial(save_agent, agent, sole_writer=True)
        return cls(
            save,
            partial(claim_new_file, agent),
            lambda: agent.steps,
            _SECONDS_PER_STATE * agent.rules.states,
        )


class Checkpoints:
    def __init__(
        self, subject: Savable, claim: Claim, warn: Callable[[str], object] = warnings.warn
    ) -> None:
        self.path = claim.path
        self._subject, self._warn = subject, warn
        self._claim = claim  # it lapses once nothing refers to it
        self._clock = SaveClock(max(_SAVE_EVERY, _TRAINING_PER_SAVE * subject.seconds_to_save))
        self._is_failing = False
        self._holds_training = subject.steps() > 0

    def begin(self) -> None:
        """Find out before any training that the place cannot be written."""
        if _TRAINING_PER_SAVE * self._subject.seconds_to_save < _SAVE_EVERY or self.path.exists():
            self.save()
        else:
            require_writable(real_path(self.path).parent)

    def save(self) -> None:
        self._clock.run(lambda: self._subject.save(self.path))
        self._holds_training = self._subject.steps() > 0

    @contextmanager
    def none_if_it_fails(self) -> Iterator[None]:
        """A blank agent's file would only stand in the way of the mended learner's run."""
        try:
            yield
        except LearnerError:
            if not self._holds_training:
                with suppress(OSError):
                    self.path.unlink()
            raise

    def save_if_due(self) -> None:
        """A failure does not end the run."""
        if not self._clock.is_due:
            return
        try:
            self.save()
        except MazeError as error:
            if not self._is_failing:
                self._warn(f"A save failed, so training goes on and will try again. {error}")
            self._is_failing = True
        else:
            self._is_failing = False

    def save_at_the_end(self) -> None:
        """If that fails, the agent goes to the data folder."""
        try:
            self.save()
        except MazeError as error:
            try:
                refuge = self._subject.claim_new_file()
                self._subject.save(refuge.path)
            except MazeError:
                raise error from None
            refuge.release()
            raise MazeError(f"{error}. It is saved as {refuge.path} instead") from None
