"""Progress on stderr: live on a terminal, and plain and seldom anywhere else."""

import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
lazy import select

lazy from rich.console import Console
lazy from rich.live import Live
lazy from rich.text import Text

from mazegame.cli.output import tell, write

_FIRST_LIVE, _LIVE_EVERY = 0.3, 0.2
_FIRST_PLAIN, _PLAIN_EVERY = 5.0, 60.0


class _Terminal(io.TextIOBase):
    """Stderr for Rich. It drops a frame rather than wait for a stalled or lost terminal."""

    def write(self, text: str) -> int:
        if _has_room():
            write(sys.stderr, text)
        return len(text)


def _has_room() -> bool:
    return sys.platform == "win32" or bool(select.select([], [sys.stderr], [], 0)[1])


def bar(share: float) -> str:
    filled = int(20 * min(share, 1))
    return f"{'━' * filled}{'─' * (20 - filled)} {min(share, 1):.0%}"


@contextmanager
def showing(describe: Callable[[bool], str], *, live: bool = True) -> Iterator[Callable[[], None]]:
    """Yields a function to call often. `describe` is told whether its text is shown live."""
    live = live and sys.stderr is not None and sys.stderr.isatty()
    due = time.monotonic() + (_FIRST_LIVE if live else _FIRST_PLAIN)
    display = None

    def tick() -> None:
        nonlocal due, display
        if time.monotonic() < due:
            return
        due = time.monotonic() + (_LIVE_EVERY if live else _PLAIN_EVERY)
        if not live:
            tell(describe(False))
            return
        if display is None:
            console = Console(file=_Terminal(), force_terminal=True)  # type: ignore[arg-type]
            display = Live(
                console=console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            display.start()
        display.update(Text(describe(True), no_wrap=True, overflow="ellipsis"), refresh=True)

    try:
        yield tick
    finally:
        if display is not None:
            display.stop()


@contextmanager
def busy(doing: str) -> Iterator[None]:
    """On a terminal, show that work of unknown length is still going on."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    began, done = time.monotonic(), threading.Event()
    with showing(lambda _: f"{doing}… {time.monotonic() - began:.0f} s") as tick:

        def keep_ticking() -> None:
            while not done.wait(0.5):
                tick()

        ticker = threading.Thread(target=keep_ticking, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()
