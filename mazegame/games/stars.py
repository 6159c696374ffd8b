"""Stars for a person's run."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from mazegame.arrays import row_maxima
from mazegame.solving.solver import Solution
from mazegame.storage.scores import Record, Scores
from mazegame.world.level import Level
from mazegame.world.tiles import STEP, Effect
from mazegame.world.walk import Walk

MOST_STARS = 3
STARS_WITH_A_HINT = 2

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
    best = row_maxima(worth)
    regret = best - worth[np.arange(len(states)), actions]
    step = rules.reward_for(STEP)
    step_cost = (1 - rules.gamma) * best - step
    is_felt = step_cost > 1e-9 * (np.abs(best) + abs(step))
    if rules.slippery:
        nominal = _NOMINAL_STEP * abs(solution.optimal_value) or 1.0
        return round(float((regret / np.where(is_felt, step_cost, nominal)).sum()), 1)
    left = solution.moves_left[walk.states].astype(int)
    detour = np.maximum(1 + left[1:] - left[:-1], 0)
    wasted = np.where(is_felt, regret / np.where(is_felt, step_cost, 1), detour)
    # A bump that moves no cat is a slip of the finger, not a plan.
    bumped = (rules.effect[states, actions] == Effect.BLOCK) & (states == walk.states[1:])
    return round(float(np.where(bumped, 1, wasted).sum()), 1)


def best_effort(solution: Solution) -> float:
    """The best play's moves on average. One into mud, say, counts as the steps that it costs."""
    rules, outcomes = solution.rules, solution.route.outcomes
    step = rules.reward_for(STEP)
    onward = rules.rewards[outcomes[rules.effects[outcomes] == Effect.MOVE]]
    wading = np.maximum(onward / step - 1, 0).sum() if step < 0 else 0
    return float(max(solution.par, round(solution.expected_moves)) + wading)


def _read_run(stored: Mapping[str, str]) -> Run:
    run = Run(stored["actions"], int(stored["seed"]), float(stored["effort"]), int(stored["stars"]))
    has_moves = run.actions and not run.actions.strip("0123")
    if not (
        has_moves and run.seed >= 0 and math.isfinite(run.effort) and 0 < run.stars <= MOST_STARS
    ):
        raise ValueError("not a run")
    return run


def _better_run(one: Run | None, other: Run | None) -> Run | None:
    runs = [run for run in (one, other) if run]
    return min(runs, key=lambda run: (-run.stars, run.effort, len(run.actions)), default=None)


BEST_RUN: Record[Run | None] = Record("best", None, _read_run, _better_run)


def stars_won(scores: Scores, level: Level) -> int:
    best = scores.get(BEST_RUN, level.fingerprint)
    return best.stars if best else 0
