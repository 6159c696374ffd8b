"""The real game in a pty at 80x24."""

import sys
import time
from statistics import median

import psutil

from benchmarks.measure import maze, mazegame, report
from mazegame import load_agent
from mazegame.storage import places
from mazegame.storage.chapters import CAMPAIGN
from tools.terminal import MAZEGAME, Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Moves")
Empty().run()
"""


def until(terminal, words, since=0):
    """Seconds until these bytes arrive. Drawing them here would count our own time."""
    began = time.perf_counter()
    while words not in terminal.received[since:]:
        assert terminal.read(30), terminal.text
    return time.perf_counter() - began


def first_frame(command, words=b"Moves"):
    began = time.perf_counter()
    with Terminal(command) as terminal:
        until(terminal, words)
        seconds = time.perf_counter() - began
        terminal.listen(0.3)
        return seconds, psutil.Process(terminal.process.pid).memory_info().rss / 2**20


def key_delay(terminal, first):
    delays = []
    for move in range(first, first + 30):
        terminal.listen(0.037)
        mark = len(terminal.received)
        terminal.press("up")
        delays.append(until(terminal, b"Moves %d" % move, mark))
    return median(delays)


def main():
    empty, ours = [sys.executable, "-c", EMPTY_APP], [*MAZEGAME, "play", "rat-maze"]
    frames = [(first_frame(empty)[0], *first_frame(ours, "▀".encode())) for _ in range(31)]
    floor, seconds, megabytes = map(median, zip(*frames, strict=True))
    report(
        "first frame, over an empty Textual app's", seconds / floor, f"{seconds:.3f} s", at_most=1.5
    )
    report("memory at the first frame: MB", megabytes, at_most=80)
    with Terminal(ours) as terminal:
        terminal.listen(1.5)
        sent = []
        for key in ["right"] * 4 + ["up"] + ["right"] * 4:  # with a bump, and its fading
            terminal.press(key)
            sent.append(terminal.listen(0.5))
        report("the most sent for a move: kB", max(sent) / 1000, at_most=2)
        report("sent in 3 idle seconds: bytes", terminal.listen(3), at_most=0)
    waits = {}
    for name in CAMPAIGN:
        with Terminal([*MAZEGAME, "race", name, "--rival", "hard"]) as terminal:
            until(terminal, b"Par")
            waits[name] = until(terminal, b"Go!")
    slowest = max(waits, key=waits.get)
    report("a race ready after the first frame: seconds", waits[slowest], slowest, at_most=1)
    flat_out()


def flat_out():
    level = maze(401)
    alone = mazegame("train", level, "--steps", 800_000_000, "--json").json
    with Terminal([*MAZEGAME, "play", level]) as terminal:
        terminal.wait_for("Quit")
        terminal.listen(1)
        idle = key_delay(terminal, 1)
        terminal.press("+" * 12, "t")
        began = time.perf_counter()
        terminal.listen(2)
        rate = terminal.listen(5) / 5
        busy = key_delay(terminal, 31)
        rate = max(rate, terminal.listen(2) / 2)
        terminal.press("t", "q")
        seconds = time.perf_counter() - began
        terminal.wait_for_exit()
    (file,) = places.game_agents().glob("*.npz")
    share = load_agent(file).steps / seconds / (alone["steps"] / alone["seconds"])
    delays = f"{1000 * busy:.1f} ms against {1000 * idle:.1f} ms"
    report("flat out on 401x401: key delay, over idle", busy / idle, delays, at_most=4)
    report("flat out on 401x401: kB/s sent", rate / 1000, at_most=50)
    report("flat out on 401x401: speed, over train's", share, at_least=0.7)
