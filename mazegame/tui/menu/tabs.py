"""What the menu leads to: each tab, the person's progress there, and its rows."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.games import daily
from mazegame.games.campaign import Tally, tally
from mazegame.games.lab import EXPERIMENTS
from mazegame.games.racing.heats import HEATS_WON, Heats
from mazegame.games.racing.mode import Mode
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.rivals import PERSONAS
from mazegame.games.school.desk import lesson_stars
from mazegame.games.school.lesson import Lesson
from mazegame.games.school.lesson_file import built_in_lessons
from mazegame.games.stars import stars_won
from mazegame.learners.registry import LEARNERS
from mazegame.scouting.mazes import unseen_level
from mazegame.solving.solver import Solution, solve
from mazegame.storage import catalog
from mazegame.storage.chapters import CHAPTERS
from mazegame.storage.document import Document
from mazegame.text import count, printable
from mazegame.tui.explain import stars
from mazegame.tui.menu.new_maze import ask_for_new_maze
from mazegame.tui.play.daily import play_daily
from mazegame.tui.play.screen import play
from mazegame.tui.racing.choosing import choose_race, start_race
from mazegame.tui.school.screen import go_to_school
from mazegame.tui.screens.editor import edit
from mazegame.tui.screens.scout import watch_scout
from mazegame.tui.shell import Shell

_DAYS_LISTED = 14
_LABEL = 19


class Heading(NamedTuple):
    label: str


class Row(NamedTuple):
    label: str
    open: Callable[[Solution], object]  # given what `load` has loaded
    load: Callable[[], Solution]  # for the preview too
    about: str = ""  # in place of the level's own title and caption
    path: Path | None = None  # of a level that can be edited
    is_current: bool = False


class Tab(NamedTuple):
    title: str
    progress: str
    rows: list[Row | Heading]


def tabs(game: Shell) -> list[Tab]:
    return [make(game) for make in (_campaign, _daily, _races, _school, _yours, _lab)]


def _loader(name: str) -> Callable[[], Solution]:
    return partial(catalog.load_solved, name)


def _campaign(game: Shell) -> Tab:
    paths = {entry.name: entry.path for entry in catalog.built_in()}

    def rows() -> Iterator[Row | Heading]:
        for chapter in CHAPTERS:
            yield Heading(f"{chapter.title:<{_LABEL - 1}}{tally(game.scores, chapter)}")
            for name in chapter.names:
                level = catalog.campaign()[name]
                label = f"{stars(stars_won(game.scores, level))} {level.title}"
                is_current = level == game.level
                yield Row(label, partial(play, game), _loader(name), "", paths[name], is_current)

    return Tab("Campaign", str(tally(game.scores, *CHAPTERS)), list(rows()))


def _daily(game: Shell) -> Tab:
    def row(day: date) -> Row:
        result = daily.result_of(game.scores, day)
        name = "Today" if day == date.today() else f"{day:%a %d %b}"
        label = f"{name:<{_LABEL - 6}}{count(result.moves, 'move') if result.moves else ''}"
        return Row(label, partial(play_daily, game, day), lambda: solve(daily.puzzle_of(day)))

    days = (date.today() - timedelta(back) for back in range(_DAYS_LISTED))
    return Tab("Daily", f"streak {daily.streak(game.scores, date.today())}", [*map(row, days)])


def _races(game: Shell) -> Tab:
    """They are run on the level that was last played; but heats bring their own."""

    def open_race(kind: type[Mode], is_on_level: bool, solution: Solution) -> None:
        begin = choose_race if kind.takes_rival else start_race
        begin(game, solution if is_on_level else None, kind)

    rows: list[Row | Heading] = []
    for kind in MODES.values():
        level = game.level if kind.takes_level and kind is not Heats else None
        load = partial(solve, level) if level else partial(_sample, kind)
        rows.append(Row(kind.title, partial(open_race, kind, level is not None), load, kind.rules))
    best = max(game.scores.get(HEATS_WON, rival) for rival in PERSONAS)
    return Tab("Races", count(best, "heat"), rows)


def _sample(kind: type[Mode]) -> Solution:
    return catalog.load_solved("so-near") if kind is Heats else solve(kind.usual_level(0))


def _school(game: Shell) -> Tab:
    def row(lesson: Lesson, is_current: bool) -> Row:
        label = f"{stars(lesson_stars(game.scores, lesson))} {lesson.level.title}"
        load = partial(lesson.world_with, {})
        return Row(
            label, lambda _: go_to_school(game, lesson), load, lesson.level.about, None, is_current
        )

    lessons = built_in_lessons()
    won = [lesson_stars(game.scores, lesson) for lesson in lessons]
    rows: list[Row | Heading] = [
        row(each, each.name == game.lesson_name if game.lesson_name else not got)
        for each, got in zip(lessons, won, strict=True)
    ]
    return Tab("School", str(Tally(sum(won), len(won), won.count(0))), rows)


def _yours(game: Shell) -> Tab:
    entries = [entry for entry in catalog.entries() if not entry.built_in]
    rows: list[Row | Heading] = [
        Row(
            "+ Have a maze made",
            lambda _: ask_for_new_maze(game),
            _loader("the-warren"),
            "Corridors, loops, rooms, caves or a cat puzzle, of any size.",
        ),
        Row(
            "+ Draw a level",
            lambda _: edit(game, Document.named(None)),
            lambda: solve(Document.named(None).level),
            "With the keyboard or the mouse. Par follows as you draw.",
        ),
    ]
    rows += [
        Row(printable(name), partial(play, game), partial(catalog.load_solved, path), "", path)
        for name, path in ((entry.name, entry.path) for entry in entries)
    ]
    return Tab("Yours", count(len(entries), "level"), rows)


def _lab(game: Shell) -> Tab:
    done = [experiment.is_done for experiment in EXPERIMENTS]
    rows: list[Row | Heading] = [
        Row(
            f"{each.title:<{_LABEL}}{'solved' if is_done else ''}",
            partial(play, game, first=LEARNERS[each.learner], caption=each.about),
            _loader(each.level),
            each.about,
        )
        for each, is_done in zip(EXPERIMENTS, done, strict=True)
    ]
    about = "A neural network learns to explore mazes that it has never met. Press t."
    fresh = unseen_level(0)
    rows.append(Row("The scout", lambda _: watch_scout(game, fresh), partial(solve, fresh), about))
    return Tab("Lab", f"{sum(done)} of {len(done)}", rows)
