"""An agent's values as they stood along the way, in bounded space."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mazegame.learners.snapshot import Snapshot
from mazegame.training.views import known_values, states_seen_from
from mazegame.world.rules import Rules

MOST_FRAMES = 64
LONGEST_SIDE = 64  # a larger level is sampled

_GROWTH = 1.1  # of the steps, from a frame to the next


@dataclass
class Film:
    times: list[list[int]] = field(default_factory=list)  # by frame: the step and the episode
    frames: list[NDArray[np.float32]] = field(default_factory=list)

    def note(
        self, snapshot: Callable[[], Snapshot], rules: Rules, steps: int, episodes: int
    ) -> None:
        if self.times and steps < _GROWTH * self.times[-1][0]:
            return
        if len(self.frames) == MOST_FRAMES:  # the earliest matter least, and are thinned most
            early = slice(1, MOST_FRAMES // 2, 2)
            del self.times[early], self.frames[early]
        self.times.append([steps, episodes])
        self.frames.append(frame_of(snapshot(), rules))


def stride_of(rules: Rules) -> int:
    """Odd, or it would see only the posts of a maze, or only its rooms."""
    return math.ceil(max(rules.level.rows, rules.level.cols) / LONGEST_SIDE) | 1


def frame_of(snapshot: Snapshot, rules: Rules) -> NDArray[np.float32]:
    level, stride = rules.level, stride_of(rules)
    rows, cols = np.ogrid[0 : level.rows : stride, 0 : level.cols : stride]
    states = states_seen_from(rules, rules.start)(rows * level.cols + cols)
    return known_values(snapshot, rules, states).astype(np.float32)
