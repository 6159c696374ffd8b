"""What a person may set about learning, and the defaults that a level gives the rest."""

from dataclasses import dataclass, fields, replace
from numbers import Integral
from typing import Any, NamedTuple

from mazegame.engine.errors import MazeError, require_between
from mazegame.engine.learning.learners import Exploration, learner_named
from mazegame.engine.learning.loop import Plan
from mazegame.engine.level import MAX_REWARD, REWARDS, Level, check_number
from mazegame.engine.rules import FIRST_ENDING, Rules

MAX_COUNT = 2**62

_RANGES = {"initial_q": (-MAX_REWARD, MAX_REWARD)}
_COUNTS = {"planning_steps": (0, 10_000), "max_steps": (1, MAX_COUNT)}


@dataclass(frozen=True)
class Settings:
    """A value given is used as given. `None` leaves it to the level and the learner."""

    learner: str = "q-learning"
    alpha: float | None = None
    alpha_decay: float | None = None
    alpha_min: float | None = None
    gamma: float | None = None
    epsilon: float | None = None
    epsilon_decay: float | None = None
    epsilon_min: float | None = None
    initial_q: float | None = None
    planning_steps: int | None = None
    max_steps: int | None = None
    step_reward: float | None = None
    bump_reward: float | None = None
    exit_reward: float | None = None
    trap_reward: float | None = None
    cliff_reward: float | None = None
    mud_reward: float | None = None

    def __post_init__(self) -> None:
        learner = learner_named(self.learner)
        for name, value in self.given().items():
            if name in _COUNTS:
                require_count(name.replace("_", "-"), value, *_COUNTS[name])
            elif name.endswith("_reward"):
                check_number(name.removesuffix("_reward"), value)
            else:
                require_between(name.replace("_", "-"), value, *_RANGES.get(name, (0, 1)))
            object.__setattr__(self, name, int(value) if name in _COUNTS else float(value))
        if self.alpha == 0:
            raise MazeError("alpha must be above 0, or nothing is learnt")
        if self.planning_steps is not None and learner.planning_steps is None:
            raise MazeError(f"{learner.name} does not plan: drop planning-steps, or use dyna-q")
        for name in ("alpha", "epsilon"):
            first, least = getattr(self, name), getattr(self, f"{name}_min")
            if first is not None and least is not None and least > first:
                raise MazeError(f"{name}-min ({least}) must not be above {name} ({first})")

    def given(self) -> dict[str, float]:
        """The numbers that are set."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {k: v for k, v in values.items() if v is not None and k != "learner"}

    def changed(self, **changes: Any) -> "Settings":
        """A new alpha or epsilon is constant, unless its decay comes with it."""
        for name in ("alpha", "epsilon"):
            if changes.get(name, getattr(self, name)) != getattr(self, name):
                changes = {f"{name}_decay": None, f"{name}_min": None} | changes
        return replace(self, **changes)

    def apply_to(self, level: Level) -> Level:
        """The level under the discount and rewards in force."""
        numbers = {key: getattr(self, f"{key}_reward") for key in REWARDS} | {"gamma": self.gamma}
        return level.with_numbers(**{k: v for k, v in numbers.items() if v is not None})


def require_count(name: str, value: float, low: int, high: int = MAX_COUNT) -> None:
    if not isinstance(value, Integral):
        raise MazeError(f"{name} must be a whole number, not {value}")
    if value < low:
        raise MazeError(f"{name} must be at least {low}, not {value}")
    require_between(name, value, low, high)


class Preset(NamedTuple):
    settings: Settings
    episodes: int


PRESETS = {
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


class Tuning(NamedTuple):
    """Settings with every gap filled in. It reads the rules' scale, and never the solver."""

    plan: Plan
    alpha: float
    epsilon: float
    initial_q: float


def tune(settings: Settings, rules: Rules) -> Tuning:
    learner = learner_named(settings.learner)
    # With gamma 1 and free moves a high Q never falls, and exploring makes a bump tie with the way.
    nothing_falls = rules.delay_is_free
    usual = learner.slippery_exploration if rules.slippery else learner.exploration
    if nothing_falls and not rules.slippery:
        usual = Exploration(0.0)
    if settings.epsilon is not None or settings.epsilon_decay is not None:
        usual = Exploration(_either(settings.epsilon, 1.0), _either(settings.epsilon_decay, 1.0))
    epsilon_min = _either(settings.epsilon_min, usual.minimum)
    alpha_is_free = settings.alpha is None and settings.alpha_decay is None
    planning_steps = int(_either(settings.planning_steps, learner.planning_steps or 0))
    initial_q = _either(settings.initial_q, 0.0 if nothing_falls else _upper_bound(rules))
    # If nothing drives it from where it has been, it finds the exit by a long random walk.
    wanders = rules.best_ongoing_reward == 0 and initial_q <= 0
    usual_cut_off = max(1000, rules.open_states * (rules.open_states if wanders else 10))
    plan = Plan(
        gamma=rules.gamma,
        alpha_by_visits=alpha_is_free and rules.slippery and not learner.averages_slips,
        alpha_decay=_either(settings.alpha_decay, 1.0),
        alpha_min=_either(settings.alpha_min, 0.0),
        epsilon_decay=usual.decay,
        epsilon_min=epsilon_min,
        max_steps=settings.max_steps or usual_cut_off,
        draws_per_step=1 + learner.spare_draws + planning_steps,
        exploring_starts={settings.epsilon, settings.epsilon_decay, settings.max_steps} == {None},
    )
    alpha = _either(settings.alpha, 1.0 if rules.slippery else learner.alpha)
    return Tuning(plan, alpha, max(usual.epsilon, epsilon_min), initial_q)


def _upper_bound(rules: Rules) -> float:
    """No state is worth more, so every untried move looks worth a try."""
    staying = max(rules.best_ongoing_reward, 0) / (1 - rules.gamma) if rules.gamma < 1 else 0.0
    return float(max(*rules.rewards[FIRST_ENDING:], staying))


def _either(given: float | None, default: float) -> float:
    return default if given is None else given
