import pytest

from mazegame import MazeError, load_level, solve
from mazegame.storage.formats.writer import level_text
from tests.helpers import actions, level


def test_the_windy_gridworld_has_its_known_route():
    solution = solve("windy-gridworld")
    assert (solution.par, solution.optimal_value) == (15, -15)
    assert list(solution.route.actions) == actions("rrrrrrrrrddddll")


def test_the_column_that_is_left_lifts_the_rat():
    assert solve(level("..G/.../S..", wind=(1, 1, 0))).par == 2
    assert solve(level("..G/.../S..")).par == 4


def test_wind_is_written_and_read_back_and_tells_levels_apart(home):
    windy = level("..G/.../S..", wind=(1, 1, 0))
    (home / "windy.txt").write_text(level_text(windy))
    assert load_level(home / "windy.txt").fingerprint == windy.fingerprint
    assert windy.fingerprint != level("..G/.../S..").fingerprint


def test_a_wind_of_the_wrong_length_is_refused():
    with pytest.raises(MazeError, match="wind has 2 numbers, but needs one for each of the 3"):
        level("S.G", wind=(0, 1))


def test_an_exit_that_the_wind_bars_is_out_of_reach():
    with pytest.raises(MazeError, match="no route"):
        solve(level("S../.../..G", wind=(2, 2, 2)))
