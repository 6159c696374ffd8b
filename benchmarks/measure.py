"""Running and timing whole processes, and printing a figure beside its target."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazegame import solve
from mazegame.world.tiles import TERMINAL
from tools.terminal import MAZEGAME

WITHOUT_NUMBA = [
    sys.executable,
    "-c",
    "import sys; sys.modules['numba'] = None; from mazegame.cli.main import main; main()",
]
# A child starts out with its parent's peak memory, so a small process stands between us.
_METER = (
    "import os, sys, time; began = time.perf_counter();"
    "_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0);"
    "print(time.perf_counter() - began, usage.ru_maxrss / 1024, file=sys.stderr);"
    "sys.exit(os.waitstatus_to_exitcode(status))"
)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def scratch(name):
    return Path(os.environ["XDG_DATA_HOME"], name)


def run(*command, status=0):
    done = subprocess.run(
        [sys.executable, "-S", "-c", _METER, *map(str, command)], capture_output=True, text=True
    )
    assert status in (None, done.returncode), done.stderr
    return Run(*map(float, done.stderr.split()[-2:]), done.stdout)


def mazegame(*arguments, status=0):
    return run(*MAZEGAME, *arguments, status=status)


def maze(side, seed=1, *options):
    path = scratch(f"{side}-{seed}{''.join(options)}.txt")
    mazegame(
        "generate", "--size", f"{side}x{side}", "--seed", seed, *options, "-o", path, "--force"
    )
    return path


def peer(name, level, steps):
    rules, tables = solve(level).rules, scratch("tables.npz")
    np.savez(
        tables,
        next_state=rules.next_state,
        reward=rules.rewards[rules.outcome],
        done=rules.effect >= TERMINAL,
        start=rules.start,
    )
    return run(sys.executable, Path(__file__).with_name("peers.py"), name, tables, steps)


def timed(work, repeats=1):
    """The least of several timings."""
    timings = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        timings.append(time.perf_counter() - began)
    return min(timings)


def report(what, figure, detail="", *, at_least=None, at_most=None):
    verdict = ""
    if at_least is not None or at_most is not None:
        met = figure >= at_least if at_most is None else figure <= at_most
        bound = f">= {at_least}" if at_most is None else f"<= {at_most}"
        verdict = f"{'ok' if met else 'MISSED'} {bound}"
    print(f"  {what:<58}{figure:>9.2f}  {verdict:<15}{detail}", flush=True)
