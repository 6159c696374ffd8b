"""Two rats, one set of rules, and the same slips on each move."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from mazegame.arrays import Mask
from mazegame.solving.solver import Solution
from mazegame.text import count
from mazegame.world.walk import Walk


@dataclass(frozen=True)
class Rival:
    name: str
    face: str  # its two eyes
    handicap: str
    choose: Callable[[int], int]  # its action in a state


class Verdict(Enum):
    WIN = "You win"
    LOSE = "You lose"
    DRAW = "Draw"


class Race:
    def __init__(
        self, solution: Solution, rival: Rival, rng: np.random.BitGenerator, *, turns: bool = True
    ) -> None:
        """With `turns`, each move of the person's gives the rival one."""
        self.solution, self.rival, self._turns = solution, rival, turns
        self.you, self.them = Walk(solution.rules, rng), Walk(solution.rules, rng)

    def move(self, action: int) -> None:
        if self.verdict is None:
            if self._turns:
                self.move_rival()
            self.you.move(action)

    def move_rival(self) -> None:
        if self.verdict is None:
            self.them.move(self.rival.choose(self.them.state))

    def seen(self, sight: int) -> Mask:
        """The cells that the person's rat has been within `sight` of."""
        seen = np.zeros(self.you.visited.shape, bool)
        for row, col in map(self.solution.rules.space.cell, set(self.you.states)):
            top, left = max(row - sight, 0), max(col - sight, 0)
            seen[top : row + sight + 1, left : col + sight + 1] = True
        return seen

    @property
    def verdict(self) -> Verdict | None:
        if not (self.you.terminated or self.them.terminated):
            return None
        if (self.you.escaped, self.you.died) == (self.them.escaped, self.them.died):
            return Verdict.DRAW
        return Verdict.WIN if self.you.escaped or self.them.died else Verdict.LOSE

    @property
    def margin(self) -> str:
        """By how much, in words."""
        you, them, name = self.you, self.them, self.rival.name
        if you.escaped and them.escaped:
            return "out on the same move"
        for who, walk in ("both" if them.died else "you", you), (name, them):
            if walk.outcome and walk.died:
                how = "slipped into" if walk.slipped and who != "both" else "fell into"
                return f"{who} {how} {walk.outcome.words}"
        behind = count(self.solution.moves_left[(them if you.terminated else you).state], "move")
        return f"{f'{name} was' if you.terminated else 'you were'} {behind} from the cheese"
