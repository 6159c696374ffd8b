"""A try as it is watched: the rats learn, one walks, and then comes the verdict."""

from collections.abc import Iterator
from enum import Enum, auto

from mazegame.games.school.trial import Rat, Trial

_WATCHED_SECONDS = 0.09  # for each stretch of the first rat of each kind
_MOVE_SECONDS, _LONGEST_WALK_SECONDS = 0.14, 3.0
_LAPS = 2  # more, of a walk that goes round for ever


class Phase(Enum):
    LEARNING = auto()
    WALKING = auto()
    OVER = auto()


class Showing:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.phase = trial, Phase.LEARNING
        self.rat: Rat = trial.rats[0]
        self.walks: list[list[int]] = []  # the states so far, for each kind of rat
        self.is_skipped = False

    def run(self) -> Iterator[float]:
        """Yields the seconds to wait."""
        kinds = len(self.trial.lesson.pupils)
        for rat in self.trial.learn():
            self.rat = rat
            yield self._pause(
                _WATCHED_SECONDS / kinds if self.rat in self.trial.rats[:kinds] else 0
            )
        for pupil in self.trial.lesson.pupils:
            kin = [rat for rat in self.trial.rats if rat.pupil is pupil]
            self.rat = next((rat for rat in kin if rat.fault), kin[0])
            states = self.rat.route.states.tolist()
            states += _LAPS * states[states.index(states[-1]) + 1 :]
            self.walks.append(states[:1])
            self.phase = Phase.WALKING
            for state in states[1:]:
                yield self._pause(min(_MOVE_SECONDS, _LONGEST_WALK_SECONDS / len(states)))
                self.walks[-1].append(state)

    def _pause(self, seconds: float) -> float:
        return 0 if self.is_skipped else seconds
