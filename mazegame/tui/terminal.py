"""What Textual leaves undone: a terminal that goes away, or is not UTF-8, and job control."""

import codecs
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial

from mazegame.signals import on_stop_signals

_GRACE_SECONDS = 3.0


def guard(keep_work: Callable[[], object], stop: Callable[[int], None]) -> None:
    """Save and leave on a signal, or when the terminal goes away."""

    def leave_at_once(number: int) -> None:
        # The event loop may be stuck writing to the terminal, so this runs beside it.
        try:
            keep_work()
        finally:
            os._exit(128 + number)

    def on_signal(number: int) -> None:
        fallback = threading.Timer(_GRACE_SECONDS, leave_at_once, [number])
        fallback.daemon = True
        fallback.start()
        stop(128 + number)

    on_stop_signals(on_signal)
    if sys.platform != "win32":

        def watch_input() -> None:
            poller = select.poll()
            poller.register(sys.stdin, select.POLLHUP)
            if any(event & select.POLLHUP for _, event in poller.poll()):
                leave_at_once(signal.SIGHUP)

        threading.Thread(target=watch_input, daemon=True).start()


def read_keys_as(encoding: str) -> None:
    """Textual takes every byte for UTF-8, and dies of one that is not."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder(encoding), "replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _utf_8: decoder


def stop_until_resumed() -> None:
    """Stop the whole job, so that the shell comes back from behind a launcher such as uvx too."""
    if sys.platform == "win32":
        return
    if os.getpgrp() != os.getsid(0):
        os.killpg(0, signal.SIGTSTP)
        return
    # No shell is there to say `fg`, as under `ssh -t server mazegame`.
    wake = f"echo 'mazegame is suspended: press enter to go on.'; read _; kill -CONT {os.getpid()}"
    with subprocess.Popen(["sh", "-c", wake]) as waker:
        os.kill(os.getpid(), signal.SIGSTOP)
        waker.kill()
