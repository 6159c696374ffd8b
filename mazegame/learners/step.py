"""One learning step with its real numbers, and the words for its sums."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from mazegame.text import number
from mazegame.world.tiles import Outcome


@dataclass(frozen=True)
class Step:
    """`alpha` and `target` are NaN for a learner that does not tell them."""

    state: int
    action: int
    explored: bool  # the action was not one of its best guesses
    direction: int  # differs from the action after a slip
    outcome: Outcome
    reward: float
    next_state: int
    alpha: float
    before: float
    target: float
    after: float


class Explanation(NamedTuple):
    choice: str  # why that action
    target: str
    update: str


def explained(step: Step, target: str) -> Explanation:
    """For a learner that moves Q a share of the way to a target."""
    before = number(step.before)
    minus = f"+ {before[1:]}" if step.before < 0 else f"- {before}"
    sums = f"{before} + {number(step.alpha, 3)} × ({number(step.target)} {minus})"
    update = f"Q after = Q before + rate × (target - Q before) = {sums} = {number(step.after)}"
    return Explanation(choice_of(step), f"target = {target} = {number(step.target)}", update)


@dataclass(slots=True)
class Revision:
    """The latest update of a learner that updates some earlier move."""

    alpha: float = 0.0
    before: float = 0.0
    target: float = 0.0

    def explained(self, step: Step, target: str) -> Explanation:
        after = (1 - self.alpha) * self.before + self.alpha * self.target
        earlier = replace(
            step, alpha=self.alpha, before=self.before, target=self.target, after=after
        )
        return explained(earlier, target)


def bootstrapped(step: Step, gamma: float, looks_ahead_to: str) -> Explanation:
    """For a target of the reward, plus gamma times some Q of the next state."""
    if step.outcome.terminates or gamma == 0:
        return explained(step, "reward, as nothing after it counts")
    ahead = number(round((step.target - step.reward) / gamma, 12))
    sums = f"{number(step.reward)} + {gamma:g} × {ahead}"
    return explained(step, f"reward + discount × {looks_ahead_to} Q = {sums}")


def choice_of(step: Step) -> str:
    return "explored" if step.explored else "its best guess"
