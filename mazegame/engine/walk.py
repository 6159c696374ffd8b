"""One rat's run from the start, whoever steers it."""

import copy

import numpy as np

from mazegame.engine.level import Cell
from mazegame.engine.luck import slide
from mazegame.engine.rules import FIRST_ENDING, Outcome, Rules


class Walk:
    def __init__(self, rules: Rules, luck: np.random.BitGenerator) -> None:
        """Walks that are given the same `luck` slip alike on each move."""
        self.rules = rules
        self.states = [rules.start]
        self.actions: list[int] = []
        self.visited = np.zeros(rules.level.grid.shape, bool)
        self.reward = 0.0
        self.outcome: Outcome | None = None
        self.directions: list[int] = []
        self._luck = copy.deepcopy(luck)
        self.next_luck = self._draw()

    @property
    def state(self) -> int:
        return self.states[-1]

    @property
    def cell(self) -> Cell:
        return self.rules.cell(self.state)

    @property
    def moves(self) -> int:
        return len(self.actions)

    @property
    def has_key(self) -> bool:
        return self.rules.has_key(self.state)

    @property
    def direction(self) -> int:
        return self.directions[-1]

    @property
    def slipped(self) -> bool:
        return bool(self.actions) and self.direction != self.actions[-1]

    @property
    def is_hurt(self) -> bool:
        return self.outcome in (Outcome.BUMP, Outcome.CLIFF)

    @property
    def ended(self) -> bool:
        return self.outcome is not None and self.outcome >= FIRST_ENDING

    @property
    def ending(self) -> str | None:
        return self.outcome.name.lower() if self.outcome and self.ended else None

    def move(self, action: int) -> None:
        if self.ended:
            return
        rules, state = self.rules, self.state
        self.directions.append(int(slide(action, rules.slip[state], self.next_luck)))
        self.next_luck = self._draw()
        self.outcome = Outcome(rules.outcome[state, self.direction])
        self.reward += float(rules.rewards[self.outcome])
        self.actions.append(int(action))
        self.states.append(int(rules.next_state[state, self.direction]))
        self.visited[rules.cell(state)] = True

    def _draw(self) -> int:
        return int(self._luck.random_raw(1).view(np.uint32)[1])
