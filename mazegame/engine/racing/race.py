"""Two rats, one set of rules, and the same luck on each move."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from mazegame.engine.rules import Mask
from mazegame.engine.solver import Solution
from mazegame.engine.walk import Walk
from mazegame.text import count


@dataclass(frozen=True)
class Rival:
    name: str
    face: str  # its two eyes
    handicap: str
    choose: Callable[[int], int]  # its action in a state
    moves_a_turn: int = 1


class Verdict(Enum):
    WIN = "You win"
    LOSE = "You lose"
    DRAW = "Draw"


class Race:
    def __init__(
        self, solution: Solution, rival: Rival, luck: np.random.BitGenerator, *, turns: bool = True
    ) -> None:
        """With `turns`, each move of the person's gives the rival one."""
        self.solution, self.rival, self._turns = solution, rival, turns
        self.you, self.them = Walk(solution.rules, luck), Walk(solution.rules, luck)

    def move(self, action: int) -> None:
        if self.verdict is None:
            for _ in range(self.rival.moves_a_turn if self._turns else 0):
                self.move_rival()
            self.you.move(action)

    def move_rival(self) -> None:
        if self.verdict is None:
            self.them.move(self.rival.choose(self.them.state))

    def seen(self, sight: int) -> Mask:
        """The cells that the person's rat has been within `sight` of."""
        seen = np.zeros(self.you.visited.shape, bool)
        for row, col in map(self.solution.rules.cell, set(self.you.states)):
            seen[max(row - sight, 0) : row + sight + 1, max(col - sight, 0) : col + sight + 1] = (
                True
            )
        return seen

    @property
    def verdict(self) -> Verdict | None:
        if not (self.you.ended or self.them.ended):
            return None
        if self.you.ending == self.them.ending:
            return Verdict.DRAW
        won = self.you.ending == "exit" or self.them.ending == "trap"
        return Verdict.WIN if won else Verdict.LOSE

    @property
    def margin(self) -> str:
        """By how much, in words."""
        you, them, name = self.you, self.them, self.rival.name
        if you.ending == them.ending:
            return "out on the same move" if you.ending == "exit" else "both fell in a trap"
        if "trap" in (you.ending, them.ending):
            who, walk = ("you", you) if you.ending == "trap" else (name, them)
            return f"{who} {'slipped into' if walk.slipped else 'fell in'} a trap"
        behind = count(self.solution.moves_left[(them if you.ended else you).state], "move")
        return f"{f'{name} was' if you.ended else 'you were'} {behind} from the exit"
