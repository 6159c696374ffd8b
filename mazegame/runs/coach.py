"""Trains an agent on a thread of its own, at a pace, so that a screen can stay live."""

import math
import threading
import time
from dataclasses import replace
from typing import Self

from mazegame.engine.agent import Agent
from mazegame.engine.errors import MazeError
from mazegame.engine.patience import least_steps_to_solve, usual_steps
from mazegame.engine.settings import MAX_COUNT
from mazegame.engine.solver import Solution
from mazegame.runs.session import SaveClock, timed_advance
from mazegame.storage.keeper import Keeper

SPEEDS = (1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000, math.inf)  # steps a second
WATCHABLE = 10
_LINGER_SECONDS = 12
_SAVE_EVERY = 30.0


class Coach:
    """Hold `lock` to change the agent. Reading it for a picture needs no lock."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.lock = threading.RLock()
        self.speed: float | None = None  # None starts slowly, speeds up, and slows once solved
        self.problems: list[str] = []  # for the screen to tell
        self._keeper: Keeper | None = None
        self._resting: dict[str, Agent] = {}  # by learner
        self._saved = self._version()
        self._has_checked_folder = False
        self._trained_for = 0.0
        self._paused = threading.Event()
        self._thread: threading.Thread | None = None

    @classmethod
    def keeping(cls, solution: Solution, agent: Agent | None = None) -> Self:
        """For this agent, or else the one kept for the level. Its training will be kept."""
        problems: list[str] = []
        keeper = Keeper(solution.level, problems.append)
        coach = cls(agent or keeper.load(solution) or Agent(solution))
        coach.problems, coach._keeper = problems, keeper
        return coach

    @property
    def is_training(self) -> bool:
        return self._thread is not None

    @property
    def pace(self) -> float:
        if self.speed is not None:
            return self.speed
        if self.agent.progress.passed_check:
            return max(WATCHABLE, self.agent.solution.par / 10)
        # Linger at the pace at which this level takes some ten seconds to learn.
        lingering = max(usual_steps(self.agent) / 5, WATCHABLE)
        doublings = min(self._trained_for, math.log2(lingering / WATCHABLE))
        doublings += max(self._trained_for - doublings - _LINGER_SECONDS, 0)
        return float(WATCHABLE * 2 ** min(doublings, 30))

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

    def switch_learner(self, learner: str, solution: Solution) -> None:
        """Each learner has an agent of its own, so nothing is thrown away."""
        self.pause()
        self.save_or_note()
        old = self._resting[self.agent.learner.name] = self.agent
        agent = self._resting.get(learner)
        if agent is None and self._keeper is not None:
            agent = self._keeper.load(solution, learner)
        if agent is None:
            settings = replace(old.settings, learner=learner, planning_steps=None)
            agent = Agent(old.level, settings, solved=old.solution)
        elif agent.level != old.level:
            agent.change(old.level, solved=old.solution)
        self.replace_agent(agent)
        self._saved = self._version()

    def check_folder(self) -> None:
        """As soon as there is training to lose, find out whether it can be kept."""
        if self._keeper is not None and not self._has_checked_folder and self._is_unsaved:
            self._has_checked_folder = True
            try:
                self._keeper.check()
            except MazeError as error:
                self.problems.append(f"The agent's training is not being kept. {error}")

    @property
    def _is_unsaved(self) -> bool:
        return self._saved != self._version()

    def save(self) -> None:
        with self.lock:
            if self._keeper is not None and self._is_unsaved:
                self._keeper.save(self.agent)
                self._saved = self._version()

    def leave_kept_agents(self) -> None:
        """Before the world changes: what is learnt there is no part of this level's agents."""
        self.save_or_note()
        self.stop_keeping()

    def keep_again(self) -> None:
        """The world is as it was. The agent is a newcomer now, so it cannot hide a better one."""
        self._keeper = Keeper(self.agent.level, self.problems.append)

    def stop_keeping(self) -> list[str]:
        """Leave the kept agents as they are from now on. Returns what there is to tell."""
        with self.lock:
            told = len(self.problems)
            if self._keeper is not None:
                self._keeper.release()
            self._keeper = None
            return self.problems[told:]

    def _version(self) -> tuple[object, ...]:
        return self.agent.seed, self.agent.steps, self.agent.settings

    def save_or_note(self) -> None:
        try:
            self.save()
        except MazeError as error:
            self.problems.append(f"The agent could not be kept. {error}")

    def _train(self) -> None:
        owed, last, saves = 1.0, time.monotonic(), SaveClock(_SAVE_EVERY)
        while not self._paused.is_set():
            now, pace = time.monotonic(), self.pace
            if not self.agent.progress.passed_check:
                self._trained_for += now - last
            owed = min(owed + (now - last + 1e-9) * pace, 1 + pace / 10, MAX_COUNT)
            last = now
            if pace == math.inf:
                self.agent.learner.loop.expect(least_steps_to_solve(self.agent))
            if owed >= 1:
                with self.lock:
                    owed -= timed_advance(self.agent, int(owed))
            if saves.is_due:
                saves.run(self.save_or_note)
            # Even a tiny sleep hands the GIL and the lock to the screen, if it wants them.
            time.sleep(1e-5 if owed >= 1 or pace == math.inf else 0.01)
