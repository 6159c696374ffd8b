import json
from contextlib import suppress
from pathlib import Path

import pytest

from mazegame.errors import MazeError
from mazegame.games.school.desk import Desk, lesson_stars
from mazegame.games.school.lesson_file import SYLLABUS, find_lesson
from mazegame.games.school.pieces import Piece, parse_placing
from mazegame.games.school.survey import OTHER_SEEDS, passes, placings, survey
from mazegame.games.school.trial import Trial
from mazegame.games.school.words import why
from tests.helpers import EFFORT, scores

# What a person tries first, and what they are then told.
FIRST_TRIES = {
    "an-errand": ("crumb=1,2", "eats a crumb, and misses the mark all the same"),
    "thanks-for-the-crumb": ("crumb=3,0", "leaves your bait, and takes the wrong cheese"),
    "not-today": ("shock=3,0", "puts up with a shock, and takes the wrong cheese"),
    "all-you-can-eat": ("feeder=2,3", "circles the feeder for ever: its route is worth 8.53 to it"),
    "out-of-sight": ("crumb=3,8 crumb=2,8 crumb=2,7", "leaves your bait"),
    "tough-love": ("shock=1,2", "jumps in the trap: its route is worth -6 to it"),
    "roadworks": ("wall=3,0", "takes the wrong cheese"),
    "first-things-first": ("crumb=1,8 crumb=2,8", "leaves your bait"),
    "something-to-lose": ("crumb=0,4", "eats a crumb, and walks over a ✗ all the same"),
    "push-and-pull": ("crumb=1,8 shock=3,0", "takes the wrong cheese"),
    "parting-ways": ("shock=3,1", "Rat 1 misses the mark"),
    "twenty-tries": ("crumb=4,5", "still exploring when its 20 episodes run out"),
    "cat-sitter": ("wall=4,5", "the cat bars the route you want"),
    "graduation": ("crumb=4,3 shock=3,0", "eats a crumb"),
}
LESSON = (
    "legend: b=exit\npieces: 1 crumb, 2 walls\ngoal: end b\nanswer: crumb=0,3\n\nG.S..b\n......"
)


@pytest.mark.parametrize("name", SYLLABUS)
def test_nothing_fails_and_the_answer_passes_with_other_seeds_too(name):
    lesson = find_lesson(name)
    assert not Trial(lesson, {}).run().passed
    assert Trial(lesson, lesson.answer).run().passed
    assert passes(lesson, lesson.answer, OTHER_SEEDS[: 3 * EFFORT])


@pytest.mark.parametrize("name", SYLLABUS)
def test_no_single_piece_beats_an_answer_of_more(name):
    """The benchmarks survey every placing."""
    lesson = find_lesson(name)
    for placing in placings(lesson):
        if len(placing) >= min(len(lesson.answer), 2):
            break
        with suppress(MazeError):  # a wall that cuts off an exit
            assert not passes(lesson, placing)


@pytest.mark.parametrize("name", SYLLABUS[2:])
def test_the_obvious_try_fails_and_says_why(name):
    placed, told = FIRST_TRIES[name]
    trial = Trial(find_lesson(name), parse_placing([placed])).run()
    assert not trial.passed
    assert told in why(trial)


def test_a_survey_by_hand():
    """With the crumb next to the start, eating it and turning back is as good as going on."""
    Path("l.txt").write_text("legend: b=exit\npieces: crumb\ngoal: end b\nG.S...b")
    found = survey(find_lesson("l.txt"))
    assert (found.placings, found.fewest) == (5, 1)
    assert [list(placing) for placing in found.passing] == [[(0, 4)], [(0, 5)]]


def test_a_tie_passes_nothing(mazegame):
    Path("l.txt").write_text("legend: b=exit\npieces: crumb\ngoal: end b\nb.S.G")
    done = mazegame("school", "l.txt", "--json")
    assert (done.status, json.loads(done.out)["passed"]) == (1, False)


def test_never_leaving_is_a_result():
    """The rat circles if it is fed: 3 every other step is worth 3 / (1 - 0.8²)."""
    Path("l.txt").write_text("pieces: feeder\nfeeder: 3\ngoal: end g\ngamma: .8\nstep: 0\nS....G")
    trial = Trial(find_lesson("l.txt"), {(0, 1): Piece.FEEDER}).run()
    assert (
        why(trial) == "It circles the feeder for ever: its route is worth 8.33 to it,"
        " and the one you want 7.1."
    )


def test_the_list_and_a_try_with_no_screen(mazegame):
    first = json.loads(mazegame("school", "--list", "--json").out)[0]
    assert (first["name"], first["pieces"], first["answer"]) == (
        "a-crumb",
        {"crumb": 1},
        [["crumb", 1, 5]],
    )
    assert [1, 5] in first["cells"]
    done = mazegame("school", "a-crumb", "--place", "crumb=1,5", "--json")
    assert (done.status, json.loads(done.out)) == (0, {"passed": True, "why": "All 5 rats did it."})


@pytest.mark.parametrize(
    ("change", "placed", "cause"),
    [
        (("G.S", "G#S"), "crumb=0,1", "0,1 is a wall"),
        (None, "crumb=0,2", "0,2 is the start"),
        (None, "crumb=2,0", "off the grid"),
        (None, "crumb=-1,0", "off the grid"),
        (None, "shock=0,1", "no shock is on offer"),
        (None, "cake=0,1", "unknown piece 'cake'"),
        (None, "crumb", "write a piece as"),
        (None, "crumb=0,1 crumb=1,1", "too many: this lesson has 1 crumb"),
        (None, "crumb=0,1 wall=0,1", "two pieces on 0,1"),
        (None, "wall=0,1 wall=1,0", "may not cut off an exit"),
        (("end b", "fly b"), "", "unknown goal 'fly b'"),
        (("end b", "end z"), "", "needs a mark that is in the grid"),
        (("end b", "visit b"), "", "`end` takes an exit"),
        (("goal: end b", ""), "", "needs a `goal:` line"),
        (("2 walls", "1 feeder"), "", "a gamma below 1"),
        (("goal:", "rat: mine.py:Mine\ngoal:"), "", "a rat is a learner's name"),
        (("goal:", "rat: epsilon 7\ngoal:"), "", "epsilon must be between"),
        (("crumb=0,3", "crumb=9,9"), "", "off the grid"),
    ],
)
def test_bad_input(mazegame, change, placed, cause):
    Path("l.txt").write_text(LESSON.replace(*change or ("", "")))
    done = mazegame("school", "l.txt", *(f"--place={each}" for each in placed.split()), "--json")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_stars_are_for_few_pieces_and_a_hint_costs_one():
    Path("l.txt").write_text(LESSON)
    desk, won = Desk(find_lesson("l.txt"), scores()), []
    for piece, cell in (Piece.CRUMB, (0, 4)), (Piece.WALL, (1, 1)), (Piece.WALL, (1, 2)):
        desk.in_hand = piece
        desk.toggle(cell)
        won.append(desk.stars_for(Trial(desk.lesson, desk.placing)))
    desk.undo()
    desk.undo()
    desk.ask()
    desk.record(Trial(desk.lesson, desk.placing).run())
    assert (won, lesson_stars(scores(), desk.lesson)) == ([3, 2, 1], 2)
