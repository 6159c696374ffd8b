"""Monte Carlo control: when an episode is over, towards the return that really followed each move.

Sutton and Barto, section 5.4: on-policy, and by first visits.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.kernel import compilable
from mazegame.learners.learner import UNTOLD, Draws, Task, Update
from mazegame.learners.on_policy import OnPolicyLearner
from mazegame.learners.options import Given
from mazegame.learners.q_table import QTable
from mazegame.learners.schedules import Schedule
from mazegame.learners.snapshot import Glow
from mazegame.learners.step import Explanation, Revision, Step, choice_of
from mazegame.text import count
from mazegame.world.actions import ACTIONS


@dataclass(frozen=True)
class FirstVisits:
    """The episode so far, cut at each move that is new to it: never longer than the table."""

    moves: Ints  # as a flat table numbers them
    earned: Floats  # from each to the next, discounted
    discount: Floats  # over the same stretch
    is_seen: Mask  # by move
    length: Ints  # one number

    @classmethod
    def none(cls, table: QTable) -> Self:
        size, length = table.q.size, np.zeros(1, np.int64)
        return cls(
            np.zeros(size, np.uint32), np.zeros(size), np.zeros(size), np.zeros(size, bool), length
        )

    @compilable
    def note(self, move: int, reward: float, gamma: float) -> None:
        if not self.is_seen[move]:
            new = self.length[0]
            self.moves[new], self.earned[new], self.discount[new] = move, 0.0, 1.0
            self.is_seen[move], self.length[0] = True, new + 1
        last = self.length[0] - 1
        self.earned[last] += self.discount[last] * reward
        self.discount[last] *= gamma


@dataclass(frozen=True)
class MonteCarlo(OnPolicyLearner):
    name = "monte-carlo"
    title = "Monte Carlo"
    follows_episodes = True
    firm_alpha = 0.03
    firm_epsilon = Schedule(0.3, 0.9995, 0.0001)
    slippery_epsilon = Schedule(0.2, 0.9999, 0.01)

    episode: FirstVisits
    latest: Revision

    @compilable
    def learn(
        self,
        state: int,
        action: int,
        reward: float,
        next_state: int,
        terminated: bool,
        truncated: bool,
        draws: Draws,
    ) -> Update:
        table, episode = self.table, self.episode
        episode.note(ACTIONS * state + action, reward, self.tuning.gamma)
        if not (terminated or truncated):
            return UNTOLD

        target = 0.0 if terminated else table.max_q[next_state]  # a cut-off one is guessed at
        for visit in range(episode.length[0] - 1, -1, -1):
            target = episode.earned[visit] + episode.discount[visit] * target
            state, action = episode.moves[visit] // ACTIONS, episode.moves[visit] % ACTIONS
            alpha, old = self.step_size(state, action), table.q[state, action]
            table.set(state, action, (1 - alpha) * old + alpha * target)
            self.latest.alpha, self.latest.before, self.latest.target = alpha, old, target
            episode.is_seen[episode.moves[visit]] = False
        episode.length[0] = 0
        return UNTOLD

    def explain(self, step: Step) -> Explanation:
        if waiting := int(self.episode.length[0]):
            told = f"It only takes notes: {count(waiting, 'different move')} so far."
            return Explanation(choice_of(step), told, "It learns when the episode is over.")
        return self.latest.explained(step, "for each move, the return after it; for the first")

    def glow(self) -> Glow:
        moves = self.episode.moves[: int(self.episode.length[0])]
        return Glow(moves // ACTIONS, np.full(len(moves), 0.3))

    @classmethod
    def new_memory(cls, table: QTable, task: Task, given: Given) -> tuple[FirstVisits, Revision]:
        return FirstVisits.none(table), Revision()
