import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from mazegame import solve, train
from mazegame.games.racing.mode import RaceRequest
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.race import Verdict
from mazegame.scouting.fog import PLANES, WINDOW, Fog
from mazegame.scouting.mazes import maze_of
from mazegame.scouting.scout import ROUND, USUAL_MAZES, Scout
from mazegame.storage import places
from mazegame.storage.scouts import load_scout, save_scout
from tests.helpers import level, ready, scores
from tests.tui.driving import game
from tools.terminal import MAZEGAME


def trained(rounds, mazes=USUAL_MAZES):
    scout = Scout(1, mazes)
    for _ in range(rounds):
        scout.train_a_round()
    return scout


def test_it_senses_only_what_it_has_been_near_and_its_own_trail():
    fog = Fog([maze_of(level("S.#.G..."))])
    fog.step(np.array([3]))
    row = fog.senses().reshape(WINDOW, WINDOW, len(PLANES))[3]
    planes = dict(zip(PLANES, row.T.round(2).astype(float).round(2).tolist(), strict=True))
    assert planes["wall"] == [1, 1, 0, 0, 1, 0, 0]
    assert (planes["unseen"], planes["exit"]) == ([0] * 6 + [1], [0] * 7)
    assert planes["recency"] == [0, 0, 0.95, 1, 0, 0, 0]


def test_it_gets_out_of_unseen_mazes_unless_it_has_met_only_one():
    many, one = trained(100).examine(), trained(60, mazes=1).examine()
    assert (many.unseen.share_out >= 0.95, many.unseen.median_moves < 90) == (True, True)
    assert (one.trained.share_out, one.unseen.median_moves > 200) == (1, True)


def test_a_signal_saves_it_and_resuming_equals_the_unbroken_run(mazegame):
    words = ["scout", "train", "--seed", "1", "--steps", "999999999", "--save", "s.npz"]
    with subprocess.Popen([*MAZEGAME, *words], stdout=subprocess.PIPE, text=True) as process:
        assert "seed 1" in process.stdout.readline()
        process.terminate()
        assert "scout train --resume s.npz" in process.stdout.read()
    assert process.returncode == 128 + signal.SIGTERM
    rounds = load_scout("s.npz").steps // ROUND
    for more in 2, 4:
        done = mazegame("scout", "train", "--resume", "s.npz", "--steps", (rounds + more) * ROUND)
    assert done.status == 0
    assert (load_scout("s.npz").network.parameters == trained(rounds + 4).network.parameters).all()


def test_test_show_and_plot(mazegame):
    save_scout(Scout(1), Path("s.npz"))
    Path("l.txt").write_text("SG")
    runs = json.loads(mazegame("scout", "test", "s.npz", "l.txt", "rat-maze", "--json").out)["runs"]
    assert runs[0] == {"level": "l", "out": True, "moves": 1}
    assert runs[1]["moves"] <= 10 * (solve("rat-maze").level.grid != 1).sum()
    assert "unseen mazes" in mazegame("show", "s.npz").out
    assert mazegame("plot", "s.npz", "-o", "s.png").status == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("scout test a.npz", "this is an agent"),
        ("race --mode fog --agent a.npz", "this is an agent"),
        ("train --resume s.npz", "this is a scout"),
        ("play --agent s.npz", "this is a scout"),
        ("scout test cut.npz", "not a scout file, or it is damaged"),
        ("scout test s.npz cat-flap", "has never met: key, door, cat"),
        ("scout train --resume s.npz --mazes 3", "keeps its seed and mazes"),
        ("scout train --save s.npz", "already exists"),
    ],
)
def test_bad_input(mazegame, words, cause):
    train("treasure-hunt", save="a.npz")
    save_scout(Scout(1), Path("s.npz"))
    Path("cut.npz").write_bytes(Path("s.npz").read_bytes()[:99_999])
    done = mazegame(*words.split())
    assert (done.status, cause in done.err, done.err.count("\n")) == (2, True, 1)


@pytest.fixture
def brief_training(monkeypatch):
    monkeypatch.setattr("mazegame.games.racing.descent._FIRST_TRAINING", 2 * ROUND)
    monkeypatch.setattr("mazegame.games.racing.descent._BETWEEN_FLOORS", ROUND)


def test_a_descent_goes_deeper_until_three_floors_are_lost(brief_training):
    descent = MODES["fog"](RaceRequest(solve("rat-maze"), 5), scores())
    race = ready(descent)
    for action in race.solution.route.actions:
        race.move(action)
    assert (race.verdict, race.them.moves) == (Verdict.WIN, race.you.moves)
    descent.record()
    assert ready(descent).solution.level.grid.size > race.solution.level.grid.size
    assert [(ready(descent), descent.floor, descent.lives)[1:] for _ in range(3)] == [
        (2, 2),
        (2, 1),
        (1, 3),
    ]
    assert descent.progress(scores(), None, None) == "best: 1 floor"
    assert load_scout(places.game_agents() / "scout.npz").steps == 6 * ROUND


async def test_on_screen_it_trains_walks_and_is_kept():
    async with game(level("S..#/.#.G")) as g:
        await g.press("right", "o")
        await g.sees("knows nothing yet", "Its four values", "wall")
        await g.press("t")
        await g.sees("Out in")
        await g.press("escape")
        await g.sees("Moves 1")
    assert load_scout(places.game_agents() / "scout.npz").steps > 0
    async with game("thin-ice") as g:
        await g.press("o")
        await g.sees("never met: trap, ice")
