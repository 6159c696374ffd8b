"""Slow work, off the screen's thread."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from textual.message_pump import MessagePump

from mazegame.errors import MazeError

Ending = Callable[[], object]  # of a job, to be run on the screen's thread

_FRAME_SECONDS = 0.1


class LatestJob:
    """Runs one job at a time. A newer job replaces one that waits, and silences one that runs.

    Textual's own thread workers would all run, and would make quitting wait for them.
    """

    def __init__(self, owner: MessagePump, on_error: Callable[[MazeError], object]) -> None:
        self._owner, self._on_error = owner, on_error
        self._wanted: Callable[[], Ending] | None = None
        self._running = False

    @property
    def is_busy(self) -> bool:
        return self._running

    def run[Result](self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        self._wanted = lambda: partial(then, work())
        if not self._running:
            self._start()

    def run_in_slices(
        self, work: Iterator[float], show: Callable[[], object], then: Callable[[], object]
    ) -> None:
        """`show` is called some ten times a second while the work goes on."""

        def carry_on(is_done: bool) -> None:
            if is_done:
                then()
            else:
                self.run_in_slices(work, show, then)
            show()

        self.run(lambda: work_a_while(work), carry_on)

    def cancel(self) -> None:
        self._wanted = None

    def _start(self) -> None:
        job, loop = self._wanted, asyncio.get_running_loop()
        if job is None:
            return

        def finish(ending: Ending) -> None:
            self._running = False
            if job is self._wanted:
                ending()
            else:
                self._start()

        def attempt() -> None:
            try:
                ending = job()
            except Exception as error:
                ending = partial(self._fail, error)
            with suppress(RuntimeError):  # the game has closed meanwhile
                loop.call_soon_threadsafe(self._owner.call_later, finish, ending)

        self._running = True
        threading.Thread(target=attempt, daemon=True).start()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, MazeError):
            self._on_error(error)
        elif isinstance(error, MemoryError):
            self._on_error(MazeError("There is not enough memory for this level."))
        else:
            raise error


def work_a_while(work: Iterator[float]) -> bool:
    """Take slices of work, each of which says how long to wait after it. True once it is done."""
    until = time.monotonic() + _FRAME_SECONDS
    for wait in work:
        time.sleep(wait or 1e-5)  # lets the screen have the GIL
        if time.monotonic() >= until:
            return False
    return True
