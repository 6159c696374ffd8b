import errno
from pathlib import Path

import numpy as np
import pytest

from mazegame import Agent, MazeError, load_agent, load_level, solve, train
from mazegame.engine.learning.learners import LEARNERS
from mazegame.engine.level import Tile
from mazegame.engine.settings import Settings
from mazegame.storage.agents import save_agent
from mazegame.storage.keeper import Keeper
from tests.helpers import state_of

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("learner", LEARNERS)
def test_resuming_in_mid_episode_is_as_if_never_stopped(learner, home):
    agent = Agent(solve("thin-ice"), Settings(learner), 1)
    agent.train(1234)
    assert agent.position.moves
    save_agent(agent, home / "a.npz")
    resumed = load_agent(home / "a.npz")
    for each in agent, resumed:
        each.train(3000)
    assert state_of(resumed) == state_of(agent)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_file_of_format_1_opens_whole(learner):
    """Never regenerate these: they stand for the files that users have."""
    path = FIXTURES / f"{learner}-format-1.npz"
    agent = load_agent(path, load_level("four-by-three"))
    assert (agent.steps, agent.seed, agent.learner.name) == (500, 1, learner)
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
    np.savez("newer.npz", **stored | {"format_version": 2})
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
    keepers = Keeper(solution.level), Keeper(solution.level)
    for steps, keeper in enumerate(keepers, 1):
        keeper.save(train("rat-maze", steps=steps))
    assert sorted(load_agent(path).steps for path in home.rglob("*.npz")) == [1, 2]
    edited = solve(solution.level.with_tile((9, 9), Tile.WALL))
    assert Keeper(edited.level).load(edited) is None
