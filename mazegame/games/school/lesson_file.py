"""Finds lessons, and reads one: a level file with a few more keys."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from mazegame.errors import MazeError, require_between, require_count
from mazegame.games.school.goal import LessonGoal
from mazegame.games.school.lesson import Lesson, Pupil
from mazegame.games.school.pieces import Piece, parse_placing, piece_named
from mazegame.learners.naming import DEFAULT_LEARNER
from mazegame.learners.registry import LEARNER_OPTIONS, LEARNERS
from mazegame.solving.solver import solve
from mazegame.storage import places
from mazegame.storage.files import blaming
from mazegame.storage.formats.import_options import ImportOptions
from mazegame.storage.formats.reader import Reading, read_file
from mazegame.text import did_you_mean, printable
from mazegame.training.settings import MAX_STEPS, Settings
from mazegame.world.level import Cell, Level
from mazegame.world.numbers import MAX_REWARD, parse_number
from mazegame.world.reached import MOST_CRUMBS
from mazegame.world.tiles import TRAP, Tile

SYLLABUS = (
    "a-crumb",
    "the-carpet",
    "an-errand",
    "thanks-for-the-crumb",
    "not-today",
    "all-you-can-eat",
    "out-of-sight",
    "tough-love",
    "roadworks",
    "first-things-first",
    "something-to-lose",
    "push-and-pull",
    "parting-ways",
    "twenty-tries",
    "cat-sitter",
    "graduation",
)

_KEYS = "pieces", "feeder", "shock", "rat", "goal", "other-rat", "other-goal", "idea", "answer"
_USUAL_REWARDS = {Piece.FEEDER: 2.0, Piece.SHOCK: -3.0}
_GOALS = "end", "visit", "avoid"
_MOST_CELLS, _MOST_VISITS, _MOST_EPISODES = 400, 4, 10_000


def built_in_lessons() -> list[Lesson]:
    return [find_lesson(name) for name in SYLLABUS]


def find_lesson(name: str) -> Lesson:
    name = {str(place): each for place, each in enumerate(SYLLABUS, 1)}.get(name, name)
    if name.lower() in SYLLABUS:
        return read_lesson(places.builtin_lessons() / f"{name.lower()}.txt")
    if not os.path.lexists(name):
        hint = did_you_mean(name, SYLLABUS)
        raise MazeError(
            f"{name}: no such lesson or file{hint}; `mazegame school --list` lists them"
        )
    return read_lesson(Path(name))


def read_lesson(path: Path) -> Lesson:
    reading = read_file(path, ImportOptions(more_keys=_KEYS))
    words = reading.marked.header.words
    with blaming(path):
        for key in "pieces", "goal":
            if not words.get(key):
                raise MazeError(f"a lesson needs a `{key}:` line; docs/school.md has an example")
        kinds = ["", "other-"] if {"other-rat", "other-goal"} & words.keys() else [""]
        offer = _offer(words["pieces"])
        lesson = Lesson(
            name=path.stem,
            level=_settled(reading.level, offer),
            pupils=tuple(_pupil(reading, kind) for kind in kinds),
            offer=offer,
            rewards=_rewards(reading),
            idea=printable(words.get("idea", "")),
            answer=parse_placing([words["answer"]]) if words.get("answer") else None,
        )
        lesson.level_with(lesson.answer or {})
        return lesson


def _settled(level: Level, offer: Mapping[Piece, int]) -> Level:
    """Its trap must not change with the pieces, and no plan may be worth infinitely much."""
    if level.grid.size > _MOST_CELLS:
        raise MazeError(f"a lesson has at most {_MOST_CELLS} cells, so that a try is quick")
    if level.number("gamma") == 1 and (Piece.FEEDER in offer or level.has_free_moves):
        raise MazeError("with a feeder or free moves, a lesson needs a gamma below 1")
    if TRAP.name in level.numbers or not (level.has(Tile.TRAP) or level.has(Tile.CAT)):
        return level
    return level.with_numbers(trap=solve(level, may_stay=True).rules.reward_for(TRAP))


def _offer(text: str) -> dict[Piece, int]:
    """`2 crumbs, shock`"""
    offer: dict[Piece, int] = {}
    for entry in _entries(text):
        if not (found := re.fullmatch(r"(\d{0,9})\s*([a-z]+)", entry)):
            raise MazeError(f"write the pieces as `2 crumbs, 1 shock`, not '{entry[:20]}'")
        piece = piece_named(found[2])
        offer[piece] = offer.get(piece, 0) + int(found[1] or 1)
        require_count(f"the number of {piece}s", offer[piece], 1, MOST_CRUMBS)
    return offer


def _rewards(reading: Reading) -> dict[Piece, float]:
    rewards = {Piece.CRUMB: reading.level.number(Piece.CRUMB), **_USUAL_REWARDS}
    for piece in _USUAL_REWARDS.keys() & reading.marked.header.words.keys():
        rewards[Piece(piece)] = parse_number(piece, reading.marked.header.words[piece])
    require_between("feeder", rewards[Piece.FEEDER], 0, MAX_REWARD)
    if rewards[Piece.SHOCK] > 0:
        raise MazeError(f"a shock costs: write -{rewards[Piece.SHOCK]:g}")
    require_between("shock", rewards[Piece.SHOCK], -MAX_REWARD, 0)
    return rewards


def _pupil(reading: Reading, kind: str) -> Pupil:
    """`sarsa, epsilon 0.2, episodes 300`"""
    learner, numbers = DEFAULT_LEARNER, {}
    for entry in _entries(reading.marked.header.words.get(f"{kind}rat", "")):
        name, *value = re.split(r"[\s=:]+", entry, maxsplit=1)
        key, known = name.replace("-", "_"), {*LEARNER_OPTIONS, MAX_STEPS.name, "episodes"}
        if name in LEARNERS and not value:
            learner = name
        elif key in known and value:
            number = parse_number(name, value[0])
            numbers[key] = int(number) if number.is_integer() else number
        else:
            raise MazeError(
                f"a rat is a learner's name and settings such as `epsilon 0.2`, not '{entry[:20]}'"
            )
    if (episodes := numbers.pop("episodes", None)) is not None:
        require_count("episodes", episodes, 1, _MOST_EPISODES)
    numbers.setdefault(MAX_STEPS.name, 3 * reading.level.grid.size)
    goal = _goal(
        reading, reading.marked.header.words.get(f"{kind}goal", reading.marked.header.words["goal"])
    )
    return Pupil(Settings(learner, **numbers), None if episodes is None else int(episodes), goal)


def _goal(reading: Reading, text: str) -> LessonGoal:
    """`end b, visit p, avoid o`, where each letter is a mark of the grid."""
    parts: dict[str, frozenset[Cell]] = {}
    for entry in _entries(text):
        kind, _, mark = entry.partition(" ")
        if kind not in _GOALS or len(mark.split()) > 1:
            raise MazeError(f"unknown goal '{entry[:20]}': write it as `end b, visit p, avoid o`")
        cells = frozenset(
            (row, col)
            for row, (_, marks) in enumerate(reading.marked.rows)
            for col, each in enumerate(marks)
            if each == mark.strip().upper()
        )
        if not cells:
            raise MazeError(f"the goal '{entry[:20]}' needs a mark that is in the grid")
        if any((reading.level.grid[cell] == Tile.EXIT) != (kind == "end") for cell in cells):
            raise MazeError(f"the goal '{entry[:20]}': `end` takes an exit, and the others do not")
        parts[kind] = parts.get(kind, cells) | cells
    if len(parts.get("visit", ())) > _MOST_VISITS:
        raise MazeError(f"a goal has at most {_MOST_VISITS} cells to visit")
    return LessonGoal(**parts)


def _entries(text: str) -> list[str]:
    """A comma between digits is a decimal one."""
    entries = re.split(r";|,(?<!\d,(?=\d))", text.lower().replace('"', ""))
    return [entry.strip() for entry in entries if entry.strip()]
