"""Slow work, off the screen's thread."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from textual.message_pump import MessagePump

from mazegame.engine.errors import MazeError

Result = TypeVar("Result")

_FRAME_SECONDS = 0.1


class Latest:
    """Runs one job at a time. A newer job replaces one that waits, and silences one that runs.

    Textual's own thread workers would all run, and would make quitting wait for them.
    """

    def __init__(self, owner: MessagePump, on_error: Callable[[str], object]) -> None:
        self._owner, self._on_error = owner, on_error
        self._wanted: tuple[Callable[[], Any], Callable[[Any], object]] | None = None
        self._running = False

    @property
    def is_busy(self) -> bool:
        return self._running

    def run(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        self._wanted = work, then
        if not self._running:
            self._start()

    def cancel(self) -> None:
        self._wanted = None

    def _start(self) -> None:
        job = self._wanted
        if job is None:
            return
        (work, then), loop = job, asyncio.get_running_loop()

        def finish(result: Any, error: Exception | None) -> None:
            self._running = False
            if job is not self._wanted:
                self._start()
            elif isinstance(error, MazeError):
                self._on_error(str(error))
            elif isinstance(error, MemoryError):
                self._on_error("There is not enough memory for this level.")
            elif error is not None:
                raise error
            else:
                then(result)

        def attempt() -> None:
            try:
                result, error = work(), None
            except Exception as raised:  # raised again on the screen's thread
                result, error = None, raised
            with suppress(RuntimeError):  # the game has closed meanwhile
                loop.call_soon_threadsafe(self._owner.call_later, finish, result, error)

        self._running = True
        threading.Thread(target=attempt, daemon=True).start()


def work_a_while(work: Iterator[float]) -> bool:
    """Take slices of work, each of which says how long to wait after it. True once it is done."""
    until = time.monotonic() + _FRAME_SECONDS
    for wait in work:
        time.sleep(wait or 1e-5)  # lets the screen have the GIL
        if time.monotonic() >= until:
            return False
    return True
