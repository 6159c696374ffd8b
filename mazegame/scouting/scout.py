"""How a scout learns: Q-learning towards lambda-returns, in many mazes at once, unreplayed."""

import copy
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.errors import MAX_SEED, LearnerError, require_count
from mazegame.learners.network import Adam, Network, Tensor
from mazegame.scouting.fog import SENSES, Fog, Maze
from mazegame.scouting.mazes import maze_of, training_maze, unseen_level
from mazegame.scouting.runs import ScoutRun, epsilon_greedy, try_out, values_in
from mazegame.text import count
from mazegame.world.actions import ACTIONS

RATS, STRETCH = 128, 16
ROUND = RATS * STRETCH  # steps, after which it learns from them once
USUAL_MAZES = 4000  # a long run learns a thousand by heart, and does worse in others
USUAL_STEPS = 600 * ROUND

_HIDDEN = 128, 64
_BATCH = 256
_GAMMA, _LAMBDA = 0.98, 0.7
_EXIT, _STEP, _NEW_CELL = 2.0, -0.05, 0.02  # rewards
LONGEST_EPISODE = 400
_FIRST_RATE, _RATE_HALVES_AT = 0.002, 1e6
_LAST_EPSILON, _EPSILON_FALLS_BY = 0.03, 100_000
_AVERAGED_ROUNDS = 50
_EXAM_MAZES, _FIRST_EXAM, _EXAM_GROWTH = 40, 30 * ROUND, 1.5


def rewards_for(newly_seen: Ints, is_out: Mask) -> Floats:
    return np.where(is_out, _EXIT, _STEP + _NEW_CELL * newly_seen)


class Score(NamedTuple):
    share_out: float
    median_moves: float

    @classmethod
    def of(cls, runs: Sequence[ScoutRun]) -> Score:
        out, moves = np.transpose(runs)
        return cls(float(out.mean()), float(np.median(moves)))


class Exam(NamedTuple):
    steps: int
    trained: Score  # in mazes that it trains on
    unseen: Score


class Scout:
    def __init__(self, seed: int, mazes: int = USUAL_MAZES) -> None:
        require_count("seed", seed, 0, MAX_SEED)
        require_count("mazes", mazes, 1, 10**9)
        self.seed, self.mazes = seed, mazes
        self.rng = np.random.default_rng(seed)
        self.adam = Adam(Network.new((SENSES, *_HIDDEN, ACTIONS), self.rng))
        # What it is judged and raced by: a running mean of the weights, which is steadier.
        self.network = copy.deepcopy(self.adam.network)
        self.fog = Fog([self._any_maze() for _ in range(RATS)])
        self.steps = self.episodes = 0
        self.goal, self.seconds = 0, 0.0  # of its latest run, and of all its training
        self.exams: list[Exam] = []

    @property
    def epsilon(self) -> float:
        return max(1 - self.steps / _EPSILON_FALLS_BY, _LAST_EPSILON)

    def train_a_round(self) -> None:
        began = time.perf_counter()
        senses, actions, returns = self._gather()
        rate = _FIRST_RATE / (1 + self.steps / _RATE_HALVES_AT)
        for batch in self.rng.permutation(ROUND).reshape(-1, _BATCH):
            self.adam.fit(senses[batch], actions[batch], returns[batch], rate)
        if not np.isfinite(learnt := self.adam.network.parameters).all():
            raise LearnerError("the scout's network has diverged: train a new one")
        self.steps += ROUND
        share = max(10 * ROUND / (self.steps + 9 * ROUND), 1 / _AVERAGED_ROUNDS)
        self.network.parameters += share * (learnt - self.network.parameters)
        if self.steps >= (_EXAM_GROWTH * self.exams[-1].steps if self.exams else _FIRST_EXAM):
            self.exams.append(self.examine())
        self.seconds += time.perf_counter() - began

    def __str__(self) -> str:
        return f"A scout, on {count(self.mazes, 'maze')}: seed {self.seed}"

    def exams_so_far(self) -> list[Exam]:
        is_current = self.exams and self.exams[-1].steps == self.steps
        return self.exams if is_current else [*self.exams, self.examine()]

    def examine(self) -> Exam:
        """It changes nothing."""
        trained = [training_maze(self.seed, each % self.mazes) for each in range(_EXAM_MAZES)]
        unseen = [maze_of(unseen_level(each)) for each in range(_EXAM_MAZES)]
        runs = try_out(self.network, trained + unseen)
        return Exam(self.steps, Score.of(runs[:_EXAM_MAZES]), Score.of(runs[_EXAM_MAZES:]))

    def _gather(self) -> tuple[Tensor, Ints, Tensor]:
        fog, network, shape = self.fog, self.adam.network, (STRETCH, RATS)
        senses, actions = np.empty((*shape, SENSES), np.float32), np.empty(shape, int)
        rewards, best = np.empty(shape, np.float32), np.empty((STRETCH + 1, RATS), np.float32)
        is_out, is_cut_off = np.empty(shape, bool), np.empty(shape, bool)
        for step in range(STRETCH):
            senses[step] = fog.senses()
            values = values_in(fog, network, senses[step])
            best[step], actions[step] = (
                values.max(axis=1),
                epsilon_greedy(values, self.epsilon, self.rng),
            )
            newly_seen, is_out[step] = fog.step(actions[step])
            rewards[step] = rewards_for(newly_seen, is_out[step])
            is_cut_off[step] = fog.moves >= LONGEST_EPISODE
            for rat in np.flatnonzero(is_out[step] | is_cut_off[step]).tolist():
                fog.enter(rat, self._any_maze())
                self.episodes += 1
        best[-1] = onward = values_in(fog, network).max(axis=1)
        returns = np.empty(shape, np.float32)
        for step in reversed(range(STRETCH)):
            onward = (1 - _LAMBDA) * best[step + 1] + _LAMBDA * onward
            onward = np.where(is_cut_off[step], best[step], onward)  # the nearest that we have
            returns[step] = onward = rewards[step] + _GAMMA * onward * ~is_out[step]
        return senses.reshape(ROUND, SENSES), actions.ravel(), returns.ravel()

    def _any_maze(self) -> Maze:
        return training_maze(self.seed, int(self.rng.integers(self.mazes)))
