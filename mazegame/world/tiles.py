"""The one table of tiles. The rules, the file format, the options and help are made from it."""

from enum import IntEnum
from typing import NamedTuple


class Tile(IntEnum):
    """Fingerprints and agent files hold these numbers, so a new tile goes at the end."""

    FLOOR = 0
    WALL = 1
    EXIT = 2
    START = 3
    TRAP = 4
    CLIFF = 5
    MUD = 6
    ICE = 7
    KEY = 8
    DOOR = 9
    CRUMB = 10
    CAT = 11


class Effect(IntEnum):
    """What becomes of a rat that tries to enter a tile."""

    MOVE = 0
    BLOCK = 1
    RESTART = 2
    DEATH = 3
    ESCAPE = 4


TERMINAL = int(Effect.DEATH)  # effects from here on end the episode


class Outcome(NamedTuple):
    """What a move comes to."""

    name: str
    default_reward: float
    effect: Effect = Effect.MOVE
    words: str = ""  # the news of it; or for an ending, where the rat has ended up
    key: str = ""  # of the header, that sets its reward, if that is not its name
    is_own: bool = False  # a mark's own reward, which nothing else sets
    is_once: bool = False  # it can come only once an episode at each cell

    @property
    def terminates(self) -> bool:
        return self.effect >= TERMINAL

    @property
    def reward_key(self) -> str | None:
        return None if self.is_own else self.key or self.name


STEP = Outcome("step", -1.0)
BUMP = Outcome("bump", -5.0, Effect.BLOCK, "Bump!")
EXIT = Outcome("exit", 10.0, Effect.ESCAPE, "the exit")
TRAP = Outcome("trap", -10.0, Effect.DEATH, "a trap")
CLIFF = Outcome("cliff", -100.0, Effect.RESTART, "Over the cliff, and back to the start.")
MUD = Outcome("mud", -3.0, Effect.MOVE, "Mud.")
CRUMB = Outcome("crumb", 5.0, Effect.MOVE, "A crumb!", is_once=True)
CAUGHT = Outcome("caught", TRAP.default_reward, Effect.DEATH, "the cat's paws", key=TRAP.name)


class Slip(NamedTuple):
    """The chance that a move from a tile goes sideways."""

    name: str  # the header key that sets it
    default: float


class TileFacts(NamedTuple):
    marks: str  # in a level file; the first is the one that we write
    meaning: str = ""  # for help
    outcome: Outcome = STEP
    slip: Slip = Slip("slip", 0.0)
    with_key: Tile | None = None  # what it turns into once the key is held
    legend_mark: str = ""  # for a tile with no mark of its own: the one that we give it
    colour: int = 0xF5F2EC  # in a picture; the screen has its own sprites


TILES = {
    Tile.FLOOR: TileFacts(".-0"),
    Tile.WALL: TileFacts("#1", "bumping it costs reward", BUMP, colour=0x46698C),
    Tile.EXIT: TileFacts("GE2", "the cheese; reach it to get out", EXIT, colour=0xFFC933),
    Tile.START: TileFacts("S"),
    Tile.TRAP: TileFacts("T", "ends the run", TRAP, colour=0xD9382A),
    Tile.CLIFF: TileFacts("C", "back to the start, at a price", CLIFF, colour=0x7A2A24),
    Tile.MUD: TileFacts("M", "costs more reward to enter", MUD, colour=0xB08850),
    Tile.ICE: TileFacts(
        "~", "a move from it may slip sideways", slip=Slip("ice", 0.4), colour=0xB5E8FF
    ),
    Tile.KEY: TileFacts("K", "opens every door", with_key=Tile.FLOOR, colour=0x1FAF73),
    Tile.DOOR: TileFacts(
        "D", "a wall until you hold the key", BUMP, with_key=Tile.FLOOR, colour=0x1FAF73
    ),
    Tile.CRUMB: TileFacts("", "earns reward, once a run", CRUMB, legend_mark="*", colour=0xC98A00),
    Tile.CAT: TileFacts(
        "", "two steps to your one: sideways to you if it can", legend_mark="&", colour=0xFF8C2E
    ),
}

MARKS = {tile: facts.marks for tile, facts in TILES.items()}
TILE_OF_MARK = {mark: tile for tile, marks in MARKS.items() for mark in marks}
USUAL_MARK = {tile: (facts.marks + facts.legend_mark)[0] for tile, facts in TILES.items()}
OUTCOMES = {each.name: each for each in (*(facts.outcome for facts in TILES.values()), CAUGHT)}
REWARDS = {name: each.default_reward for name, each in OUTCOMES.items() if not each.key}
CHANCES = {facts.slip.name: facts.slip.default for facts in TILES.values()}
