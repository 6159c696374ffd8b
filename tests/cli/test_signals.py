"""Real processes, stopped in every way."""

import random
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from mazegame import load_agent, train
from tests.helpers import state_of
from tools.terminal import MAZEGAME, Terminal

ENDLESS = [
    *MAZEGAME,
    "train",
    "tightrope",
    "--seed",
    "1",
    "--steps",
    str(10**15),
    "--save",
    "a.npz",
]


@pytest.fixture
def start():
    started = []

    def launch(command, ignoring=()):
        def set_signals():
            for number in signal.SIGINT, signal.SIGHUP:
                signal.signal(number, signal.SIG_IGN if number in ignoring else signal.SIG_DFL)

        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, preexec_fn=set_signals, **pipes))
        return started[-1]

    yield launch
    for process in started:
        with process:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_and_resuming_equals_the_unbroken_run(start, mazegame, number):
    process = start(ENDLESS)
    wait_until(Path("a.npz").exists)
    time.sleep(0.2)
    process.send_signal(number)
    out, err = process.communicate(timeout=30)
    assert (process.returncode, b"\x1b" in out + err, b"--resume a.npz" in out) == (
        128 + number,
        False,
        True,
    )
    steps = load_agent("a.npz").steps + 5000
    assert steps > 5000
    assert mazegame("train", "--resume", "a.npz", "--steps", steps).status == 0
    assert state_of(load_agent("a.npz")) == state_of(train("tightrope", seed=1, steps=steps))


def test_resuming_finishes_the_goal_that_was_set(mazegame):
    mazegame("train", "rat-maze", "--episodes", 300, "--minutes", 0, "--save", "a.npz")
    mazegame("train", "--resume", "a.npz")
    assert load_agent("a.npz").episodes == 300


def test_under_nohup_it_trains_on_and_can_be_shown(start, mazegame):
    process = start(ENDLESS, ignoring=[signal.SIGHUP])
    wait_until(Path("a.npz").exists)
    process.stdout.close()
    process.stderr.close()
    process.send_signal(signal.SIGHUP)
    wait_until(lambda: load_agent("a.npz").steps > 0)
    assert "another run" in mazegame("train", "--resume", "a.npz").err
    assert "Tightrope" in mazegame("show", "a.npz").out
    process.terminate()
    assert process.wait(30) == 128 + signal.SIGTERM


@pytest.mark.parametrize("seed", range(5))
def test_kill_9_always_leaves_a_file_that_opens(start, mazegame, seed):
    always_saving = (
        "from mazegame.storage.checkpoints import SaveClock; SaveClock.is_due = True;"
        "from mazegame.cli.main import main; main()"
    )
    process = start([MAZEGAME[0], "-c", always_saving, *ENDLESS[3:]])
    wait_until(Path("a.npz").exists)
    time.sleep(random.Random(seed).uniform(0, 0.3))
    process.kill()
    process.wait()
    steps = load_agent("a.npz").steps + 1
    assert mazegame("train", "--resume", "a.npz", "--steps", steps).status == 0


def test_a_closed_pipe_gives_no_traceback(start):
    process = start([*MAZEGAME, "train", "--preset", "rat-maze", "--save", "a.npz"])
    process.stdout.close()
    assert (process.stderr.read(), process.wait(), load_agent("a.npz").episodes) == (b"", 0, 2000)


def test_on_a_terminal_progress_is_live():
    with Terminal(ENDLESS) as terminal:
        terminal.wait_for("steps/s")
        terminal.process.terminate()
        terminal.wait_for("Go on:")
        assert not terminal.screen.cursor.hidden


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_compare_leaves_no_worker(start, number):
    process = start([*MAZEGAME, "compare", "rat-maze", "--steps", str(10**12), "--jobs", "2"])
    wait_until(lambda: len(psutil.Process(process.pid).children(recursive=True)) >= 2)
    workers = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(number)
    assert b"Traceback" not in process.communicate(timeout=30)[1]  # the workers share this pipe
    assert process.returncode == (-number if number == signal.SIGKILL else 128 + number)
    wait_until(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))
