"""Keeps the agents that are trained on the screen, by their level's grid and rules."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mazegame.errors import MazeError
from mazegame.solving.solver import Solution
from mazegame.storage import places
from mazegame.storage.files import Claim, claim_unused, newest_first, require_writable
from mazegame.training.agent import Agent
from mazegame.world.level import Level
lazy from mazegame.learners.registry import LEARNERS
lazy from mazegame.storage.agents import Standing, claim_new_file, load_agent, peek, save_agent


class AgentStore:
    """A level has a kept agent for each learner: the newest file of that learner's.

    A file that will not open is passed to `warn`, and is never written over.
    """

    def __init__(self, level: Level, warn: Callable[[str], object]) -> None:
        self._first = places.game_agents() / f"{level.fingerprint}.npz"
        self._warn = warn
        self._claims: dict[str, Claim] = {}  # by learner
        self._aside: dict[str, Claim] = {}  # likewise, for agents that must not hide a kept one

    def load(self, solution: Solution, learner: str | None = None) -> Agent | None:
        """With no learner named, a solved agent comes first, and then the newest."""
        kept = self._kept(self._warn)
        if learner is None:
            learner = max(kept, key=lambda name: kept[name][1].solved, default="")
        if learner not in kept:
            return None
        path = kept[learner][0]
        with suppress(MazeError):  # in use or read-only: it can be read, and `save` finds a place
            self._claims[learner] = Claim(path)
        try:
            return load_agent(path, solution)
        except MazeError as error:
            if learner in self._claims:
                self._claims.pop(learner).release()
            self._warn(f"Starting a new agent. {error}")
            return None

    def has_solved(self, learner: str) -> bool:
        kept = self._kept(self._warn)
        return learner in kept and kept[learner][1].solved

    def check(self) -> None:
        """Raises `MazeError` if nothing can be kept."""
        require_writable(self._first.parent)

    def save(self, agent: Agent) -> None:
        """An agent from elsewhere becomes the kept one only once it is as far on. That of a
        user's own learner never does, as it could not learn on without its file."""
        learner = agent.settings.learner.name
        if learner not in self._claims:
            _, rival = self._kept(lambda _: None).get(learner, (None, Standing(False, 0)))
            if learner in LEARNERS and Standing(agent.has_been_solved, agent.steps) >= rival:
                self._claims[learner] = claim_unused(self._first)
            elif learner not in self._aside:
                self._aside[learner] = claim_new_file(agent)
        claim = self._claims.get(learner) or self._aside[learner]
        save_agent(agent, claim.path, sole_writer=True)

    def release(self) -> None:
        for learner in self._aside.keys() - self._claims.keys():
            where = self._aside[learner].path
            whose = "The level's own agent is further on, so this one"
            self._warn(f"{whose if learner in LEARNERS else learner} is saved as {where}")
        for claim in (*self._claims.values(), *self._aside.values()):
            claim.release()
        self._claims, self._aside = {}, {}

    def _kept(self, warn: Callable[[str], object]) -> dict[str, tuple[Path, Standing]]:
        """By learner, newest first."""
        kept: dict[str, tuple[Path, Standing]] = {}
        for path in newest_first(self._first):
            try:
                learner, standing = peek(path)
            except MazeError as error:
                if not kept:
                    warn(f"A kept agent cannot be opened. {error}")
            else:
                kept.setdefault(learner, (path, standing))
        return kept
