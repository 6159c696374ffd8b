"""From a name to a learner. Only the default is loaded until another is asked for."""

from mazegame.errors import MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.q_learning import QLearning
lazy from mazegame.learners.own.source import OwnClass
lazy from mazegame.learners.registry import LEARNERS

DEFAULT_LEARNER = QLearning.name


def learner_named(name: str | type) -> Algorithm:
    """A built-in learner's name, `FILE.py:CLASS`, or a user's class itself."""
    if name == DEFAULT_LEARNER:
        return QLearning
    if isinstance(name, str) and name in LEARNERS:
        return LEARNERS[name]
    if isinstance(name, type):
        return OwnClass.of(name)
    if not isinstance(name, str):
        raise MazeError("a learner is a name or a class: pass the class itself, with no brackets")
    if ":" in name or name.lower().endswith(".py"):
        return OwnClass.load(name)
    raise MazeError(
        f"unknown learner '{name}': choose from {', '.join(LEARNERS)}, or give FILE.py:CLASS"
    )


def is_built_in(learner: Algorithm) -> bool:
    return learner is QLearning or learner in LEARNERS.values()


def are_alike(one: Algorithm, other: Algorithm) -> bool:
    """A user's class is known by its own name, wherever its file now is."""
    return (is_built_in(one), one.title) == (is_built_in(other), other.title)
