"""The play screen's state, with no screen."""

import pytest

from mazegame import solve
from mazegame.errors import LearnerError
from mazegame.games.solo import Control, Solo
from mazegame.games.stars import stars_won
from tests.helpers import actions, level, scores


@pytest.fixture
def solo():
    return Solo(solve(level("S..G/....")), None, scores())


def press(solo, letters):
    for action in actions(letters):
        solo.press(action)


def test_the_arrows_steer_teach_or_point(solo):
    press(solo, "r")
    solo.toggle_teaching()
    press(solo, "d")
    solo.toggle_pointer()
    press(solo, "lll")
    assert (solo.control, solo.pointer, solo.walk.cell) == (Control.POINT, (1, 0), (1, 1))
    assert solo.agent.steps == 1


def test_an_arrow_takes_the_rat_back_and_a_run_with_help_earns_nothing(solo):
    list(solo.hand_over())
    solo.agent_moves(1)
    press(solo, "urrr")
    assert (solo.control, solo.walk.escaped) == (Control.STEER, True)
    assert stars_won(solo.scores, solo.solution.level) == 0
    solo.restart()
    press(solo, "rrr")
    assert stars_won(solo.scores, solo.solution.level) == 3


def test_a_failed_learner_rests_until_it_is_replaced(solo):
    solo.fail(LearnerError("broken"))
    for attempt in solo.start_training, solo.take_one_step, solo.hand_over, solo.toggle_teaching:
        with pytest.raises(LearnerError):
            attempt()
    solo.start_afresh(solo.agent.settings)
    solo.take_one_step()
    assert solo.agent.steps == 1
