"""A step takes one 64-bit draw, as two words: the first chooses the action, the second slips it."""

from mazegame.engine.kernel import compilable

WORDS = 2
SCALE = float(1 << 32)


@compilable
def slide(action: int, slip: float, word: int) -> int:
    """The direction that a move really takes."""
    if word < slip * SCALE:
        return (action & 2 ^ 2) + (word & 1)  # up and down turn into left or right, and back
    return action
