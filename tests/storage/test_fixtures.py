"""What users have stored. Never make these files again: later releases must open them."""

import shutil
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from mazegame import load_agent, load_level, train
from mazegame.games import daily
from mazegame.games.racing.descent import DEPTH, LEFT_AT
from mazegame.games.racing.heats import HEATS_WON
from mazegame.games.racing.modes import BEATEN
from mazegame.games.school.desk import lesson_stars
from mazegame.games.school.lesson_file import read_lesson
from mazegame.games.school.trial import Trial
from mazegame.games.stars import BEST_RUN, Run
from mazegame.scouting.scout import ROUND
from mazegame.storage import places
from mazegame.storage.scouts import load_scout
from tests.helpers import scores

FIXTURES = Path(__file__).parent / "fixtures"
FINGERPRINT = "4b8a18360abe79bb"
AGENTS = sorted(FIXTURES.glob("*-format-2.npz"))


def test_a_level_with_a_legend_and_wind():
    assert load_level(FIXTURES / "level-with-a-legend.txt").fingerprint == FINGERPRINT


@pytest.mark.parametrize("path", AGENTS, ids=lambda path: path.stem)
def test_an_agent_of_format_2(path):
    agent, stored = load_agent(path), np.load(path)
    assert (agent.level.fingerprint, agent.steps, agent.seed) == (FINGERPRINT, 300, 1)
    assert path.name.startswith(agent.settings.learner.name)
    assert agent.q == pytest.approx(stored["q"], abs=1e-4)  # a network's sums vary by machine
    assert (agent.trainer.visits == stored["visits"]).all()
    assert train(agent, steps=500).level.number("slip") == 0.2  # by its planned switch


def test_a_scout_of_format_1():
    path = FIXTURES / "scout-format-1.npz"
    scout = load_scout(path)
    assert (scout.seed, scout.mazes, scout.steps) == (1, 2, 4096)
    assert (scout.network.parameters == np.load(path)["weights"]).all()
    scout.train_a_round()
    assert scout.steps == 4096 + ROUND


def test_a_lesson():
    lesson = read_lesson(FIXTURES / "lesson.txt")
    assert [Trial(lesson, placing).run().passed for placing in ({}, lesson.answer)] == [False, True]


def test_scores_of_format_2():
    places.data().mkdir(parents=True)
    shutil.copy(FIXTURES / "scores-format-2.json", places.scores())
    kept = scores()
    assert kept.get(BEST_RUN, FINGERPRINT) == Run("333333", 1, 6, 3)
    assert (kept.get(BEATEN, FINGERPRINT), kept.get(HEATS_WON, "hard")) == (["moves:easy"], 4)
    assert (kept.get(DEPTH, "descent"), kept.get(LEFT_AT, "descent")) == (5, [3, 2])
    assert daily.result_of(kept, date(2027, 1, 4)) == daily.DailyResult(2, 14, False)
    assert lesson_stars(kept, read_lesson(FIXTURES / "lesson.txt")) == 2
