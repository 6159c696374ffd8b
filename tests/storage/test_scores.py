import json
import math

import pytest

from mazegame.games.racing.heats import HEATS_WON
from mazegame.games.racing.modes import BEATEN
from mazegame.games.stars import BEST_RUN, Run
from mazegame.storage import places
from mazegame.storage.scores import Record, Scores
from tests.helpers import level

ONE, OTHER = level("S.G").fingerprint, level("SG").fingerprint
GOOD, POOR = Run("33", 1, 2, 3), Run("0033", 1, 4, 1)


def records(subject):
    return tuple(Scores(pytest.fail).get(each, subject) for each in (BEST_RUN, HEATS_WON, BEATEN))


def write_scores(text):
    places.data().mkdir(parents=True)
    places.scores().write_text(text)


def test_two_games_keep_each_others_results():
    first, second = Scores(pytest.fail), Scores(pytest.fail)
    first.add(BEST_RUN, ONE, GOOD)
    first.add(BEATEN, ONE, ["easy"])
    second.add(BEST_RUN, ONE, POOR)
    second.add(HEATS_WON, ONE, 3)
    second.add(HEATS_WON, OTHER, 1)
    assert (records(ONE), records(OTHER)) == ((GOOD, 3, ["easy"]), (None, 1, []))


def test_a_record_that_this_game_does_not_know_is_kept():
    Scores(pytest.fail).add(Record("darts", 0, int, max), "pub", 180)
    Scores(pytest.fail).add(BEST_RUN, ONE, GOOD)
    assert json.loads(places.scores().read_text())["levels"]["pub"] == {"darts": 180}


def test_a_file_of_format_1_opens_whole():
    write_scores(
        '{"format_version": 1, "levels": {"859443adf850594e": {"heats": 2, "beaten": ["easy"],'
        ' "best": {"actions": "33", "seed": 1, "effort": 2.0, "stars": 3}}}}'
    )
    assert records(ONE) == (GOOD, 2, ["easy"])


def with_run(**figures):
    best = {"actions": "33", "seed": 1, "effort": 2, "stars": 3} | figures
    return json.dumps(
        {"format_version": 1, "levels": {ONE: {"best": best, "heats": 0, "beaten": []}}}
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
    Scores(told.append).add(BEST_RUN, ONE, GOOD)
    assert "set aside" in told[0]
    assert (places.data() / "scores-damaged.json").read_text() == text
    assert records(ONE)[0] == GOOD


def test_a_newer_file_is_left_alone():
    write_scores('{"format_version": 99}')
    told = []
    Scores(told.append).add(BEST_RUN, ONE, GOOD)
    assert (places.scores().read_text(), "newer" in told[0]) == ('{"format_version": 99}', True)


def test_play_goes_on_where_nothing_can_be_written(home):
    (home / "data").write_text("a file where the folder should be")
    told = []
    scores = Scores(told.append)
    scores.add(BEST_RUN, ONE, GOOD)
    assert (scores.get(BEST_RUN, ONE).stars, "not being saved" in told[0]) == (3, True)
