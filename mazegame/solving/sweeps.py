"""Value iteration and policy iteration, a sweep at a time. They are given the rules."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints, row_maxima
from mazegame.solving.solver import Solution, improved
from mazegame.text import count
from mazegame.world.rules import Rules

_SETTLED = 1e-9


class Sweep(NamedTuple):
    values: Floats  # by state
    policy: Ints | None  # by state; None while it moves at random
    change: float  # the largest, in this sweep
    doing: str


def value_iteration(solution: Solution) -> Iterator[Sweep]:
    rules, live = solution.rules, solution.live
    values, change = np.zeros(rules.states), np.inf
    while change > _SETTLED:
        worth = rules.action_values(values, live)
        values, change = _updated(values, live, row_maxima(worth))
        yield Sweep(values, _by_state(solution, worth.argmax(axis=1)), change, "Taking the best")


def policy_evaluation(solution: Solution) -> Iterator[Sweep]:
    rules, live = solution.rules, solution.live
    values, change = np.zeros(rules.states), np.inf
    while change > _SETTLED:
        values, change = _updated(values, live, rules.action_values(values, live).mean(axis=1))
        yield Sweep(values, None, change, "Evaluating random moves")


def after_sweeps(rules: Rules, sweeps: int, *, at_random: bool) -> Floats:
    """The value of every state after so many, from 0."""
    states, values = np.flatnonzero(rules.standable), np.zeros(rules.states)
    backup = rules.backup(states, rules.gamma)
    for _ in range(sweeps):
        worth = backup(values)
        values, change = _updated(
            values, states, worth.mean(axis=1) if at_random else row_maxima(worth)
        )
        if not change:
            break
    return values


def policy_iteration(solution: Solution) -> Iterator[Sweep]:
    """From the random policy. Each evaluation is cut short, as a looping policy's never settles."""
    rules, live = solution.rules, solution.live
    values, rows = np.zeros(rules.states), np.arange(len(live))
    actions: Ints | None = None
    for round_number in itertools.count(1):
        policy = None if actions is None else _by_state(solution, actions)
        for _ in range(max(10, solution.par // 2)):
            worth = rules.action_values(values, live)
            followed = worth.mean(axis=1) if actions is None else worth[rows, actions]
            values, change = _updated(values, live, followed)
            yield Sweep(values, policy, change, f"Evaluating policy {round_number}")
            if change <= _SETTLED:
                break
        worth = rules.action_values(values, live)
        better = worth.argmax(axis=1) if actions is None else improved(worth, actions)
        changed = len(live) if actions is None else int((better != actions).sum())
        if not changed and change <= _SETTLED:
            return
        actions = better
        yield Sweep(
            values, _by_state(solution, actions), 0.0, f"Improved {count(changed, 'arrow')}"
        )


PLANNERS: dict[str, Callable[[Solution], Iterator[Sweep]]] = {
    "Value iteration": value_iteration,
    "Policy iteration": policy_iteration,
    "Policy evaluation": policy_evaluation,
}


def _updated(values: Floats, live: Ints, new: Floats) -> tuple[Floats, float]:
    updated = values.copy()
    updated[live] = new
    return updated, float(np.abs(new - values[live]).max())


def _by_state(solution: Solution, actions: Ints) -> Ints:
    policy = np.zeros(solution.rules.states, np.int64)
    policy[solution.live] = actions
    return policy
