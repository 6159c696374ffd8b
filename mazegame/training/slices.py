"""Runs the loop in slices that are short enough for other threads to get their turn."""

import time
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from mazegame.kernel import Kernel, classes_in, run_plain
from mazegame.learners.learner import Learner
from mazegame.training.loop import Environment, Episode, Log, Progress, ProgressFields, take_steps

# Work for about a millisecond. A unit is one 64-bit random number, and a plain step takes one.
_PLAIN_SLICE = 1500
_COMPILED_SLICE = 1 << 17
_COMPILER_TURN = 0.03  # seconds, between two slices
_OTHERS_SECONDS = 0.01  # for a slice of a learner whose speed is not known
_WORK_TO_OVERHEAD = 10

_kernels: dict[object, Kernel[ProgressFields]] = defaultdict(lambda: Kernel(take_steps))


class Slicer:
    """A learner that cannot be compiled may take any time for a step, so its slices are timed."""

    def __init__(self, learner: Learner) -> None:
        self.work_per_step = 1 + (learner.own_draws + 1) // 2
        self._kind = classes_in(learner) if learner.is_compilable else None
        self._timed_length = 1

    @property
    def kernel(self) -> Kernel[ProgressFields] | None:
        return None if self._kind is None else _kernels[self._kind]

    @property
    def lacks_numba(self) -> bool:
        return self.kernel is not None and self.kernel.lacks_numba

    def expect(self, steps: int) -> None:
        if self.kernel is not None:
            self.kernel.expect(steps * self.work_per_step)

    def next_length(self) -> int:
        if (kernel := self.kernel) is None:
            return self._timed_length
        kernel.wait(_COMPILER_TURN)
        work = _COMPILED_SLICE if kernel.is_compiled else _PLAIN_SLICE
        return max(work // self.work_per_step, 1)

    def draw(self, rng: np.random.BitGenerator, steps: int) -> NDArray[np.uint32]:
        return rng.random_raw(steps * self.work_per_step).view(np.uint32).reshape(steps, -1)

    def hand_back(self, rng: np.random.PCG64, unused_steps: int) -> None:
        rng.advance(-unused_steps * self.work_per_step % 2**128)

    def run(
        self,
        learner: Learner,
        env: Environment,
        episode: Episode,
        log: Log,
        random: NDArray[np.uint32],
    ) -> Progress:
        if (kernel := self.kernel) is not None:
            work = random.size // 2
            return Progress(*kernel(learner, env, episode, log, random, work=work, wait=False))
        with learner.running():
            began = time.perf_counter()
            progress = Progress(*run_plain(take_steps, learner, env, episode, log, random))
            seconds = time.perf_counter() - began
        wanted = max(_OTHERS_SECONDS, _WORK_TO_OVERHEAD * learner.seconds_between_slices)
        fitting = int(progress.steps * wanted / max(seconds, 1e-6))
        self._timed_length = max(min(fitting, 2 * self._timed_length), 1)
        return progress
