"""The best way to an ending from every state when nothing slips: Dijkstra's search, backwards."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.kernel import LONG_RUN, Kernel, compilable
from mazegame.world.actions import ACTIONS
from mazegame.world.rules import Rules
from mazegame.world.tiles import EXIT, TERMINAL, Effect

LOOP = "loop"  # the ending of a walk that has none


@dataclass(frozen=True)
class Routes:
    """By state. Where there is no way, `moves` is 0 and the value NaN."""

    values: Floats
    moves: Ints
    policy: Ints


@dataclass(frozen=True)
class Graph:
    """Its edges are the moves, numbered in the order of a table by state and action."""

    head: Ints  # by edge: where it leads
    outcome: Ints  # by edge
    rewards: Floats  # by outcome
    tolls: Floats  # by state: what any move from it costs besides
    inner_edges: Ints  # those that stay within this stage
    outer_edges: Ints  # those that end the episode, or lead to a later stage
    outer_cost: Floats  # these two for each of those: minus its value, and its moves to the end
    outer_moves: Ints
    first_into: Ints  # by state: these two list the inner edges into it
    next_into: Ints  # by edge


def best_routes(rules: Rules, *, allow_death: bool = True, tolls: Floats | None = None) -> Routes:
    """Of routes that are worth the same, the shortest.

    The search cannot allow for a move that pays. A crumb's leads to a later stage, so the stages
    are searched one by one, from the last.
    """
    routes = Routes(
        np.full(rules.states, np.nan),
        np.zeros(rules.states, np.int32),
        np.zeros(rules.states, np.uint8),
    )
    head, outcome, effect = rules.next_state.ravel(), rules.outcome.ravel(), rules.effect.ravel()
    is_last = effect >= TERMINAL if allow_death else effect == int(Effect.ESCAPE)
    leads_on = (effect < TERMINAL) & (rules.next_state != np.arange(rules.states)[:, None]).ravel()
    first_into, next_into = np.full(rules.states, -1, np.int32), np.empty(len(head), np.int32)
    _search.expect(int(np.count_nonzero(leads_on)) * (1 + rules.slippery))  # slips search twice
    for is_within, is_beyond in _edges_by_stage(rules):
        inner = np.flatnonzero(leads_on & is_within & ~is_beyond).astype(np.int32)
        outer = np.flatnonzero(is_within & (is_last | leads_on & is_beyond))
        outer = outer[is_last[outer] | (routes.moves[head[outer]] > 0)]
        ahead = np.where(is_last[outer], 0.0, rules.gamma * routes.values[head[outer]])
        graph = Graph(
            head=head,
            outcome=outcome,
            rewards=rules.rewards,
            tolls=np.zeros(rules.states) if tolls is None else tolls,
            inner_edges=inner,
            outer_edges=outer,
            outer_cost=-(rules.rewards[outcome[outer]] + ahead),
            outer_moves=routes.moves[head[outer]].astype(np.int64) + 1,
            first_into=first_into,
            next_into=next_into,
        )
        _search(graph, rules.gamma, routes, work=len(inner))
    return routes


def _edges_by_stage(rules: Rules) -> Iterator[tuple[Mask, Mask]]:
    """For each stage, last first: the edges that start in it, and those that end beyond it."""
    if (stages := rules.space.stages) is None:
        yield np.ones(1, bool), np.zeros(1, bool)
        return
    tails, heads = np.repeat(stages, ACTIONS), stages[rules.next_state.ravel()]
    for stage in reversed(range(stages.max() + 1)):
        yield tails == stage, heads > stage


@compilable
def search(graph: Graph, gamma: float, routes: Routes) -> None:
    rewards, outcome, moves = graph.rewards, graph.outcome, routes.moves
    first_into, next_into = graph.first_into, graph.next_into
    for edge in graph.inner_edges:
        next_into[edge] = first_into[graph.head[edge]]
        first_into[graph.head[edge]] = edge
    # Adding 0 makes Numba widen an edge to the one type of integer that the heap holds.
    frontier = [
        (graph.outer_cost[each], graph.outer_moves[each], graph.outer_edges[each] + 0)
        for each in range(len(graph.outer_edges))
    ]
    heapq.heapify(frontier)
    while frontier:
        cost, length, edge = heapq.heappop(frontier)
        state = edge // ACTIONS
        if moves[state]:
            continue
        cost += graph.tolls[state]
        routes.values[state], moves[state], routes.policy[state] = -cost, length, edge % ACTIONS
        edge = first_into[state]
        while edge >= 0:
            if not moves[edge // ACTIONS]:
                earlier = (gamma * cost - rewards[outcome[edge]], length + 1, edge + 0)
                heapq.heappush(frontier, earlier)
            edge = next_into[edge]


_search = Kernel(search, allocates=True)


class Route(NamedTuple):
    """A walk on which nothing slips."""

    states: Ints  # one more than there are moves
    actions: Ints
    outcomes: Ints
    ending: str  # the name of its last outcome, or LOOP

    @property
    def moves(self) -> int:
        return len(self.actions)

    @property
    def is_fatal(self) -> bool:
        return self.ending not in (EXIT.name, LOOP)


@dataclass(frozen=True)
class Tracer:
    next_state: Ints
    effect: Ints
    q: Floats  # one of these two is given, and the other has a single unused row
    policy: Ints
    seen: Mask
    states: Ints  # these two are filled in
    actions: Ints


def follow(rules: Rules, table: Floats | Ints, state: int) -> Route:
    """Walk a policy, or a Q-table's first best actions, to an ending or to a state seen before."""
    is_policy = table.ndim == 1
    q = np.zeros((1, ACTIONS)) if is_policy else np.ascontiguousarray(table, float).view()
    q.flags.writeable = False  # a snapshot's is, and a kernel takes one kind only
    tracer = Tracer(
        next_state=rules.next_state,
        effect=rules.effect,
        q=q,
        policy=table.astype(np.uint8, copy=False) if is_policy else np.zeros(1, np.uint8),
        seen=np.zeros(rules.states, bool),
        states=np.empty(rules.states + 1, np.int64),
        actions=np.empty(rules.states, np.int64),
    )
    if _search.is_compiled:  # Numba is loaded, so this one costs next to nothing more
        _trace.expect(LONG_RUN)
    moves = _trace(tracer, int(state), is_policy, work=0, wait=_search.is_compiled)
    states, actions = tracer.states[: moves + 1].copy(), tracer.actions[:moves].copy()
    return _route(rules, states, actions)


