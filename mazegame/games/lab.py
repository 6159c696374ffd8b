"""Experiments to start from: a level, a learner, and what to look for."""

from typing import NamedTuple

from mazegame.storage import catalog
from mazegame.storage.agent_store import AgentStore


class Experiment(NamedTuple):
    title: str
    level: str
    learner: str
    about: str

    @property
    def is_done(self) -> bool:
        """Has its agent been trained until it was solved?"""
        return AgentStore(catalog.campaign()[self.level], lambda _: None).has_solved(self.learner)


EXPERIMENTS = (
    Experiment(
        "Watch it learn",
        "rat-maze",
        "q-learning",
        "Press t. Values spread back from the cheese; v shows its arrows and its mistakes.",
    ),
    Experiment(
        "One update",
        "treasure-hunt",
        "q-learning",
        "Press n for one learning step with its sums, and i to look inside a cell.",
    ),
    Experiment(
        "Learning a cat",
        "the-guard",
        "q-learning",
        "Press t. It is told nothing of the cat: it is caught until it finds the trick.",
    ),
    Experiment(
        "Playing safe",
        "cliff-walk",
        "sarsa",
        "SARSA allows for its own random moves. Raise epsilon, press t, and see it leave the edge.",
    ),
    Experiment(
        "Rehearsing",
        "dyna-maze",
        "dyna-q",
        "Dyna-Q rehearses what it has seen. Press t, and count the episodes that it needs.",
    ),
    Experiment(
        "A network",
        "rat-maze",
        "dqn",
        "Press t. A network has a guess even for the cells marked ?, where it has never been.",
    ),
    Experiment(
        "Knowing the rules",
        "frozen-lake",
        "q-learning",
        "Press p to watch a planner, which is given the rules. Then t: the agent must find out.",
    ),
)
