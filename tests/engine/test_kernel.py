import subprocess
import sys

import pytest

from mazegame import Agent, generate, solve
from mazegame.engine import kernel
from mazegame.engine.learning.learners import LEARNERS
from mazegame.engine.learning.loop import advance
from mazegame.engine.settings import Settings
from tests.helpers import state_of


@pytest.mark.parametrize("name", LEARNERS)
def test_compiled_and_plain_agree_bit_for_bit(name, monkeypatch):
    learner, runs = LEARNERS[name], []
    for threshold in 10**18, 0:
        monkeypatch.setattr(kernel, "LONG_RUN", threshold)
        monkeypatch.setitem(vars(learner), "loop", kernel.Kernel(advance, learner.learn))
        levels = "thin-ice", "leap-of-faith", generate(151, 151, 1)
        agents = [Agent(solve(level), Settings(name), 3) for level in levels]
        for agent in agents:
            agent.train(1)
            learner.loop.wait()
            agent.train(8000)
        assert learner.loop.is_compiled == (threshold == 0)
        runs.append([state_of(agent) for agent in agents])
    assert runs[0] == runs[1]


def train_after(setup, steps):
    script = f"{setup}\nfrom mazegame.cli.main import main; main()"
    command = [sys.executable, "-c", script, "train", "rat-maze", "--seed", "1", "--steps", steps]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return [line for line in done.stdout.splitlines() if line.startswith("Reward")], done.stderr


def test_the_result_is_the_same_without_numba_or_a_cache():
    usual, quiet = train_after("", "1500000")
    missing, hint = train_after("import sys; sys.modules['numba'] = None", "1500000")
    no_cache = "import numba.core.caching as c; c.CacheImpl._locator_classes = []"
    assert usual
    assert usual == missing == train_after(no_cache, "1500000")[0]
    assert (quiet, hint.count("[fast]")) == ("", 1)


def test_the_result_is_the_same_with_numbas_compiler_switched_off():
    off = "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'"
    assert train_after(off, "1100000")[0] == train_after("", "1100000")[0]


def test_no_two_kernels_share_a_cache_index(home, monkeypatch):
    """A save that is cut short would leave a shared one pointing at the other's code."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(home / "cache"))
    script = "import mazegame\nfor name in 'sarsa', 'q-learning':\n"
    script += "    mazegame.train('rat-maze', learner=name, steps=3_000_000)"
    subprocess.run([sys.executable, "-c", script], check=True)
    indexes, code = (list(home.rglob(f"*.{kind}")) for kind in ("nbi", "nbc"))
    assert len(indexes) == len(code) >= 2
