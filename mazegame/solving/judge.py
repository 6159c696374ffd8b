"""Judges a Q-table against the exact answer. Nothing here flows back into a learner."""

from dataclasses import dataclass

import numpy as np

from mazegame.arrays import Floats, Ints, Mask, row_maxima
from mazegame.solving.chain import Chain
from mazegame.solving.routes import LOOP, Route, follow, route_value
from mazegame.solving.solver import Solution
from mazegame.text import count, percent
from mazegame.world.tiles import CAUGHT, EXIT, OUTCOMES, STEP
from mazegame.world.walk import Walk

_ROUNDING = 1e-11
_SLIP_TOLERANCE = 0.01
_SAMPLE_MOVES = 1000
_ABOUT_AS_OFTEN = 0.02  # of getting out
_ABOUT_AS_SOON = 2  # times the moves


@dataclass(frozen=True)
class Greedy:
    """How the greedy policy does. Where moves slip, the walk is one seeded sample."""

    solved: bool
    outcome: str  # exit, trap, caught or loop
    states: list[int]
    actions: list[int]
    directions: list[int]  # these differ from the actions where it slipped
    reward: float
    value: float
    exit_chance: float | None = None

    @property
    def moves(self) -> int:
        return len(self.actions)

    def __str__(self) -> str:
        if self.exit_chance is not None:
            return f"gets out {percent(self.exit_chance)}"
        if self.outcome == LOOP:
            return "loops"
        if self.outcome == EXIT.name:
            return count(self.moves, "move")
        if self.outcome == CAUGHT.name:
            return "is caught"
        return f"into {OUTCOMES[self.outcome].words}"


def is_solved(solution: Solution, q: Floats) -> bool:
    if solution.rules.slippery:
        return _near_optimal(solution, _greedy_chain(solution, q))
    return _is_best(solution, follow(solution.rules, q, solution.rules.start))


def judge(solution: Solution, q: Floats, seed: int = 0) -> Greedy:
    rules = solution.rules
    if not rules.slippery:
        route = follow(rules, q, rules.start)
        return Greedy(
            solved=_is_best(solution, route),
            outcome=route.ending,
            states=route.states.tolist(),
            actions=route.actions.tolist(),
            directions=route.actions.tolist(),
            reward=float(rules.rewards[route.outcomes].sum()),
            value=route_value(rules, route),
        )
    chain, start = _greedy_chain(solution, q), solution.place(rules.start)
    can_end = np.zeros(rules.states, bool)
    can_end[solution.live] = chain.can_end()
    walk, policy = Walk(rules, np.random.PCG64(seed)), q.argmax(axis=1)
    limit = _SAMPLE_MOVES + 10 * solution.expected_moves
    while not walk.terminated and walk.moves < limit and (can_end[walk.state] or not walk.moves):
        walk.move(int(policy[walk.state]))
    return Greedy(
        solved=_near_optimal(solution, chain),
        outcome=walk.ending or LOOP,
        states=walk.states,
        actions=walk.actions,
        directions=walk.directions,
        reward=walk.reward,
        value=_start_value(solution, chain),
        exit_chance=float(chain.exit_chance()[start]),
    )


def loops_from(solution: Solution, q: Floats, state: int) -> bool:
    """Would the greedy policy go on for ever from this state?"""
    if solution.rules.slippery:
        return not _greedy_chain(solution, q).can_end()[solution.place(state)]
    return follow(solution.rules, q, state).ending == LOOP


def is_best_from(solution: Solution, q: Floats, state: int) -> bool:
    """Is each move of the greedy route from here optimal? Only where nothing slips."""
    route = follow(solution.rules, q, state)
    return bool(are_optimal(solution, route.states[:-1], route.actions).all())


def gets_out_from(solution: Solution, q: Floats, state: int) -> bool:
    """Would the greedy policy get out? Where moves slip, about as often as the best play?"""
    rules = solution.rules
    if not rules.slippery:
        return follow(rules, q, state).ending in (EXIT.name, solution.route.ending)
    chain, place = _greedy_chain(solution, q), solution.place(state)
    best = Chain(rules, solution.live, solution.policy[solution.live])
    return bool(
        chain.can_end()[place]
        and chain.exit_chance()[place] >= best.exit_chance()[place] - _ABOUT_AS_OFTEN
        and 0 < chain.expected_moves()[place] <= _ABOUT_AS_SOON * best.expected_moves()[place]
    )


def share_of_route_known(solution: Solution, q: Floats) -> float:
    """For a progress bar: the share of the best route, back from its end, that is learnt."""
    states = solution.route.states[-2 :: -1 - solution.par // _SAMPLE_MOVES]
    right = are_optimal(solution, states, q[states].argmax(axis=1))
    return 1.0 if right.all() else float(right.argmin() / len(right))


def are_optimal(solution: Solution, states: Ints, actions: Ints) -> Mask:
    worth = solution.rules.action_values(solution.values, states)
    best = row_maxima(worth)
    rounding = _ROUNDING * (np.abs(best) + abs(solution.rules.reward_for(STEP)))
    optimal: Mask = worth[np.arange(len(states)), actions] >= best - rounding
    return optimal


def _is_best(solution: Solution, route: Route) -> bool:
    rules, best = solution.rules, solution.route
    if route.ending != best.ending:
        return False
    # Far from the exit a discount can shrink the cost of a detour to less than rounding.
    step = rules.outcomes.index(STEP)
    plain = (route.outcomes[:-1] == step).all() and (best.outcomes[:-1] == step).all()
    if (
        plain
        and route.outcomes[-1] == best.outcomes[-1]
        and route.moves > best.moves
        and rules.gamma < 1
    ):
        return False
    return bool(are_optimal(solution, route.states[:-1], route.actions).all())


def _greedy_chain(solution: Solution, q: Floats) -> Chain:
    return Chain(solution.rules, solution.live, q[solution.live].argmax(axis=1))


def _margin(solution: Solution) -> float:
    step = solution.rules.reward_for(STEP)
    return _SLIP_TOLERANCE * max(abs(solution.optimal_value), abs(step))


def _start_value(solution: Solution, chain: Chain) -> float:
    value = float(chain.values(solution.rules.gamma)[solution.place(solution.rules.start)])
    # No policy beats the optimum: such a figure is the overflow of an all but endless walk.
    return value if value <= solution.optimal_value + _margin(solution) else -np.inf


def _near_optimal(solution: Solution, chain: Chain) -> bool:
    if _start_value(solution, chain) < solution.optimal_value - _margin(solution):
        return False
    return solution.stays or bool(chain.can_end()[solution.place(solution.rules.start)])
