"""What a rat must do, and what the rules say of that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from mazegame.solving.judge import are_optimal
from mazegame.solving.routes import LOOP, Route
from mazegame.solving.solver import Solution
from mazegame.world.actions import ACTIONS
from mazegame.world.level import Cell
from mazegame.world.rules import Rules
from mazegame.world.tiles import Effect

Node = tuple[int, frozenset[Cell]]  # a state, and the cells that are still to be passed


class Fault(Enum):
    STAYS = auto()
    DIES = auto()
    WRONG_EXIT = auto()
    TRESPASSES = auto()
    MISSES = auto()


@dataclass(frozen=True)
class LessonGoal:
    """It must always get out."""

    end: frozenset[Cell] = frozenset()  # at any of these exits; with none, at any at all
    visit: frozenset[Cell] = frozenset()
    avoid: frozenset[Cell] = frozenset()

    @property
    def cells(self) -> frozenset[Cell]:
        return self.end | self.visit | self.avoid

    def fault_in(self, rules: Rules, route: Route) -> Fault | None:
        cells = [rules.space.cell(state) for state in route.states.tolist()]
        if route.ending == LOOP:
            return Fault.STAYS
        if route.is_fatal:
            return Fault.DIES
        if self.end and cells[-1] not in self.end:
            return Fault.WRONG_EXIT
        if self.avoid.intersection(cells):
            return Fault.TRESPASSES
        return Fault.MISSES if self.visit.difference(cells) else None

    def is_certain(self, solution: Solution) -> bool:
        """Does every best route meet it? Only where nothing slips."""
        rules, live = solution.rules, solution.live
        is_best = np.zeros((rules.states, ACTIONS), bool)
        for action in range(ACTIONS):
            is_best[live, action] = are_optimal(solution, live, np.full_like(live, action))
        # Best moves that led round in a circle would keep this going.
        nodes: set[Node] = {(rules.start, self.visit)}
        for _ in range(rules.states * (len(self.visit) + 1)):
            ahead: set[Node] = set()
            for node in nodes:
                actions = np.flatnonzero(is_best[node[0]]).tolist()
                onward = [following for _, following in self._moves(rules, node, actions)]
                if len(onward) < len(actions):
                    return False
                ahead.update(filter(None, onward))
            if not (nodes := ahead):
                return True
        return False

    def best_way(self, rules: Rules) -> list[int] | None:
        """The actions of a well-paid route that meets it, with no dawdling."""
        start: Node = rules.start, self.visit
        earned: dict[Node | None, tuple[float, list[int]]] = {start: (0.0, [])}  # None is "out"
        latest, discount = {start: earned[start]}, 1.0
        for _ in range(rules.states * (len(self.visit) + 1)):
            improved = {}
            for node, (so_far, actions) in latest.items():
                for action, following in self._moves(rules, node, range(ACTIONS)):
                    total = so_far + discount * rules.rewards[rules.outcome[node[0], action]]
                    if following not in earned or total > earned[following][0]:
                        earned[following] = total, [*actions, action]
                        if following:
                            improved[following] = earned[following]
            latest, discount = improved, discount * rules.gamma
        return earned[None][1] if None in earned else None

    def _moves(
        self, rules: Rules, node: Node, actions: Iterable[int]
    ) -> Iterator[tuple[int, Node | None]]:
        """Those that keep to the goal, and where each leads: None if it has been met."""
        state, to_visit = node
        for action in actions:
            landed, effect = int(rules.next_state[state, action]), rules.effect[state, action]
            cell = rules.space.cell(landed)
            if effect == Effect.ESCAPE:
                if not to_visit and (cell in self.end or not self.end):
                    yield action, None
            elif effect != Effect.DEATH and cell not in self.avoid:
                yield action, (landed, to_visit - {cell})
