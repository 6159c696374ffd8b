"""Runs a program in a real pty, and reads its screen as a terminal would show it."""

import os
import sys
import time

import pexpect
import pyte

MAZEGAME = [sys.executable, "-m", "mazegame"]
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "escape": "\x1b",
    "space": " ",
    "tab": "\t",
    "backspace": "\x7f",
    "ctrl+c": "\x03",
    "ctrl+p": "\x10",
    "ctrl+s": "\x13",
    "ctrl+z": "\x1a",
    "pagedown": "\x1b[6~",
}


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, **options):
        self.screen = pyte.Screen(*size)
        self.received = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self._shown = 0
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = pexpect.spawn(
            command[0],
            [str(word) for word in command[1:]],
            dimensions=size[::-1],
            env=environment | (env or {}),
            **options,
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)

    @property
    def text(self):
        self._stream.feed(bytes(self.received[self._shown :]))
        self._shown = len(self.received)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def press(self, *keys):
        self.process.send("".join(KEYS.get(key, key) for key in keys))

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.process.setwinsize(height, width)

    def read(self, timeout):
        """Take in whatever arrives first, and return how many bytes that was."""
        try:
            data = self.process.read_nonblocking(1 << 16, max(timeout, 0))
        except pexpect.TIMEOUT, pexpect.EOF:
            return 0
        self.received += data
        return len(data)

    def listen(self, seconds):
        """Take in all that arrives in this time, and return how many bytes that was."""
        until, total = time.monotonic() + seconds, 0
        while time.monotonic() < until:
            total += self.read(until - time.monotonic())
        return total

    def wait_for(self, words, timeout=30):
        until = time.monotonic() + timeout
        while words not in self.text:
            if time.monotonic() > until:
                raise AssertionError(f"never saw {words!r} on:\n{self.text}")
            self.read(0.05)

    def wait_for_exit(self, timeout=20):
        until = time.monotonic() + timeout
        while self.read(0.05) or self.process.isalive():
            if time.monotonic() > until:
                raise AssertionError(f"still running:\n{self.text}")
        return self.process.exitstatus
