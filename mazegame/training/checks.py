"""When "solved" is checked, and what was found."""

from dataclasses import dataclass

from mazegame.solving.solver import Solution

_THINNING = 32  # checks come some 3% apart, so that they never weigh on a long run
_STEPS_PER_SLIPPERY_STATE = 30  # there a check is a linear solve


@dataclass
class Checks:
    next_step: int
    passed: bool = False  # the latest
    solved_at_step: int | None = None  # these two for the first that it passed
    solved_at_episode: int | None = None

    def note(self, solved: bool, solution: Solution, steps: int, episodes: int) -> None:
        self.next_step, self.passed = steps + check_interval(solution, steps), solved
        if solved and self.solved_at_step is None:
            self.solved_at_step, self.solved_at_episode = steps, episodes


def check_interval(solution: Solution, steps: int) -> int:
    rules = solution.rules
    least = _STEPS_PER_SLIPPERY_STATE * rules.open_states if rules.slippery else solution.par
    return max(steps // _THINNING, least)
