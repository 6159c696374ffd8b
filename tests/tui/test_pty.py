"""The real program in a real terminal."""

import os
import signal
import termios

import psutil
import pytest

from mazegame import load_agent, solve
from mazegame.storage import places
from tests.helpers import keys_of
from tools.terminal import MAZEGAME, Terminal


def test_walk_train_and_watch():
    with Terminal([*MAZEGAME, "play", "rat-maze"]) as terminal:
        terminal.wait_for("Par 24")
        terminal.press(*keys_of(solve("rat-maze")))
        terminal.wait_for("★★★ Out in 24 moves")
        terminal.press("+" * 12, "t")
        terminal.wait_for("Solved")
        terminal.press("space")
        terminal.wait_for("Out in 24 moves, par 24. Reward -13. No stars")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


def test_a_race_with_keys_typed_at_the_first_frame():
    with Terminal(
        [*MAZEGAME, "race", "catacombs", "--rival", "perfect"], env={"NO_COLOR": "1"}
    ) as terminal:
        terminal.wait_for("Moves 0")
        terminal.press(*keys_of(solve("catacombs")), "down", "down")
        terminal.wait_for("Draw")
        assert "██" in terminal.text


@pytest.mark.parametrize(
    ("how", "status"), [("q", 0), ("ctrl+c", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_leaving_saves_and_restores_the_terminal(how, status):
    with Terminal([*MAZEGAME, "play", "rat-maze"]) as terminal:
        terminal.wait_for("Quit")
        terminal.press("nnn")
        terminal.wait_for("3 steps")
        terminal.press(how) if isinstance(how, str) else terminal.process.kill(how)
        assert terminal.wait_for_exit() == status
        assert b"\x1b[?1049l" in terminal.received
        assert termios.tcgetattr(terminal.process.child_fd)[3] & termios.ECHO
    assert [load_agent(path).steps for path in places.game_agents().glob("*.npz")] == [3]


@pytest.mark.parametrize("nohup", [False, True])
@pytest.mark.parametrize(
    ("words", "keys", "seen", "kept"),
    [(["play"], "t", "Pause", "*.npz"), (["edit", "--size", "1x3"], "s#", "No par", "*.txt")],
)
def test_a_closed_terminal_loses_nothing_and_leaves_nothing(words, keys, seen, kept, nohup):
    with Terminal([*MAZEGAME, *words], ignore_sighup=nohup) as terminal:
        terminal.wait_for("Quit")
        terminal.press(keys)
        terminal.wait_for(seen)
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.process.child_fd)  # closes our end of the pty
        assert psutil.Process(terminal.process.pid).wait(20) == 129
        terminal.process.ptyproc.terminated = True
    assert len(list(places.data().rglob(kept))) == 1


def test_keys_that_arrive_together_keep_their_order(home):
    with Terminal([*MAZEGAME, "edit", "l.txt", "--size", "2x3"]) as terminal:
        terminal.wait_for("Quit")
        terminal.press("down", "#", "up", "t", "ctrl+s")
        terminal.wait_for("Saved")
    assert (home / "l.txt").read_text().endswith("ST.\n#.G\n")


@pytest.mark.parametrize(
    ("words", "opening", "burst", "then"),
    [
        (["play"], ["escape"], ["enter", "enter", "right"], "Moves 1"),
        (["play"], ["g"], ["enter"] * 3, "Heat 1"),
        (["edit"], [], [*"2x3", "enter", "enter", "enter", "#"], "Cell 1,1"),
        (["play"], ["ctrl+p"], ["enter"] * 3, "Par 14"),
        (["play"], [], ["ctrl+p", "pagedown"], "Search"),
    ],
)
def test_keys_that_arrive_together_act_as_if_typed_slowly(words, opening, burst, then):
    with Terminal([*MAZEGAME, *words]) as terminal:
        terminal.wait_for("Par ")
        terminal.press(*opening)
        terminal.listen(1)
        terminal.press(*burst)
        terminal.wait_for(then)
        terminal.listen(0.5)
        terminal.press("ctrl+c")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("env", [{"LC_ALL": "en_US.ISO-8859-1"}, {"PYTHONIOENCODING": "gbk"}])
def test_a_terminal_that_is_not_utf_8_gets_ascii(home, env):
    (home / "l.txt").write_text("title: x\nS#\n.G")
    with Terminal([*MAZEGAME, "play", "l.txt"], env=env) as terminal:
        terminal.wait_for("Quit")
        terminal.process.send(b"\xe9\xe9s")
        terminal.wait_for("Moves 1")
        assert terminal.received.isascii()
        assert b"\\u" not in terminal.received


def test_ctrl_z_suspends_and_fg_brings_it_back():
    with Terminal(["bash", "--norc", "-i"], env={"PS1": "ready>"}) as terminal:
        terminal.press("sh -c 'mazegame play rat-maze; true'", "enter")
        terminal.wait_for("Quit")
        terminal.press("n", "ctrl+z")
        terminal.wait_for("Stopped")
        assert len(list(places.game_agents().glob("*.npz"))) == 1
        terminal.press("fg", "enter")
        terminal.listen(1)
        terminal.press("right")
        terminal.wait_for("Moves 1")


def test_with_no_shell_to_return_to_enter_ends_a_suspension():
    with Terminal([*MAZEGAME, "play", "rat-maze"]) as terminal:
        terminal.wait_for("Quit")
        terminal.press("ctrl+z")
        terminal.wait_for("press enter")
        terminal.listen(0.3)
        assert psutil.Process(terminal.process.pid).status() == psutil.STATUS_STOPPED
        terminal.press("enter")
        terminal.listen(1)
        terminal.press("right")
        terminal.wait_for("Moves 1")
