"""One rat's run from the start, whoever steers it."""

import copy

import numpy as np

from mazegame.world.actions import DRAW_BITS, direction_taken
from mazegame.world.level import Cell
from mazegame.world.rules import Rules
from mazegame.world.states import Situation
from mazegame.world.tiles import Effect, Outcome


class Walk:
    def __init__(self, rules: Rules, rng: np.random.BitGenerator) -> None:
        """Walks that are given the same `rng` slip alike on each move."""
        self.rules = rules
        self.states = [rules.start]
        self.actions: list[int] = []
        self.directions: list[int] = []  # these differ from the actions where it slipped
        self.visited = np.zeros(rules.level.grid.shape, bool)
        self._rewards = [0.0]  # so far, after each move
        self._outcomes: list[Outcome] = []
        self._rng = copy.deepcopy(rng)
        self._slip_draws: list[int] = []  # by move; they outlast an undo

    @property
    def reward(self) -> float:
        return self._rewards[-1]

    @property
    def outcome(self) -> Outcome | None:
        """Of the last move."""
        return self._outcomes[-1] if self._outcomes else None

    @property
    def slip_draw(self) -> int:
        """For the next move."""
        if len(self._slip_draws) == self.moves:
            # A stored run is its actions and seed, so this must always use the same bits.
            self._slip_draws.append(int(self._rng.random_raw() >> DRAW_BITS))
        return self._slip_draws[self.moves]

    @property
    def cat_steps(self) -> list[tuple[Cell, ...]]:
        """Where the cats stood before the last move, and after each of their steps."""
        return (
            self.rules.space.cat_steps(*self.states[-2:]) if self.moves else [self.situation.cats]
        )

    @property
    def fatal_moves(self) -> list[int]:
        """The directions in which the next move would be the last."""
        return np.flatnonzero(self.rules.effect[self.state] == Effect.DEATH).tolist()

    @property
    def state(self) -> int:
        return self.states[-1]

    @property
    def cell(self) -> Cell:
        return self.rules.space.cell(self.state)

    @property
    def situation(self) -> Situation:
        return self.rules.space.situation(self.state)

    @property
    def moves(self) -> int:
        return len(self.actions)

    @property
    def direction(self) -> int:
        return self.directions[-1]

    @property
    def slipped(self) -> bool:
        return bool(self.actions) and self.direction != self.actions[-1]

    @property
    def is_hurt(self) -> bool:
        return self._effect in (Effect.BLOCK, Effect.RESTART)

    @property
    def escaped(self) -> bool:
        return self._effect is Effect.ESCAPE

    @property
    def died(self) -> bool:
        return self._effect is Effect.DEATH

    @property
    def terminated(self) -> bool:
        return self.escaped or self.died

    @property
    def ending(self) -> str | None:
        return self.outcome.name if self.outcome and self.terminated else None

    @property
    def _effect(self) -> Effect | None:
        return self.outcome.effect if self.outcome else None

    def move(self, action: int) -> None:
        if self.terminated:
            return
        rules, state = self.rules, self.state
        self.visited[self.cell] = True
        self.directions.append(int(direction_taken(action, rules.slip[state], self.slip_draw)))
        self._outcomes.append(outcome := rules.outcome_of(state, self.direction))
        self._rewards.append(self.reward + rules.reward_for(outcome))
        self.actions.append(int(action))
        self.states.append(int(rules.next_state[state, self.direction]))

    def undo(self) -> None:
        """Take the last move back. Made again, it slips as it did."""
        if self.moves:
            for each in self.states, self.actions, self.directions, self._outcomes, self._rewards:
                each.pop()
            cells = self.rules.space.cells(np.array(self.states))
            self.visited[self.cell] = cells[-1] in cells[:-1]
