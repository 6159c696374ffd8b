"""The signals that ask a run to stop."""

import signal
from collections.abc import Callable


def on_stop_signals(handle: Callable[[int], None]) -> None:
    """A signal that was ignored at the start, as `nohup` arranges, stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number is not None and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _frame: handle(received))
