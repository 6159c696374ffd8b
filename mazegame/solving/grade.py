"""Grades a Q-table or a policy that was made elsewhere."""

import itertools
from dataclasses import dataclass
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints, row_maxima
from mazegame.solving.judge import Greedy, are_optimal, is_solved, judge
from mazegame.solving.solver import Solution
from mazegame.world.actions import ACTIONS, Action

Order = tuple[Action, ...]  # what each column of a table stands for

OUR_ORDER: Order = tuple(Action)
FROZEN_LAKE_ORDER: Order = Action.LEFT, Action.DOWN, Action.RIGHT, Action.UP
CLOCKWISE: Order = Action.UP, Action.RIGHT, Action.DOWN, Action.LEFT


@dataclass(frozen=True)
class ForeignTable:
    columns: Floats  # by state, and then in its own order of actions
    has_q: bool  # if not, each row only marks a choice
    order: Order = OUR_ORDER

    @classmethod
    def of_policy(cls, actions: Ints, order: Order = OUR_ORDER) -> Self:
        return cls(np.eye(ACTIONS)[actions], False, order)

    def q(self) -> Floats:
        """In our order. Of tied actions, its own first stays the choice, by the last digit."""
        q = np.ascontiguousarray(self.columns[:, np.argsort(self.order)])
        choice = np.array(self.order)[self.columns.argmax(axis=1)]
        overtaken = np.flatnonzero(q.argmax(axis=1) != choice)
        q[overtaken, choice[overtaken]] = np.nextafter(row_maxima(q[overtaken]), np.inf)
        return q


@dataclass(frozen=True)
class Grade:
    greedy: Greedy
    wrong: Ints  # the states whose choice is not optimal
    max_error: float | None  # against the exact Q; None for a policy
    better_order: Order | None  # one in which a table that is not solved would be


def grade(solution: Solution, table: ForeignTable) -> Grade:
    """Only states that a rat can reach are counted."""
    q, states = table.q(), solution.reachable
    greedy, error = judge(solution, q), None
    if table.has_q:
        exact = solution.rules.action_values(solution.values, states)
        error = float(np.abs(table.columns[states] - exact[:, list(table.order)]).max())
    wrong = states[~are_optimal(solution, states, q[states].argmax(axis=1))]
    return Grade(greedy, wrong, error, None if greedy.solved else _solving_order(solution, table))


def _solving_order(solution: Solution, table: ForeignTable) -> Order | None:
    """A short route may not tell orders apart, so the one with the fewest mistakes is taken."""
    states = solution.reachable
    choices = table.columns[states].argmax(axis=1)
    right = np.array(  # by action and column
        [
            np.bincount(choices, are_optimal(solution, states, np.full_like(states, a)), ACTIONS)
            for a in range(ACTIONS)
        ]
    )
    orders = dict.fromkeys([FROZEN_LAKE_ORDER, CLOCKWISE, *itertools.permutations(Action)])
    ranked = sorted(orders, key=lambda order: -right[list(order), range(ACTIONS)].sum())
    # Where moves slip each try is a linear solve, and only the likeliest could pass.
    for order in ranked[: 3 if solution.rules.slippery else None]:
        if is_solved(solution, ForeignTable(table.columns, table.has_q, order).q()):
            return order
    return None
