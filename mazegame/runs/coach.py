"""Trains an agent on a thread of its own, at a pace, so that a screen can stay live."""

import math
import threading
import time
from collections.abc import Callable

from mazegame.engine.agent import Agent
from mazegame.engine.settings import MAX_COUNT
from mazegame.runs.session import timed_advance

SPEEDS = (1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000, math.inf)  # steps a second
WATCHABLE = 10
_DOUBLING_SECONDS = 1.3


class Coach:
    """Hold `lock` to change the agent. Reading it for a picture needs no lock."""

    def __init__(self, agent: Agent, between_slices: Callable[[], None] = lambda: None) -> None:
        self.agent = agent
        self.lock = threading.RLock()
        self.speed: float | None = None  # None starts slowly, speeds up, and slows once solved
        self._between_slices = between_slices
        self._trained_for = 0.0
        self._paused = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def is_training(self) -> bool:
        return self._thread is not None

    @property
    def pace(self) -> float:
        if self.speed is not None:
            return self.speed
        if self.agent.progress.solved_at_step is not None:
            return max(WATCHABLE, self.agent.solution.par / 10)
        return float(WATCHABLE * 2 ** min(self._trained_for / _DOUBLING_SECONDS, 30))

    def shift_speed(self, by: int) -> None:
        pace = self.pace
        if by > 0:
            self.speed = next((speed for speed in SPEEDS if speed > pace), SPEEDS[-1])
        else:
            self.speed = next((speed for speed in SPEEDS[::-1] if speed < pace), SPEEDS[0])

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
        self.agent, self._trained_for = agent, 0.0

    def _train(self) -> None:
        owed, last = 1.0, time.monotonic()
        while not self._paused.is_set():
            now, pace = time.monotonic(), self.pace
            solved = self.agent.progress.solved_at_step is not None
            self._trained_for = 0.0 if solved else self._trained_for + now - last
            owed = min(owed + (now - last + 1e-9) * pace, 1 + pace / 10, MAX_COUNT)
            last = now
            if owed >= 1:
                with self.lock:
                    owed -= timed_advance(self.agent, int(owed))
                    self._between_slices()
            # Even a tiny sleep hands the GIL and the lock to the screen, if it wants them.
            time.sleep(1e-5 if owed >= 1 or pace == math.inf else 0.01)
