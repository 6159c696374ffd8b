"""Deep Q-learning: a network in place of the table, trained on replayed steps towards the values
of an older copy of itself. Mnih and others, 2015.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import numpy as np

from mazegame.arrays import Array
from mazegame.errors import LearnerError, MazeError
from mazegame.learners.learner import ACTION_DRAW, OWN_DRAW, Draws, Learner, Saved, Task, Update
from mazegame.learners.network import Adam, Network, Tensor
from mazegame.learners.options import Given
from mazegame.learners.schedules import ALPHA, EPSILON
from mazegame.learners.snapshot import Snapshot
from mazegame.learners.step import Explanation, Step, bootstrapped
from mazegame.text import count, number
from mazegame.world.actions import ACTIONS, DRAW_RANGE

MOST_STATES = 3000

_HIDDEN = 64, 64
_USUAL_ALPHA, _USUAL_EPSILON = 0.001, 0.9
_EAGER_STEPS, _EAGER_STEPS_PER_STATE, _LAST_ALPHA = 30_000, 300, 0.0001
_REPLAY, _BATCH = 50_000, 64
_STEPS_AN_UPDATE, _UPDATES_PER_COPY = 4, 40
_WORK = 5e9  # steps times parameters, after which it gives up
_DIVERGED = 1e4  # for any weight

_TRANSITION = np.dtype(
    [("state", "i4"), ("action", "i4"), ("reward", "f4"), ("next_state", "i4"), ("goes_on", "?")]
)


class Dqn(Learner):
    """The network's outputs are in units of `task.reward_scale`."""

    name, title, options = "dqn", "DQN", (ALPHA, EPSILON)

    def __init__(self, task: Task, given: Given) -> None:
        if task.states > MOST_STATES:
            raise MazeError(
                f"this level is beyond dqn, which takes {MOST_STATES:,} states: use q-learning"
            )
        self._task, self._given, self._scale = task, given, task.reward_scale
        self._inputs = _one_hot(task)
        self._rng = np.random.default_rng([task.seed, 1])
        self._network = Network.new((self._inputs.shape[1], *_HIDDEN, ACTIONS), self._rng)
        self._adam = Adam(self._network)
        self._replay, self._steps = np.zeros(_REPLAY, _TRANSITION), 0
        # The target network is only ever asked for these, so they stand in for it.
        self._target_max_q = self._network(self._inputs).max(axis=1)

    @classmethod
    def create(cls, task: Task, given: Given) -> Self:
        return cls(task, given)

    def act(self, state: int, draws: Draws) -> int:
        """With no optimism to lead it on, it explores the move that it has tried least."""
        if draws[ACTION_DRAW] < self.epsilon * DRAW_RANGE:
            tries = self._task.visits[state].tolist()
            least = [action for action in range(ACTIONS) if tries[action] == min(tries)]
            return least[draws[OWN_DRAW] % len(least)]
        return int(self._network(self._inputs[state]).argmax())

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
        ahead = 0.0 if terminated else self._task.gamma * self._target_max_q.item(next_state)
        transition = state, action, reward / self._scale, next_state, not terminated
        self._replay[self._steps % _REPLAY] = transition
        self._steps += 1
        if self._steps % _STEPS_AN_UPDATE == 0:
            self._replay_a_batch()
        return math.nan, math.nan, reward + ahead * self._scale

    def _replay_a_batch(self) -> None:
        batch = self._replay[self._rng.integers(min(self._steps, _REPLAY), size=_BATCH)]
        ahead = self._task.gamma * self._target_max_q[batch["next_state"]]
        targets = batch["reward"] + batch["goes_on"] * ahead
        self._adam.fit(self._inputs[batch["state"]], batch["action"], targets, self.alpha)
        if self._adam.updates % _UPDATES_PER_COPY == 0:
            self._target_max_q[:] = self._network(self._inputs).max(axis=1)

    @contextmanager
    def running(self) -> Iterator[None]:
        with np.errstate(all="ignore"):
            yield
        if not np.abs(self._network.parameters).max() < _DIVERGED:
            raise LearnerError("the network has diverged: train a new one, with a lower --alpha")

    def snapshot(self) -> Snapshot:
        q = self._network(self._inputs).astype(float) * self._scale
        q[self._task.terminal] = 0
        return Snapshot(q, self._task.visits, guesses=True)

    def explain(self, step: Step) -> Explanation:
        explanation = bootstrapped(step, self._task.gamma, "old network's next")
        if waiting := -self._steps % _STEPS_AN_UPDATE:
            told = f"Only stored: it learns again in {count(waiting, 'step')}."
        else:
            told = f"Stored, and it learnt from {_BATCH} stored steps."
        return explanation._replace(update=f"{told} Q is now {number(step.after)}.")

    def save(self) -> Saved:
        figures = {"steps": self._steps, "updates": self._adam.updates, "scale": self._scale}
        state = self._rng.bit_generator.state
        return Saved(self._arrays, figures | {"rng": state}, self.snapshot().q())

    def restore(self, saved: Saved) -> None:
        for name, array in self._arrays.items():
            np.copyto(array, saved.arrays[name], casting="equiv")
        figures = {name: saved.figures[name] for name in ("steps", "updates", "scale")}
        self._steps, self._adam.updates, self._scale = figures.values()  # type: ignore[assignment]
        self._rng.bit_generator.state = saved.figures["rng"]  # type: ignore[assignment]

    def adapted(self, task: Task, given: Given) -> Self:
        self._task, self._given = task, given
        return self

    @property
    def alpha(self) -> float:
        """It falls in the end: a maximum over noisy values creeps up, and then the plan loops."""
        eager = max(_EAGER_STEPS, _EAGER_STEPS_PER_STATE * self._task.states)
        usual = max(_USUAL_ALPHA * (eager / max(self._steps, eager)) ** 2, _LAST_ALPHA)
        return self._given.get(ALPHA.name, usual)

    @property
    def epsilon(self) -> float:
        return self._given.get(EPSILON.name, _USUAL_EPSILON)

    @property
    def own_draws(self) -> int:
        return 1

    @property
    def most_steps(self) -> int:
        return int(_WORK / len(self._network.parameters))

    def likely_fault(self, task: Task, given: Given) -> str:
        if given.keys() & {ALPHA.name, EPSILON.name}:
            return "a network is particular about its settings: leave out --alpha and --epsilon"
        return "this level is beyond dqn's small network: try --learner q-learning"

    @property
    def _arrays(self) -> dict[str, Array]:
        return {
            "parameters": self._network.parameters,
            "moments": self._adam.moments,
            "target_max_q": self._target_max_q,
            "replay": self._replay,
        }


def _one_hot(task: Task) -> Tensor:
    """By state: an input for its row, one for its column and so on, by which it guesses about
    states that it has not seen; and one for the state itself, by which it tells them apart."""
    states = np.arange(task.states)
    parts = [
        np.unique(part, return_inverse=True)[1]
        for part in (*task.describe(states).values(), states)
    ]
    return np.hstack(
        [np.eye(part.max() + 1, dtype=np.float32)[part] for part in parts if part.any()]
    )
