"""The best way to an ending from every state when nothing slips: Dijkstra's search, backwards."""

import heapq
from typing import NamedTuple

import numpy as np

from mazegame.engine.kernel import Flat, Kernel, compilable
from mazegame.engine.rules import FIRST_ENDING, Floats, Ints, Outcome, Rules


class Routes(NamedTuple):
    """By state. Where there is no way, `moves` is 0 and the value NaN."""

    values: Floats
    moves: Ints
    policy: Ints


def best_routes(rules: Rules, *, into_traps: bool = True) -> Routes:
    """Of routes that are worth the same, the shortest."""
    outcome = rules.outcome.ravel()
    last_moves = outcome >= FIRST_ENDING if into_traps else outcome == Outcome.EXIT
    links = np.flatnonzero((outcome != Outcome.BUMP) & (outcome < FIRST_ENDING)).astype(np.int32)
    routes = Routes(
        np.full(rules.states, np.nan),
        np.zeros(rules.states, np.int32),
        np.zeros(rules.states, np.uint8),
    )
    _search(
        rules.next_state.ravel(), outcome, rules.rewards, rules.gamma,
        np.flatnonzero(last_moves), links,
        np.full(rules.states, -1, np.int32), np.empty(len(outcome), np.int32), routes,
        work=len(links),
    )  # fmt: skip
    return routes


@compilable
def search(
    next_state: Flat, outcome: Flat, rewards: Flat, gamma: float,
    last_moves: Flat, links: Flat, first_into: Flat, next_into: Flat, routes: Routes,
) -> None:  # fmt: skip
    """A pair is `4 * state + action`. `first_into` and `next_into` list the pairs into a state."""
    values, moves, policy = routes
    for pair in links:
        next_into[pair] = first_into[next_state[pair]]
        first_into[next_state[pair]] = pair
    frontier = [(-rewards[outcome[pair]], 1, pair + 0) for pair in last_moves]
    heapq.heapify(frontier)
    while frontier:
        cost, length, pair = heapq.heappop(frontier)
        state = pair >> 2
        if moves[state]:
            continue
        values[state], moves[state], policy[state] = -cost, length, pair & 3
        pair = first_into[state]
        while pair >= 0:
            if not moves[pair >> 2]:
                earlier = (gamma * cost - rewards[outcome[pair]], length + 1, pair + 0)
                heapq.heappush(frontier, earlier)
            pair = next_into[pair]


_search = Kernel(search, allocates=True)


class Route(NamedTuple):
    """A walk on which nothing slips."""

    states: Ints  # one more than there are moves
    actions: Ints
    outcomes: Ints

    @property
    def moves(self) -> int:
        return len(self.actions)

    @property
    def ending(self) -> str:
        last = Outcome(self.outcomes[-1])
        return last.name.lower() if last >= FIRST_ENDING else "loop"


def follow(rules: Rules, table: Floats | Ints, state: int) -> Route:
    """Walk a policy, or a Q-table's first best actions, to an ending or to a state seen before."""
    q = table.astype(float, copy=False).ravel() if table.ndim == 2 else np.zeros(0)
    policy = table.astype(np.uint8, copy=False) if table.ndim == 1 else np.zeros(0, np.uint8)
    q.flags.writeable = False  # an agent's is, and Numba would compile once for each kind
    pairs = np.empty(rules.states, np.int64)
    moves = _trace(
        rules.next_state.ravel(), rules.outcome.ravel(), q, policy,
        np.zeros(rules.states, bool), pairs, int(state), work=0, wait=False,
    )  # fmt: skip
    _trace.add_work(moves)
    states, actions = np.divmod(pairs[:moves], 4)
    last = rules.next_state[states[-1], actions[-1]]
    return Route(np.append(states, last), actions, rules.outcome[states, actions])


@compilable
def trace(
    next_state: Flat, outcome: Flat, q: Flat, policy: Flat, seen: Flat, pairs: Flat, state: int
) -> int:
    moves = 0
    while not seen[state]:
        seen[state] = True
        pair = 4 * state
        if len(policy):
            pair += policy[state]
        else:
            for other in range(4 * state + 1, 4 * state + 4):
                if q[other] > q[pair]:
                    pair = other
        pairs[moves] = pair
        moves += 1
        if outcome[pair] >= FIRST_ENDING:
            break
        state = next_state[pair]
    return moves


_trace = Kernel(trace)


def route_value(rules: Rules, route: Route) -> float:
    """The discounted return of a route. One that loops goes round for ever."""
    rewards, gamma = rules.rewards[route.outcomes].tolist(), rules.gamma

    def discounted(earned: list[float], after: float) -> float:
        for reward in reversed(earned):
            after = reward + gamma * after
        return after

    if route.ending != "loop":
        return discounted(rewards, 0.0)
    joins = int(np.argmax(route.states == route.states[-1]))
    lap = discounted(rewards[joins:], 0.0)
    if gamma == 1 and lap < 0:
        return -np.inf
    laps = lap / (1 - gamma ** (route.moves - joins)) if gamma < 1 else 0.0
    return discounted(rewards[:joins], laps)
