"""Timing for what moves by itself. No timer runs while nothing does."""

import math
from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

_FRAME_SECONDS = 0.1
_FLAT_OUT_FRAME_SECONDS = 0.25  # drawing holds the GIL, which training needs between slices
_BYTES_PER_SECOND_PER_CHARACTER = 14.5  # 28 kB/s at 80x24
_SLOWEST_WALK, _FASTEST_WALK = 10, 2000  # moves a second
_SECONDS_PER_WALK = 8
_CHASE_PACE, _LONGEST_CHASE = 4, 150  # slow enough for the cat's steps to be seen
_MOST_FRAMES_PER_SECOND = 25


class Alarm:
    """A timer that can be set again, which cancels it."""

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._timer: Timer | None = None

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def after(self, seconds: float, ring: Callable[[], object]) -> None:
        def ring_once() -> None:
            if self._timer is timer:
                self._timer = None
                ring()

        self.cancel()
        timer = self._timer = self._owner.set_timer(seconds, ring_once)

    def every(self, seconds: float, ring: Callable[[], object]) -> None:
        self.cancel()
        self._timer = self._owner.set_interval(seconds, ring)

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer = None


def seconds_to_next_frame(sent: int, characters: int, steps_per_second: float) -> float:
    """While training. A busy picture is drawn less often, for the sake of a slow line."""
    least = _FLAT_OUT_FRAME_SECONDS if steps_per_second == math.inf else _FRAME_SECONDS
    return max(least, sent / (_BYTES_PER_SECOND_PER_CHARACTER * max(characters, 1)))


def walking_pace(par: int, has_cats: bool) -> tuple[float, int]:
    """For the agent with the person's rat: the seconds between frames, and the moves in each."""
    moves_per_second = min(max(_SLOWEST_WALK, par / _SECONDS_PER_WALK), _FASTEST_WALK)
    if has_cats and par < _LONGEST_CHASE:
        moves_per_second = _CHASE_PACE
    moves = math.ceil(moves_per_second / _MOST_FRAMES_PER_SECOND)
    return moves / moves_per_second, moves
