"""A run on the play screen, which the person and the agent can pass between them."""

from dataclasses import replace

import numpy as np

from mazegame.games.stars import STARS_WITH_A_HINT, Run
from mazegame.learners.step import Step
from mazegame.solving.solver import Solution
from mazegame.training.agent import Agent
from mazegame.world.walk import Walk
lazy from mazegame.games.pilot import Pilot


class Attempt:
    def __init__(self, solution: Solution, seed: int) -> None:
        self.solution = solution
        self.seed = seed
        self.walk = Walk(solution.rules, np.random.PCG64(seed))
        self.pilot: Pilot | None = None  # None while the person steers
        self.assisted = False
        self.hinted = False
        self._seen: dict[int, Step] = {}  # by move: those that the agent learnt from
        self._rng = np.random.default_rng([seed, 1])

    @property
    def run(self) -> Run | None:
        """The person's own way out, to be scored."""
        if not self.walk.escaped or self.assisted:
            return None
        run = Run.of(self.walk, self.seed, self.solution)
        return replace(run, stars=min(run.stars, STARS_WITH_A_HINT)) if self.hinted else run

    def undo(self) -> None:
        self._seen.pop(self.walk.moves, None)
        self.walk.undo()

    def agent_move(self) -> None:
        assert self.pilot is not None
        self.assisted = True
        action, learns = self.pilot.choose(self.walk.state)
        if learns:
            self._learn(self.pilot.agent, action)
        else:
            self.walk.move(action)

    def change_world(self, solution: Solution) -> None:
        self.solution, self.walk.rules, self._seen = solution, solution.rules, {}
        self.assisted = self.assisted or self.walk.moves > 0

    def teach(self, agent: Agent, action: int) -> Step:
        """Make a move that the agent learns from. If it gets out, the agent remembers the way."""
        step = self._learn(agent, action)
        if self.walk.escaped:
            self._remember_the_way(agent)
        return step

    def _learn(self, agent: Agent, action: int) -> Step:
        walk = self.walk
        step = agent.trainer.learn_on(walk, self._rng, action)
        self._seen[walk.moves] = step
        agent.check_if_due()
        if walk.terminated and len(self._seen) == walk.moves:  # a whole episode of its own
            agent.history.add(np.array([walk.reward]), np.array([walk.moves]))
            if walk.escaped:
                agent.history.note_way_out(walk.moves, np.array(walk.states[1:], np.uint32))
        return step

    def _remember_the_way(self, agent: Agent) -> None:
        """Back from the exit, each state keeps its quickest move, which drops any wrong turn."""
        shown, move = agent.shown_route, self.walk.moves
        while step := self._seen.get(move):
            left = 1 if move == self.walk.moves else shown[step.next_state][0] + 1
            known = shown.get(step.state)
            if known is None or (left < known[0] and step.direction == step.action):
                shown[step.state] = left, step.action
            move -= 1
