"""A run on the play screen, which the person and the agent can pass between them."""

from enum import Enum, auto

import numpy as np

from mazegame.engine.agent import Agent, Step
from mazegame.engine.judge import loops_from
from mazegame.engine.learning.table import UNCHOSEN
from mazegame.engine.solver import Solution
from mazegame.engine.stars import Run
from mazegame.engine.walk import Walk


class Driver(Enum):
    PERSON = auto()
    GREEDY = auto()  # the agent, doing what it thinks best
    WANDERING = auto()  # the agent, which knows too little, learning as it goes
    UNSTICKING = auto()  # the same, after its best guess went round in a loop


class Play:
    def __init__(self, solution: Solution, seed: int) -> None:
        self.solution = solution
        self.seed = seed
        self.walk = Walk(solution.rules, np.random.PCG64(seed))
        self.driver = Driver.PERSON
        self.assisted = False
        self._lessons = 0
        self._passed: set[int] | None = None  # since the hand-over, while a loop is possible
        self._rng = np.random.default_rng([seed, 1])

    @property
    def run(self) -> Run | None:
        """The person's own way out, to be scored."""
        if self.walk.ending != "exit" or self.assisted:
            return None
        return Run.of(self.walk, self.seed, self.solution)

    def hand_over(self, agent: Agent) -> None:
        knows_something = agent.episodes and agent.visits[self.walk.state].any()
        self.driver = Driver.GREEDY if knows_something else Driver.WANDERING
        self._passed = set()

    def agent_move(self, agent: Agent) -> None:
        self.assisted, state = True, self.walk.state
        if self.driver is Driver.GREEDY and self._passed is not None:
            if state not in self._passed:
                self._passed.add(state)
            elif loops_from(agent.solution, agent.q, state):
                self.driver = Driver.UNSTICKING
            else:
                self._passed = None  # a slip brought it back, or it has learnt better since
        if self.driver is Driver.GREEDY:
            self.walk.move(int(agent.q[state].argmax()))
        else:
            self.teach(agent, UNCHOSEN)

    def change_world(self, solution: Solution) -> None:
        self.solution, self.walk.rules, self.assisted = solution, solution.rules, True

    def teach(self, agent: Agent, action: int) -> Step:
        """Make a move that the agent learns from."""
        step = agent.learn_on(self.walk, self._rng, action)
        self._lessons += 1
        if self.walk.ended and self._lessons == self.walk.moves:  # a whole episode of its own
            agent.history.add(np.array([self.walk.reward]), np.array([self.walk.moves]))
        return step
