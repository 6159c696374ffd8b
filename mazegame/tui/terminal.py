"""Saves and leaves when the terminal goes away, which Textual does not notice."""

import os
import select
import signal
import sys
import threading

from mazegame.runs.signals import on_stop_signals
from mazegame.tui.app import MazeApp

_GRACE_SECONDS = 3.0


def guard(app: MazeApp) -> None:
    def leave_at_once(number: int) -> None:
        # The event loop may be stuck writing to the terminal, so this runs beside it.
        try:
            app.keep_work()
        finally:
            os._exit(128 + number)

    def on_signal(number: int) -> None:
        fallback = threading.Timer(_GRACE_SECONDS, leave_at_once, [number])
        fallback.daemon = True
        fallback.start()
        app.stop(128 + number)

    on_stop_signals(on_signal)
    if sys.platform != "win32":

        def watch_input() -> None:
            poller = select.poll()
            poller.register(sys.stdin, select.POLLHUP)
            if any(event & select.POLLHUP for _, event in poller.poll()):
                leave_at_once(signal.SIGHUP)

        threading.Thread(target=watch_input, daemon=True).start()
