"""Tries every placing of a lesson."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product
from math import factorial, perm, prod
from typing import NamedTuple

from mazegame.errors import MazeError
from mazegame.games.school.lesson import Lesson
from mazegame.games.school.pieces import Piece, Placing
from mazegame.games.school.trial import SEEDS, Rat, Trial

OTHER_SEEDS = range(101, 121)

_MOST_PLACINGS = 2_000_000


class Survey(NamedTuple):
    placings: int  # that are allowed, the empty one too
    passing: list[Placing]  # fewest pieces first
    answer: Placing | None  # of those with the fewest, one that passes with other seeds too

    @property
    def fewest(self) -> int | None:
        return len(self.passing[0]) if self.passing else None


def survey(lesson: Lesson, watch: Callable[[float], None] = lambda _: None) -> Survey:
    """`watch` is told the share that is done."""
    allowed, passing, total = 0, [], _count(lesson)
    if total > _MOST_PLACINGS:
        raise MazeError(f"there are {total:,} placings, and the limit is {_MOST_PLACINGS:,}")
    for done, placing in enumerate(placings(lesson)):
        try:
            passing += [placing] if passes(lesson, placing) else []
            allowed += 1
        except MazeError:  # a wall that cuts off an exit
            pass
        watch(done / total)
    fewest = (each for each in passing if len(each) == len(passing[0]))
    return Survey(
        allowed, passing, next((p for p in fewest if passes(lesson, p, OTHER_SEEDS)), None)
    )


def passes(lesson: Lesson, placing: Placing, seeds: Sequence[int] = SEEDS) -> bool:
    """As a try would find, but it stops at the first sign of failure."""
    trial = Trial(lesson, placing, seeds)
    rats = (Rat(trial.world, pupil, seed) for seed in seeds for pupil in lesson.pupils)
    return trial.can_pass and all(map(_gets_it_right, rats))


def placings(lesson: Lesson) -> Iterator[Placing]:
    for pieces in _selections(lesson):
        orders = sorted(set(permutations(pieces)))
        for cells in combinations(lesson.cells, len(pieces)):
            yield from (dict(zip(cells, order, strict=True)) for order in orders)


def _gets_it_right(rat: Rat) -> bool:
    for _ in rat.learn():
        pass
    return rat.fault is None


def _selections(lesson: Lesson) -> list[tuple[Piece, ...]]:
    amounts = product(*(range(most + 1) for most in lesson.offer.values()))
    chosen = (
        tuple(Counter(dict(zip(lesson.offer, each, strict=True))).elements()) for each in amounts
    )
    return sorted(chosen, key=len)


def _count(lesson: Lesson) -> int:
    return sum(
        perm(len(lesson.cells), len(pieces)) // prod(map(factorial, Counter(pieces).values()))
        for pieces in _selections(lesson)
    )
