"""The way through the built-in levels."""

from mazegame.games.stars import stars_won
from mazegame.storage import catalog
from mazegame.storage.scores import Scores
from mazegame.world.level import Level


def first_unplayed(scores: Scores) -> Level:
    levels = (entry.load() for entry in catalog.built_in())
    unplayed = (level for level in levels if not stars_won(scores, level))
    return next(unplayed, None) or catalog.built_in()[0].load()


def level_after(level: Level, scores: Scores) -> Level:
    levels = list(catalog.campaign().values())
    if level not in levels:
        return first_unplayed(scores)
    return levels[(levels.index(level) + 1) % len(levels)]
