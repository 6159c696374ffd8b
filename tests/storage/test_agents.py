import errno
import fcntl
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from mazegame import Agent, MazeError, load_agent, load_level, solve, train
from mazegame.learners.registry import LEARNERS
from mazegame.storage import places
from mazegame.storage.agent_store import AgentStore
from mazegame.storage.agents import save_agent
from mazegame.storage.checkpoints import SaveClock
from mazegame.storage.files import Claim
from mazegame.training.settings import Settings
from mazegame.world.tiles import Tile
from tests.helpers import state_of

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("learner", LEARNERS)
def test_resuming_in_mid_episode_is_as_if_never_stopped(learner, home):
    agent = Agent(solve("thin-ice"), Settings(learner), 1)
    agent.train(1234)
    assert agent.trainer.episode.moves
    save_agent(agent, home / "a.npz")
    resumed = load_agent(home / "a.npz")
    for each in agent, resumed:
        each.train(3000)
    assert state_of(resumed) == state_of(agent)


@pytest.mark.parametrize(
    "learner",
    ["q-learning", "sarsa", "expected-sarsa", "double-q", "dyna-q", "prioritized-sweeping"],
)
def test_a_file_of_format_1_opens_whole(learner):
    """Never regenerate these: they stand for the files that users have."""
    path = FIXTURES / f"{learner}-format-1.npz"
    agent = load_agent(path, load_level("four-by-three"))
    assert (agent.steps, agent.seed, agent.settings.learner.name) == (500, 1, learner)
    assert (agent.q == np.load(path, allow_pickle=False)["q"]).all()
    assert agent.level.fingerprint == "4ade92a51a6a7bd1"
    assert train(agent).solved


def test_q_has_a_second_block_for_the_key(home):
    train("lock-and-key", steps=10, save=home / "a.npz")
    assert np.load(home / "a.npz", allow_pickle=False)["q"].shape == (2 * 9 * 12, 4)


def test_bad_files_are_refused(home):
    train("rat-maze", steps=10, save="good.npz")
    data, stored = (home / "good.npz").read_bytes(), dict(np.load("good.npz"))
    (home / "cut.npz").write_bytes(data[: len(data) // 2])
    (home / "empty.npz").touch()
    np.savez("foreign.npz", q=np.zeros(3))
    np.save("array.npy", np.zeros(3))
    np.savez("shape.npz", **stored | {"q": np.zeros((2, 4))})
    np.savez("newer.npz", **stored | {"format_version": 99})
    for name in "cut.npz", "empty.npz", "foreign.npz", "array.npy", "shape.npz":
        with pytest.raises(MazeError, match="not an agent file"):
            load_agent(name)
    with pytest.raises(MazeError, match="newer version"):
        load_agent("newer.npz")
    with pytest.raises(MazeError, match="another level"):
        load_agent("good.npz", load_level("cliff-walk"))


def test_a_full_disk_leaves_the_last_good_file(home, monkeypatch):
    agent = train("rat-maze", steps=10, save="a.npz")
    agent.train(10)

    def fill_up(file, **_):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "savez", fill_up)
    with pytest.raises(MazeError, match="No space"):
        save_agent(agent, home / "a.npz")
    assert (load_agent("a.npz").steps, list(home.glob("*tmp"))) == (10, [])


def test_two_games_on_one_level_both_keep_their_agents(home):
    solution = solve("rat-maze")
    stores = [AgentStore(solution.level, pytest.fail) for _ in range(2)]
    for steps, store in enumerate(stores, 1):
        store.save(train("rat-maze", steps=steps))
    assert sorted(load_agent(path).steps for path in home.rglob("*.npz")) == [1, 2]
    edited = solve(solution.level.with_tile((9, 9), Tile.WALL))
    assert AgentStore(edited.level, pytest.fail).load(edited) is None


def with_entry(source, name, data):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile("bad.npz", "w") as new:
        for entry in old.namelist():
            new.writestr(entry, data if entry == name else old.read(entry))
    return "bad.npz"


def test_every_array_header_is_checked():
    train("thin-ice", learner="dyna-q", steps=500, save="a.npz")
    huge = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**7, 10**7)}
    np.lib.format.write_array_header_1_0(huge, header)
    with zipfile.ZipFile("a.npz") as file:
        entries = {name: file.read(name) for name in file.namelist()}
    for name, data in entries.items():
        for damaged in huge.getvalue(), data.replace(b"}", b"(", 1), data.replace(b"'d", b"\\d", 1):
            with pytest.raises(MazeError, match="not an agent file"):
                load_agent(with_entry("a.npz", name, damaged))


