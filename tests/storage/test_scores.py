import json
import math

import pytest

from mazegame.engine.stars import Run, Score
from mazegame.storage import places
from mazegame.storage.scores import Scores
from tests.helpers import level

ONE, OTHER = level("S.G"), level("SG")
GOOD, POOR = Run("33", 1, 2, 3), Run("0033", 1, 4, 1)


def write_scores(text):
    places.data().mkdir(parents=True)
    places.scores().write_text(text)


def test_two_games_keep_each_others_results():
    first, second = Scores(pytest.fail), Scores(pytest.fail)
    first.add(ONE, Score(GOOD, beaten=["easy"]))
    second.add(ONE, Score(POOR, heats=3))
    second.add(OTHER, Score(heats=1))
    later = Scores(pytest.fail)
    assert (later[ONE], later[OTHER].heats) == (Score(GOOD, 3, ["easy"]), 1)


def test_a_file_of_format_1_opens_whole():
    write_scores(
        '{"format_version": 1, "levels": {"859443adf850594e": {"heats": 2, "beaten": ["easy"],'
        ' "best": {"actions": "33", "seed": 1, "effort": 2.0, "stars": 3}}}}'
    )
    assert Scores(pytest.fail)[ONE] == Score(GOOD, 2, ["easy"])


def with_run(**figures):
    best = {"actions": "33", "seed": 1, "effort": 2, "stars": 3} | figures
    return json.dumps(
        {"format_version": 1, "levels": {"a": {"best": best, "heats": 0, "beaten": []}}}
    )


@pytest.mark.parametrize(
    "text",
    [
        "{oops",
        "[]",
        '{"format_version": 1, "levels": {"a": 1}}',
        with_run(seed=math.inf),
        with_run(effort=math.nan),
    ],
)
def test_a_damaged_file_is_set_aside(text):
    write_scores(text)
    told = []
    Scores(told.append).add(ONE, Score(GOOD))
    assert "set aside" in told[0]
    assert (places.data() / "scores-damaged.json").read_text() == text
    assert Scores(pytest.fail)[ONE].best == GOOD


def test_a_newer_file_is_left_alone():
    write_scores('{"format_version": 2}')
    told = []
    Scores(told.append).add(ONE, Score(GOOD))
    assert (places.scores().read_text(), "newer" in told[0]) == ('{"format_version": 2}', True)


def test_play_goes_on_where_nothing_can_be_written(home):
    (home / "data").write_text("a file where the folder should be")
    told = []
    scores = Scores(told.append)
    scores.add(ONE, Score(GOOD))
    assert (scores[ONE].stars, "not being saved" in told[0]) == (3, True)
