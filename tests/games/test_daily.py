from datetime import date, timedelta

import pytest

from mazegame import solve
from mazegame.games.daily import Daily, puzzle_of, streak
from mazegame.storage.formats.reader import read_text
from tests.helpers import scores

MONDAY = date(2027, 1, 4)


@pytest.mark.parametrize(
    ("day", "fingerprint"),
    [
        ("2027-01-04", "f754f963ba0f7b59"),
        ("2027-01-05", "1ec63cd52b257952"),
        ("2027-01-06", "83bf77434de4aa29"),
        ("2027-01-07", "8bad1f7fc2e93ee8"),
        ("2027-01-08", "81de70654c85bda7"),
        ("2027-01-09", "2f053fa882ae4a2b"),
        ("2027-01-10", "2254f55a38f509d1"),
        ("2032-02-29", "cbed3958f77845fa"),
    ],
)
def test_a_day_has_its_puzzle_for_ever(mazegame, day, fingerprint):
    """Never change these: people compare their results."""
    assert read_text(mazegame("daily", "--date", day, "--print").out).fingerprint == fingerprint


def test_the_week_grows_harder():
    pars = [solve(puzzle_of(MONDAY + timedelta(days))).par for days in (0, 3, 6)]
    assert pars[0] <= 16 < pars[1] < 47 <= pars[2]


@pytest.mark.parametrize("day", ["2027-02-30", "tomorrow", "5/1/2027", ""])
def test_a_bad_date(mazegame, day):
    done = mazegame("daily", "--date", day, "--print")
    assert (done.status, "YYYY-MM-DD" in done.err) == (2, True)


def opened(day):
    return Daily(solve(puzzle_of(day)), day, scores())


def win(daily):
    daily.restart()
    for action in daily.solution.route.actions:
        daily.press(action)


def test_tries_outlast_the_game_and_the_first_way_out_stands():
    daily = opened(MONDAY)
    daily.press(daily.solution.route.actions[0])
    daily.restart()
    daily = opened(MONDAY)
    assert daily.line_to_paste is None
    win(daily)
    line, par = daily.line_to_paste, daily.solution.par
    assert line.startswith(f"mazegame 2027-01-04: {par} moves, par {par}, 2 tries. Q-learning: ")
    list(daily.ask())
    win(daily)
    assert opened(MONDAY).line_to_paste == line


def test_help_is_owned_up_to():
    daily = opened(MONDAY)
    list(daily.ask())
    win(daily)
    assert "1 try, helped." in daily.line_to_paste


def test_a_streak_lasts_until_a_day_is_missed():
    for days in 0, 1:
        win(opened(MONDAY + timedelta(days)))
    assert [streak(scores(), MONDAY + timedelta(days)) for days in range(4)] == [1, 2, 2, 0]
