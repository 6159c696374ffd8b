"""A rat in a maze, and the agents that learn to get it out. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazegame.api import solve, train
    from mazegame.comparing import compare
    from mazegame.errors import MazeError
    from mazegame.generators.mazes import generate
    from mazegame.solving.solver import Solution
    from mazegame.storage.agents import load_agent
    from mazegame.storage.catalog import load_level
    from mazegame.training.agent import Agent
    from mazegame.world.level import Level

__all__ = [
    "Agent",
    "Level",
    "MazeError",
    "Solution",
    "compare",
    "generate",
    "load_agent",
    "load_level",
    "solve",
    "train",
]

# Loaded on first use, so that the command can set NumPy up before anything imports it.
_HOMES = {
    "Agent": "training.agent",
    "Level": "world.level",
    "MazeError": "errors",
    "Solution": "solving.solver",
    "compare": "comparing",
    "generate": "generators.mazes",
    "load_agent": "storage.agents",
    "load_level": "storage.catalog",
    "solve": "api",
    "train": "api",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mazegame' has no attribute '{name}'")
        return getattr(import_module(f"mazegame.{_HOMES[name]}"), name)
