import itertools
import subprocess
import sys
from collections import defaultdict
from dataclasses import fields, is_dataclass

import pytest

from mazegame import Agent, generate, kernel, solve
from mazegame.training import slices
from mazegame.training.settings import Settings
from tests.helpers import TABLE_LEARNERS, state_of


@pytest.mark.parametrize("name", TABLE_LEARNERS)
def test_compiled_and_plain_agree_bit_for_bit(name, monkeypatch):
    runs = []
    for threshold in 10**18, 0:
        monkeypatch.setattr(kernel, "LONG_RUN", threshold)
        monkeypatch.setattr(slices, "_kernels", defaultdict(slices._kernels.default_factory))
        levels = "thin-ice", "leap-of-faith", generate(151, 151, 1)
        agents = [Agent(solve(level), Settings(name), 3) for level in levels]
        for agent in agents:
            agent.train(1)
            agent.trainer.slicer.kernel.wait()
            agent.train(4000)
            assert agent.trainer.slicer.kernel.is_compiled == (threshold == 0)
        runs.append([state_of(agent) for agent in agents])
    assert runs[0] == runs[1]


def test_steps_that_prove_slow_are_compiled_sooner(monkeypatch):
    seconds = itertools.count()
    monkeypatch.setattr("time.thread_time", lambda: next(seconds))
    monkeypatch.setattr(slices, "_kernels", defaultdict(slices._kernels.default_factory))
    trainer = Agent(solve("rat-maze")).trainer
    for _ in range(3):
        trainer.train(1)
    trainer.slicer.kernel.wait()
    assert trainer.slicer.kernel.is_compiled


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
    eager = "import mazegame.kernel as kernel; kernel.LONG_RUN = 1000"
    assert train_after(f"{off}\n{eager}", "100000")[0] == train_after("", "100000")[0]


def test_no_two_kernels_share_a_cache_index(home, monkeypatch):
    """A save that is cut short would leave a shared one pointing at the other's code."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(home / "cache"))
    script = "import mazegame\nfor name in 'sarsa', 'q-learning':\n"
    script += "    mazegame.train('rat-maze', learner=name, steps=3_000_000)"
    subprocess.run([sys.executable, "-c", script], check=True)
    indexes, code = (list(home.rglob(f"*.{kind}")) for kind in ("nbi", "nbc"))
    assert len(indexes) == len(code) >= 2


def test_no_field_has_the_name_of_a_compilable_method():
    methods = {function.__name__ for function in kernel._marked if "." in function.__qualname__}
    modules = [module for name, module in sys.modules.items() if name.startswith("mazegame.")]
    owners = {
        kind for module in modules for kind in vars(module).values() if is_compiled_kind(kind)
    }
    assert len(owners) > 10
    assert [(o, f.name) for o in owners for f in fields(o) if f.name in methods] == []


def is_compiled_kind(kind):
    module = sys.modules.get(getattr(kind, "__module__", ""))
    return isinstance(kind, type) and is_dataclass(kind) and hasattr(module, "compilable")
