"""A rat in a maze, and the agents that learn to get it out. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mazegame.engine.agent import Agent
    from mazegame.engine.errors import MazeError
    from mazegame.engine.generator import generate
    from mazegame.engine.level import Level
    from mazegame.engine.solver import Solution
    from mazegame.runs.api import solve, train
    from mazegame.storage.agents import load_agent
    from mazegame.storage.catalog import load_level

__all__ = [
    "Agent", "Level", "MazeError", "Solution",
    "generate", "load_agent", "load_level", "solve", "train",
]  # fmt: skip

# Loaded on first use, so that the command can set NumPy up before anything imports it.
_HOMES = {
    "Agent": "engine.agent",
    "Level": "engine.level",
    "MazeError": "engine.errors",
    "Solution": "engine.solver",
    "generate": "engine.generator",
    "load_agent": "storage.agents",
    "load_level": "storage.catalog",
    "solve": "runs.api",
    "train": "runs.api",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'mazegame' has no attribute '{name}'")
        return getattr(import_module(f"mazegame.{_HOMES[name]}"), name)
