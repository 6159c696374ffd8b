"""Keeps the agents that are trained on the screen, by their level's grid and rules."""

from contextlib import suppress

from mazegame.engine.agent import Agent
from mazegame.engine.errors import MazeError
from mazegame.engine.level import Level
from mazegame.engine.solver import Solution
from mazegame.storage import places
from mazegame.storage.agents import load_agent, save_agent
from mazegame.storage.files import Claim, claim_unused, newest_first


class Keeper:
    """A level can have several files, as each open game writes its own. The newest is opened."""

    def __init__(self, level: Level) -> None:
        self._first = places.game_agents() / f"{level.fingerprint}.npz"
        self._claim: Claim | None = None

    def load(self, solution: Solution) -> Agent | None:
        """A file that will not open raises `MazeError`, and is never written over."""
        files = newest_first(self._first)
        if not files:
            return None
        with suppress(MazeError):  # in use or read-only: it can be read, and `save` finds a place
            self._claim = Claim(files[0])
        try:
            return load_agent(files[0], solution)
        except MazeError:
            self.release()
            raise

    def save(self, agent: Agent) -> None:
        self._claim = self._claim or claim_unused(self._first)
        save_agent(agent, self._claim.path, sole_writer=True)

    def release(self) -> None:
        if self._claim:
            self._claim.release()
        self._claim = None
