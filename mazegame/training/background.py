"""Trains an agent on a thread of its own, so that a screen can stay live."""

import math
import threading
import time
from collections.abc import Callable

from mazegame.errors import MAX_COUNT, LearnerError
from mazegame.training.agent import Agent
from mazegame.training.pace import Pace
from mazegame.training.patience import least_steps_to_solve
from mazegame.training.run import timed_advance

_BUSY_SLEEP = 1e-5  # even so short a one hands the GIL and the lock to the screen
_IDLE_SLEEP = 0.01
_MOST_SECONDS_OWED = 0.1


class BackgroundTraining:
    """Hold `lock` to change the agent. Reading it for a picture needs no lock."""

    def __init__(self, agent: Agent, between_slices: Callable[[], None] = lambda: None) -> None:
        self.agent = agent
        self.lock = threading.RLock()
        self.pace = Pace()
        self.failure: LearnerError | None = None  # which has stopped the thread
        self._between_slices = between_slices
        self._paused = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self.failure is None

    @property
    def steps_per_second(self) -> float:
        return self.pace.steps_per_second(self.agent)

    def start(self) -> None:
        if self._thread is None:
            self._paused.clear()
            self._thread = threading.Thread(target=self._train, daemon=True)
            self._thread.start()

    def pause(self) -> None:
        if self._thread is not None:
            self._paused.set()
            self._thread.join()
            self._thread = None

    def replace_agent(self, agent: Agent) -> None:
        self.pause()
        self.agent, self.pace, self.failure = agent, Pace(self.pace.speed), None

    def _train(self) -> None:
        agent, owed, last = self.agent, 1.0, time.monotonic()
        while not self._paused.is_set():
            now, speed = time.monotonic(), self.steps_per_second
            if not agent.checks.passed:
                self.pace.seconds_unsolved += now - last
            if speed == math.inf:
                owed = MAX_COUNT
                agent.trainer.slicer.expect(least_steps_to_solve(agent))
            else:
                owed = min(owed + (now - last) * speed, 1 + speed * _MOST_SECONDS_OWED)
            last = now
            if owed >= 1:
                try:
                    with self.lock:
                        owed -= timed_advance(agent, int(owed))
                except LearnerError as error:
                    self.failure = error
                    return
            self._between_slices()
            time.sleep(_BUSY_SLEEP if owed >= 1 else _IDLE_SLEEP)
