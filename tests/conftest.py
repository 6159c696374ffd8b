import gc
import itertools
import multiprocessing
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault(
    "OPENBLAS_NUM_THREADS", "1"
)  # before NumPy loads: the workers share the cores

from mazegame.cli.main import run
from tests.helpers import EFFORT

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=30 * EFFORT,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
gc.set_threshold(200_000)  # as the command does
multiprocessing.set_forkserver_preload(["mazegame.cli.compare", "mazegame.compiler"])


def pytest_xdist_auto_num_workers():
    """More than there are cores, since the screens' tests spend half their time waiting."""
    return min(os.process_cpu_count() + 2, 12)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own working folder and data folder, and draws the same seeds."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in "NO_COLOR", "TEXTUAL_THEME", "COLORFGBG":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    seeds = itertools.count(1)
    monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def mazegame(capsys):
    """Runs a command in this process."""

    def invoke(*words):
        handlers = {n: signal.getsignal(n) for n in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
        try:
            return Done(run([str(word) for word in words]), *capsys.readouterr())
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

    return invoke
