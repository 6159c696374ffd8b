"""The four moves, and how one slips."""

from collections.abc import Iterable
from enum import IntEnum

from mazegame.kernel import compilable


class Action(IntEnum):
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


ACTIONS = len(Action)
NO_ACTION = -1
ACTION_NAMES = tuple(action.name.lower() for action in Action)
OFFSETS = ((-1, 0), (1, 0), (0, -1), (0, 1))
ARROWS = "↑↓←→"

DRAW_BITS = 32
DRAW_RANGE = float(1 << DRAW_BITS)  # a draw is a random whole number below this

_UP, _LEFT = int(Action.UP), int(Action.LEFT)


@compilable
def direction_taken(action: int, slip: float, draw: int) -> int:
    """With a chance of `slip`, one of the two directions at right angles to the action."""
    if draw < slip * DRAW_RANGE:
        return (_LEFT if action < _LEFT else _UP) + draw % 2
    return action


def initials(actions: Iterable[int]) -> str:
    """A route as `UULD`, since one that crosses itself cannot be read from a drawing."""
    return "".join(ACTION_NAMES[action][0].upper() for action in actions)
