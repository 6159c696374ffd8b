"""Rivals: trained Q-learning agents that make a stated share of their moves at random."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Mask
from mazegame.errors import MazeError
from mazegame.games.racing.race import Rival
from mazegame.learners.naming import is_built_in
from mazegame.solving.chain import Chain
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.patience import patience
from mazegame.training.run import timed_advance
from mazegame.world.actions import ACTIONS
from mazegame.world.tiles import Effect

_POLISH = 1.5
_SECONDS_FOR_OWN_LEARNER = 10  # which may never be solved
_MOST_RANDOM = 0.9
_HALVINGS = 8


class Persona(NamedTuple):
    key: str
    name: str
    face: str
    times_par: float
    pace: float  # moves a second, against the clock
    learning_pace: int  # steps a second, in heats


PERSONAS = {
    persona.key: persona
    for persona in (
        Persona("easy", "Dozy", "--", 2.0, 3, 10),
        Persona("medium", "Nibbles", "oo", 1.4, 3.5, 25),
        Persona("hard", "Whiskers", "><", 1.15, 4, 60),
        Persona("perfect", "Professor", "^^", 1.0, 5, 200),
    )
}


def persona_named(key: str) -> Persona:
    if key.lower() not in PERSONAS:
        raise MazeError(f"unknown rival '{key}': choose from {', '.join(PERSONAS)}")
    return PERSONAS[key.lower()]


def train_to_race(agent: Agent) -> Iterator[None]:
    """Until solved, then half as long again, to learn the way back from a wrong turn."""
    last_step = patience(agent)
    seconds = math.inf if is_built_in(agent.settings.learner) else _SECONDS_FOR_OWN_LEARNER
    while agent.steps < last_step and agent.seconds < seconds:
        if agent.steps >= _POLISH * (agent.checks.solved_at_step or 0) and agent.has_met(Goal()):
            return
        timed_advance(agent)
        yield


class Handicap:
    """An agent's greedy policy, with just enough random moves to take so many times par.

    A random move never risks a trap or a cliff more than the agent's own choice does, and never
    leads where the agent would be lost.
    """

    def __init__(self, agent: Agent, times_par: float) -> None:
        solution, rules, live = agent.solution, agent.rules, agent.solution.live
        self._agent, self._policy = agent, agent.snapshot().policy()
        self.share = 1 - 1 / times_par  # right for a plain corridor; slips leave no par to aim at
        if times_par == 1:
            return
        gets_out = np.zeros(rules.states, bool)
        gets_out[live] = Chain(rules, live, self._policy[live]).can_exit()
        everywhere = np.arange(rules.states)
        falls = np.isin(rules.effect, (Effect.DEATH, Effect.RESTART))
        risk = rules.with_slip(falls.astype(float), everywhere)
        self._allowed: Mask = risk <= risk[everywhere, self._policy, None]
        self._allowed &= gets_out[rules.next_state] | ~gets_out[:, None]
        self._allowed &= rules.slippery | ~falls
        self._allowed[everywhere, self._policy] = True
        if gets_out[rules.start] and not rules.slippery:
            self._calibrate(gets_out, times_par * solution.par)

    def rival(self, name: str, face: str, rng: np.random.Generator) -> Rival:
        def choose(state: int) -> int:
            if rng.random() < self.share:
                return int(rng.choice(np.flatnonzero(self._allowed[state])))
            return int(self._policy[state])

        stated = f"{self.share:.0%} of its moves are random" if self.share else "No handicap"
        return Rival(name, face, stated, choose)

    def _calibrate(self, gets_out: Mask, moves: float) -> None:
        rules, states = self._agent.rules, np.flatnonzero(gets_out)
        start = np.searchsorted(states, rules.start)
        greedy, allowed = np.eye(ACTIONS)[self._policy[states]], self._allowed[states]
        random = allowed / allowed.sum(axis=1, keepdims=True)
        low, high = 0.0, _MOST_RANDOM
        for _ in range(_HALVINGS):
            self.share = (low + high) / 2
            chain = Chain(rules, states, greedy + self.share * (random - greedy))
            too_slow = chain.expected_moves()[start] > moves
            low, high = (low, self.share) if too_slow else (self.share, high)
