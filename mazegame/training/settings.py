"""What a person has set about a run. Whatever is left out, the level and the learner decide."""

from collections.abc import Mapping
from typing import NamedTuple

from mazegame.errors import MAX_COUNT, MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.naming import DEFAULT_LEARNER, learner_named
from mazegame.learners.options import Given, Option, flag_of
from mazegame.learners.schedules import check_schedules
from mazegame.text import did_you_mean
from mazegame.world.level import Level
from mazegame.world.numbers import MAX_REWARD
from mazegame.world.tiles import REWARDS
lazy from mazegame.learners.registry import LEARNER_OPTIONS

GAMMA = Option("gamma", "Discount. Default: the level's.")
SLIP = Option("slip", "Chance that a move goes sideways. Default: the level's.")
MAX_STEPS = Option("max_steps", "Cut an episode off after this many steps.", 1, MAX_COUNT, int)
# By the header key that each stands in for.
RULE_OPTIONS = {"gamma": GAMMA, "slip": SLIP} | {
    key: Option(f"{key}_reward", f"Use this for the level's `{key}`.", -MAX_REWARD, MAX_REWARD)
    for key in REWARDS
}
RUN_OPTIONS = {option.name: option for option in (MAX_STEPS, *RULE_OPTIONS.values())}


def all_options() -> dict[str, Option]:
    return LEARNER_OPTIONS | RUN_OPTIONS


class Settings:
    """A value given is used as given, and `None` is not given."""

    def __init__(self, learner: str | Algorithm = DEFAULT_LEARNER, **given: float | None) -> None:
        self.learner = learner_named(learner) if isinstance(learner, str) else learner
        self.given: Given = {
            name: self._option(name).checked(value)
            for name, value in given.items()
            if value is not None
        }
        check_schedules(self.given)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"Settings({self.learner.name!r}, **{self.given})"

    def changed(self, **changes: float | None) -> Settings:
        return Settings(self.learner, **overridden(self.given, changes))

    def for_learner(self, learner: Algorithm) -> Settings:
        """As many of them as another learner takes."""
        return Settings(learner, **{k: v for k, v in self.given.items() if takes(learner, k)})

    def apply_to(self, level: Level) -> Level:
        """The level under the discount and rewards in force."""
        keys = {option.name: key for key, option in RULE_OPTIONS.items()}
        return level.with_numbers(**{keys[k]: v for k, v in self.given.items() if k in keys})

    def _option(self, name: str) -> Option:
        if option := _options_of(self.learner).get(name):
            return option
        if name in all_options():
            raise MazeError(f"{self.learner.name} takes no {flag_of(name)}: leave that out")
        raise MazeError(f"unknown setting '{name}'{did_you_mean(name, all_options())}")


def overridden(given: Given, changes: Mapping[str, float | None]) -> Given:
    """A new alpha or epsilon is constant, unless its decay comes with it."""
    merged: dict[str, float | None] = dict(given)
    for name in ("alpha", "epsilon"):
        if changes.get(name, given.get(name)) != given.get(name):
            merged |= dict.fromkeys([f"{name}_decay", f"{name}_min"])
    return {name: value for name, value in {**merged, **changes}.items() if value is not None}


def takes(learner: Algorithm, setting: str) -> bool:
    return setting in _options_of(learner)


def _options_of(learner: Algorithm) -> dict[str, Option]:
    return {option.name: option for option in learner.options} | RUN_OPTIONS


class Preset(NamedTuple):
    settings: Settings
    episodes: int


PRESETS: Mapping[str, Preset] = {
    "treasure-hunt": Preset(
        Settings(
            alpha=0.1, gamma=0.99, epsilon=1, epsilon_decay=0.995, epsilon_min=0.01, initial_q=0
        ),
        2000,
    ),
    "rat-maze": Preset(
        Settings(alpha=0.1, gamma=0.9, epsilon=0.1, initial_q=0, max_steps=1_000_000), 2000
    ),
}
