"""Every outcome that a level's moves can have, numbered."""

import numpy as np

from mazegame.arrays import Ints
from mazegame.world.legend import Meaning
from mazegame.world.level import Grid, Level
from mazegame.world.tiles import OUTCOMES, STEP, TILES, Outcome, Tile


def outcomes_of(level: Level) -> tuple[Outcome, ...]:
    """In the order of their effects, so those that end the episode come last, and exits last."""
    own = map(_own_outcome, level.rewarded)
    unique = dict.fromkeys([*OUTCOMES.values(), *own])
    return tuple(sorted(unique, key=lambda outcome: outcome.effect))


def on_entering(level: Level, tiles: Grid, outcomes: tuple[Outcome, ...]) -> Ints:
    """By cell, with the level's tiles as they now stand."""
    numbers = np.array([outcomes.index(TILES[tile].outcome) for tile in Tile], np.uint8)[tiles]
    for meaning in level.rewarded:
        pays = level.where(meaning) & (tiles == _paying_tile(meaning))
        numbers[pays] = outcomes.index(_own_outcome(meaning))
    return numbers


def _paying_tile(meaning: Meaning) -> Tile:
    """A door or a cat's cell earns its own reward once it is floor. A key earns it just once."""
    return Tile.FLOOR if meaning.tile in (Tile.DOOR, Tile.CAT) else meaning.tile


def _own_outcome(meaning: Meaning) -> Outcome:
    assert meaning.reward is not None
    usual = TILES[_paying_tile(meaning)].outcome
    words = usual.words
    if usual is STEP:
        words = "A treat!" if meaning.reward > 0 else "Ouch!" if meaning.reward < -1 else ""
    return usual._replace(
        default_reward=meaning.reward,
        words=words,
        is_own=True,
        is_once=usual.is_once or meaning.tile == Tile.KEY,
    )
