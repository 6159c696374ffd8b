"""A stuck player's question: which move next, or how far back?"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazegame.solving.solver import Solution
from mazegame.training.agent import Agent
from mazegame.training.settings import Settings
from mazegame.world.walk import Walk
lazy from mazegame.games.practice import Practice
lazy from mazegame.learners.prioritized_sweeping import PrioritizedSweeping


class Advice(NamedTuple):
    after_moves: int  # of the walk: any later ones must first be undone
    action: int
    steps: int  # that the agent took to learn it


class Adviser:
    """It has an agent of its own, so that asking neither needs nor changes the person's."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.practice: Practice | None = None  # while it is learning
        self.advice: Advice | None = None
        self._agent: Agent | None = None

    def ask(self, walk: Walk) -> Iterator[float]:
        """It learns from the last state of the walk that has a way out. In slices."""
        moves = int(np.flatnonzero(self.solution.can_escape[walk.states])[-1])
        agent = self._agent or Agent(self.solution, Settings(PrioritizedSweeping))
        self.practice, self.advice = Practice(agent, walk.states[moves]), None
        return self._learn(self.practice, moves, walk.states[moves])

    def dismiss(self) -> None:
        self.practice = self.advice = None

    def _learn(self, practice: Practice, moves: int, state: int) -> Iterator[float]:
        yield from practice.run(math.inf, from_start_too=False)
        if self.practice is practice:  # the person has not moved on meanwhile
            self._agent, self.practice = practice.agent, None
            self.advice = Advice(
                moves, int(practice.agent.snapshot().policy(state)), practice.steps
            )
