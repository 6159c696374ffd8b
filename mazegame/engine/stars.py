"""Stars for a person's run."""

from dataclasses import dataclass, field
from typing import Self

from mazegame.engine.rules import Outcome, Rules
from mazegame.engine.solver import Solution
from mazegame.engine.walk import Walk

_TWO_STARS = 1.5  # times the best effort


@dataclass(frozen=True)
class Run:
    """A run that reached an exit. Its actions and seed replay it exactly, slips and all."""

    actions: str
    seed: int
    effort: float
    stars: int

    @classmethod
    def of(cls, walk: Walk, seed: int, solution: Solution) -> Self:
        effort = _effort(solution.rules, walk.moves, walk.mud)
        # Where moves slip, par takes luck, so the mark is what the best play takes on average.
        moves = max(solution.par, round(solution.expected_moves))
        best = _effort(solution.rules, moves, int((solution.route.outcomes == Outcome.MUD).sum()))
        stars = 1 + (effort <= _TWO_STARS * best) + (effort <= best + 1e-9)
        return cls("".join(map(str, walk.actions)), seed, effort, stars)


def _effort(rules: Rules, moves: int, mud: int) -> float:
    """Moves, with each one into mud counted as the number of steps that it costs."""
    step, wading = rules.rewards[[Outcome.STEP, Outcome.MUD]].tolist()
    return float(moves + mud * (wading / step - 1 if step < 0 else 0))


@dataclass(frozen=True)
class Score:
    """A person's record on a level."""

    best: Run | None = None
    heats: int = 0  # the most rounds stayed ahead
    beaten: list[str] = field(default_factory=list)  # rivals

    @property
    def stars(self) -> int:
        return self.best.stars if self.best else 0

    def merged(self, other: "Score") -> "Score":
        runs = [run for run in (self.best, other.best) if run]
        return Score(
            best=min(runs, key=lambda run: run.effort, default=None),
            heats=max(self.heats, other.heats),
            beaten=list(dict.fromkeys(self.beaten + other.beaten)),
        )