@pytest.mark.parametrize("value", [float("inf"), "x", None, -1, 10**30, [1]])
def test_a_damaged_figure_is_refused_or_harmless(mazegame, value):
    train("thin-ice", steps=500, seed=1, save="a.npz")
    stored = dict(np.load("a.npz"))
    for part in "episode", "checks", "history", "goal", "learnt":
        for key in json.loads(str(stored["about"]))[part]:
            about = json.loads(str(stored["about"]))
            about[part][key] = value
            np.savez("bad.npz", **stored | {"about": json.dumps(about)})
            assert mazegame("show", "bad.npz").status in (0, 2)
            assert mazegame("train", "--resume", "bad.npz", "--steps", 900).status in (0, 2)


def test_each_learner_has_a_kept_agent_and_a_solved_one_opens_first():
    solution = solve("treasure-hunt")
    store = AgentStore(solution.level, pytest.fail)
    store.save(train("treasure-hunt", seed=1))
    store.save(train("treasure-hunt", learner="sarsa", steps=3))
    store.release()
    assert store.load(solution).solved
    assert store.load(solution, "sarsa").steps == 3
    assert store.load(solution, "dyna-q") is None


def test_an_agent_from_elsewhere_never_hides_a_better_one():
    solution, told = solve("rat-maze"), []
    for agent in train("rat-maze", seed=1), train("rat-maze", steps=5):
        store = AgentStore(solution.level, told.append)
        store.save(agent)
        store.release()
    assert store.load(solution).solved
    (aside,) = places.trained_agents().glob("*.npz")
    assert (load_agent(aside).steps, str(aside) in told[0]) == (5, True)


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_saving_works_on_a_disk_with_no_locks(home, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "no locks")

    killed = (
        "import fcntl, os, pathlib\nfrom mazegame.storage.files import Claim\n"
        f"def refuse(*_): raise OSError({code}, '')\n"
        "fcntl.flock = refuse; claim = Claim(pathlib.Path('a.npz')); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed], check=True)
    monkeypatch.setattr(fcntl, "flock", refuse)
    assert train("rat-maze", steps=7, save="a.npz").steps == load_agent("a.npz").steps == 7
    claim = Claim(home / "a.npz")
    with pytest.raises(MazeError, match="another run"):
        Claim(home / "a.npz")
    claim.release()


def fail_saves(monkeypatch, fails):
    swap, calls = Path.replace, iter(range(10**6))

    def replace(self, target):
        if target.name == "a.npz" and fails(next(calls)):
            raise PermissionError(errno.EACCES, "Access is denied")
        return swap(self, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("mazegame.storage.files._SWAP_PAUSE", 0)
    monkeypatch.setattr(SaveClock, "is_due", True)


def test_failed_saves_in_passing_do_not_end_a_run(mazegame, monkeypatch):
    fail_saves(monkeypatch, lambda call: 0 < call < 35)
    done = mazegame("train", "rat-maze", "--steps", 3000, "--save", "a.npz")
    assert (done.status, done.err.count("\n"), load_agent("a.npz").steps) == (0, 1, 3000)


def test_a_failed_last_save_goes_to_the_data_folder(mazegame, monkeypatch):
    fail_saves(monkeypatch, lambda call: call > 0)
    done = mazegame("train", "rat-maze", "--steps", 300, "--save", "a.npz")
    (refuge,) = places.trained_agents().glob("*.npz")
    assert (done.status, str(refuge) in done.err, load_agent(refuge).steps) == (2, True, 300)
