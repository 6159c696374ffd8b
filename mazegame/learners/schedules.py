"""The learning rate and epsilon: how each starts, and how it decays."""

from dataclasses import dataclass, replace

from mazegame.errors import MazeError
from mazegame.learners.options import Given, Option

ALPHA = Option(
    "alpha", "Learning rate. Default: the learner's, falling with visits where moves slip."
)
EPSILON = Option("epsilon", "Chance of a random move; constant unless a decay is given.")
SCHEDULE_OPTIONS = (
    ALPHA,
    Option("alpha_decay", "Multiply the learning rate by this after each episode."),
    Option("alpha_min", "The least that the learning rate decays to."),
    EPSILON,
    Option("epsilon_decay", "Multiply epsilon by this after each episode."),
    Option("epsilon_min", "The least that epsilon decays to."),
)


@dataclass(frozen=True)
class Schedule:
    first: float
    decay: float = 1.0
    minimum: float = 0.0
    is_given: bool = False  # `first` is the person's choice

    def starts_like(self, other: Schedule) -> bool:
        return (self.first, self.is_given) == (other.first, other.is_given)


@dataclass(slots=True)
class Rates:
    """Where the schedules have got to."""

    alpha: float
    epsilon: float


def alpha_schedule(given: Given, usual: float) -> Schedule:
    decay, minimum = given.get("alpha_decay", 1.0), given.get("alpha_min", 0.0)
    return Schedule(given.get("alpha", usual), decay, minimum, "alpha" in given)


def epsilon_schedule(given: Given, usual: Schedule) -> Schedule:
    """A decay alone starts from 1."""
    if "epsilon" in given or "epsilon_decay" in given:
        usual = Schedule(given.get("epsilon", 1.0), given.get("epsilon_decay", 1.0))
    minimum = given.get("epsilon_min", usual.minimum)
    return replace(
        usual, first=max(usual.first, minimum), minimum=minimum, is_given="epsilon" in given
    )


def check_schedules(given: Given) -> None:
    if given.get("alpha") == 0:
        raise MazeError("alpha must be above 0, or nothing is learnt")
    for name in ("alpha", "epsilon"):
        first, least = given.get(name), given.get(f"{name}_min")
        if first is not None and least is not None and least > first:
            raise MazeError(f"{name}-min ({least}) must not be above {name} ({first})")
