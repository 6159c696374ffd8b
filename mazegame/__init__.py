"""A rat in a maze, and the agents that learn to get it out. See docs/python.md."""

# Lazily, so that the command can set NumPy up before anything imports it.
lazy from mazegame.api import train
lazy from mazegame.comparing import compare
lazy from mazegame.errors import MazeError
lazy from mazegame.generators.mazes import generate
lazy from mazegame.setting_up import solve
lazy from mazegame.solving.solver import Solution
lazy from mazegame.storage.agents import load_agent
lazy from mazegame.storage.catalog import load_level
lazy from mazegame.training.agent import Agent
lazy from mazegame.world.level import Level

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
