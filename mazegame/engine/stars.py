"""Stars for a person's run."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from mazegame.engine.rules import Outcome
from mazegame.engine.solver import Solution, best_of
from mazegame.engine.walk import Walk

_TWO_STARS = 0.5  # of the best play's effort, wasted
_NEAR_TIE = 0.02  # likewise, for three stars where moves slip: no one can see so fine a difference
_NOMINAL_STEP = 0.01  # of the start's value, where a step costs nothing at all


@dataclass(frozen=True)
class Run:
    """A run that reached an exit. Its actions and seed replay it exactly, slips and all."""

    actions: str
    seed: int
    effort: float  # the best play's, plus what this run wasted
    stars: int

    @classmethod
    def of(cls, walk: Walk, seed: int, solution: Solution) -> Self:
        wasted, best = moves_wasted(walk, solution), best_effort(solution)
        flawless = _NEAR_TIE * best if solution.rules.slippery else 0
        stars = 1 + (wasted <= _TWO_STARS * best) + (wasted <= flawless)
        return cls("".join(map(str, walk.actions)), seed, best + wasted, stars)

    def wasted(self, solution: Solution) -> float:
        return round(self.effort - best_effort(solution), 1)


def moves_wasted(walk: Walk, solution: Solution) -> float:
    """What each choice gave up against the best one there, in the cost of a step.

    It reads the exact value of the action that was chosen, so a slip neither helps nor harms.
    """
    rules = solution.rules
    states, actions = np.array(walk.states[:-1]), np.array(walk.actions)
    worth = rules.action_values(solution.values, states)
    best = best_of(worth)
    regret = best - worth[np.arange(len(states)), actions]
    step = float(rules.rewards[Outcome.STEP])
    step_cost = (1 - rules.gamma) * best - step
    is_felt = step_cost > 1e-9 * (np.abs(best) + abs(step))
    if rules.slippery:
        nominal = _NOMINAL_STEP * abs(solution.optimal_value) or 1.0
        return round(float((regret / np.where(is_felt, step_cost, nominal)).sum()), 1)
    left = solution.moves_left[walk.states].astype(int)
    detour = np.maximum(1 + left[1:] - left[:-1], 0)
    wasted = np.where(is_felt, regret / np.where(is_felt, step_cost, 1), detour)
    bumped = rules.outcome[states, actions] == Outcome.BUMP  # a slip of the finger, not a plan
    return round(float(np.where(bumped, 1, wasted).sum()), 1)


def best_effort(solution: Solution) -> float:
    """The best play's moves on average, with each into mud counted as the steps that it costs."""
    step, wading = solution.rules.rewards[[Outcome.STEP, Outcome.MUD]].tolist()
    mud = int((solution.route.outcomes == Outcome.MUD).sum())
    moves = max(solution.par, round(solution.expected_moves))
    return float(moves + mud * (max(wading / step - 1, 0) if step < 0 else 0))


@dataclass(frozen=True)
class Score:
    """A person's record on a level."""

    best: Run | None = None
    heats: int = 0  # the most rounds stayed ahead
    # As `mode:rival`. The first release stored the rival alone.
    beaten: list[str] = field(default_factory=list)

    @property
    def stars(self) -> int:
        return self.best.stars if self.best else 0

    def merged(self, other: "Score") -> "Score":
        runs = [run for run in (self.best, other.best) if run]
        return Score(
            best=min(
                runs, key=lambda run: (-run.stars, run.effort, len(run.actions)), default=None
            ),
            heats=max(self.heats, other.heats),
            beaten=list(dict.fromkeys(self.beaten + other.beaten)),
        )
