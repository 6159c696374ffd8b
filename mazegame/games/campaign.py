"""The way through the built-in levels."""

from typing import NamedTuple

from mazegame.games.stars import MOST_STARS, stars_won
from mazegame.storage import catalog
from mazegame.storage.chapters import CHAPTERS, Chapter
from mazegame.storage.scores import Scores
from mazegame.world.level import Level


class Tally(NamedTuple):
    stars: int
    levels: int
    unplayed: int

    def __str__(self) -> str:
        return f"★ {self.stars} of {MOST_STARS * self.levels}"


def levels_of(chapter: Chapter) -> list[Level]:
    return [catalog.campaign()[name] for name in chapter.names]


def tally(scores: Scores, *chapters: Chapter) -> Tally:
    won = [stars_won(scores, level) for chapter in chapters for level in levels_of(chapter)]
    return Tally(sum(won), len(won), won.count(0))


def first_unplayed(scores: Scores) -> Level | None:
    levels = (entry.load() for entry in catalog.built_in())
    return next((level for level in levels if not stars_won(scores, level)), None)


def level_after(level: Level, scores: Scores) -> Level | None:
    """None after the last."""
    levels = list(catalog.campaign().values())
    if level not in levels:
        return first_unplayed(scores)
    return next(iter(levels[levels.index(level) + 1 :]), None)


def chapter_ending_with(level: Level) -> Chapter | None:
    return next((chapter for chapter in CHAPTERS if levels_of(chapter)[-1] == level), None)


def is_finale(chapter: Chapter) -> bool:
    return chapter is [each for each in CHAPTERS if not each.is_apart][-1]


def starts_with_marks(level: Level) -> bool:
    names = (name for chapter in CHAPTERS for name in chapter.names[: chapter.marked])
    return any(catalog.load_level(name) == level for name in names)
