"""How fast an agent trains while someone watches."""

import math

from mazegame.training.agent import Agent
from mazegame.training.patience import usual_steps

SPEEDS = (1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000, math.inf)  # steps a second
_WATCHABLE = 10
_SECONDS_TO_LEARN = 5  # at the pace at which it lingers
_LINGER_SECONDS = 12
_SECONDS_PER_SOLVED_EPISODE = 10
_MOST_DOUBLINGS = 30


class Pace:
    def __init__(self, speed: float | None = None) -> None:
        self.speed = speed  # None starts slowly, doubles each second, and slows once solved
        self.seconds_unsolved = 0.0

    def steps_per_second(self, agent: Agent) -> float:
        if self.speed is not None:
            return self.speed
        if agent.checks.passed:
            return max(_WATCHABLE, agent.solution.par / _SECONDS_PER_SOLVED_EPISODE)
        lingering = max(usual_steps(agent) / _SECONDS_TO_LEARN, _WATCHABLE)
        doublings = min(self.seconds_unsolved, math.log2(lingering / _WATCHABLE))
        doublings += max(self.seconds_unsolved - doublings - _LINGER_SECONDS, 0)
        return float(_WATCHABLE * 2 ** min(doublings, _MOST_DOUBLINGS))

    def shift(self, agent: Agent, by: int) -> None:
        now = self.steps_per_second(agent)
        if by > 0:
            self.speed = next((speed for speed in SPEEDS if speed > now), SPEEDS[-1])
        else:
            self.speed = next((speed for speed in SPEEDS[::-1] if speed < now), SPEEDS[0])
