import click

from mazegame.cli import options, progress
from mazegame.cli.output import say, say_json, table
from mazegame.errors import MazeError
from mazegame.games.school.lesson import Lesson
from mazegame.games.school.lesson_file import built_in_lessons, find_lesson
from mazegame.games.school.pieces import Placing, parse_placing, placing_text
from mazegame.games.school.survey import survey
from mazegame.games.school.trial import Trial
from mazegame.games.school.words import why
from mazegame.text import count, printable
lazy from mazegame.cli.screens import open_game
lazy from mazegame.tui.school.screen import go_to_school


@click.command("school", short_help="Teach a rat that you cannot steer, by rewards alone.")
@click.argument("name", metavar="[LESSON]", required=False)
@click.option("--list", "listing", is_flag=True, help="List the lessons.")
@click.option("--place", multiple=True, metavar="crumb=R,C", help="Try this with no screen.")
@click.option("--survey", "surveying", is_flag=True, help="Try every placing, to check a lesson.")
@options.as_json
@options.ascii_only
def command(
    name: str | None,
    listing: bool,
    place: tuple[str, ...],
    surveying: bool,
    as_json: bool,
    ascii_only: bool,
) -> int:
    """Puzzles in which you cannot steer: place a few pieces, and see what the rat learns.

    LESSON is a built-in name or a file. A try with no screen has status 0 if it passes, else 1.
    """
    lesson = None if name is None else find_lesson(name)
    if listing + surveying + bool(place) > 1:
        raise MazeError("give only one of --list, --place and --survey")
    if listing:
        return _list([lesson] if lesson else built_in_lessons(), as_json)
    if not (place or surveying or as_json):
        return open_game(lambda game: go_to_school(game, lesson), ascii_only)
    if lesson is None:
        raise MazeError("name a lesson: `mazegame school --list` lists them")
    return _survey(lesson, as_json) if surveying else _try(lesson, parse_placing(place), as_json)


def _as_lists(placing: Placing | None) -> list[list[object]] | None:
    return None if placing is None else [[piece, *cell] for cell, piece in placing.items()]


def _list(lessons: list[Lesson], as_json: bool) -> int:
    if as_json:
        say_json(
            [
                {
                    "name": lesson.name,
                    "title": lesson.level.title,
                    "pieces": lesson.offer,
                    "cells": lesson.cells,
                    "answer": _as_lists(lesson.answer),
                }
                for lesson in lessons
            ]
        )
        return 0
    rows = [
        [
            printable(each.name),
            each.level.title,
            ", ".join(count(n, p) for p, n in each.offer.items()),
        ]
        for each in lessons
    ]
    say(table([["name", "title", "pieces"], *rows], left=3))
    return 0


def _try(lesson: Lesson, placing: Placing, as_json: bool) -> int:
    trial = Trial(lesson, placing).run()
    if as_json:
        say_json({"passed": trial.passed, "why": why(trial)})
    else:
        say(f"Passed. {why(trial)} {lesson.idea}" if trial.passed else f"Failed. {why(trial)}")
    return int(not trial.passed)


def _survey(lesson: Lesson, as_json: bool) -> int:
    done = 0.0
    with progress.showing(lambda _: f"{progress.bar(done)} of the placings") as tick:

        def watch(share: float) -> None:
            nonlocal done
            done = share
            tick()

        found = survey(lesson, watch)
    passing, share = len(found.passing), len(found.passing) / found.placings
    given = lesson.answer
    is_stale = given is not None and (given not in found.passing or len(given) != found.fewest)
    if as_json:
        facts = {"placings": found.placings, "passing": passing, "share": share}
        say_json(facts | {"fewest": found.fewest, "answer": _as_lists(found.answer)})
        return int(not found.answer or is_stale)
    say(f"{passing:,} of {count(found.placings, 'placing')} pass: {share:.1%}.")
    if found.fewest == 0:
        say("It passes with no piece at all.")
    elif found.answer is not None:
        say(f"The fewest is {count(len(found.answer), 'piece')}.")
        say(f"answer: {placing_text(found.answer)}")
    elif found.passing:
        say(f"Those with the fewest pieces, {found.fewest}, rest on luck: other seeds fail them.")
    if is_stale:
        say("The file's own answer is not one of those: replace it.")
    return int(not found.answer or is_stale)