def route_of(rules: Rules, actions: Sequence[int]) -> Route:
    """Where these moves lead from the start."""
    states = accumulate(
        actions, lambda at, way: int(rules.next_state[at, way]), initial=rules.start
    )
    return _route(rules, np.array(list(states)), np.array(actions))


def _route(rules: Rules, states: Ints, actions: Ints) -> Route:
    outcomes = rules.outcome[states[:-1], actions]
    last = rules.outcomes[outcomes[-1]]
    return Route(states, actions, outcomes, last.name if last.terminates else LOOP)


@compilable
def trace(tracer: Tracer, state: int, is_policy: bool) -> int:
    q, seen, moves, terminated = tracer.q, tracer.seen, 0, False
    while not (terminated or seen[state]):
        seen[state] = True
        action = 0
        if is_policy:
            action = tracer.policy[state]
        else:
            for other in range(1, ACTIONS):
                if q[state, other] > q[state, action]:
                    action = other
        tracer.states[moves], tracer.actions[moves] = state, action
        moves += 1
        state, terminated = (
            tracer.next_state[state, action],
            tracer.effect[state, action] >= TERMINAL,
        )
    tracer.states[moves] = state
    return moves


_trace = Kernel(trace)


def route_value(rules: Rules, route: Route) -> float:
    """The discounted return of a route. One that loops goes round for ever."""
    rewards, gamma = rules.rewards[route.outcomes].tolist(), rules.gamma

    def discounted(earned: list[float], after: float) -> float:
        for reward in reversed(earned):
            after = reward + gamma * after
        return after

    if route.ending != LOOP:
        return discounted(rewards, 0.0)
    joins = int(np.argmax(route.states == route.states[-1]))
    lap = discounted(rewards[joins:], 0.0)
    if gamma == 1 and lap < 0:
        return -np.inf
    laps = lap / (1 - gamma ** (route.moves - joins)) if gamma < 1 else 0.0
    return discounted(rewards[:joins], laps)
