"""Tells of an error in a user's code as theirs: their file, their line and their message."""

import ctypes
import os
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mazegame.errors import LearnerError

_NOT_THEIRS = (
    f"{Path(__file__).parents[2]}{os.sep}",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)
_TICK_SECONDS = 0.1
_LONGEST_MESSAGE = 300


class _StuckError(BaseException):
    """Not an `Exception`, so that their own handlers let it through."""


@contextmanager
def their_code(name: str, time_limit: float | None = None) -> Iterator[None]:
    """Whatever goes wrong inside becomes a `LearnerError`."""
    try:
        with _watchdog(time_limit):
            yield
    except LearnerError:
        raise
    except _StuckError as error:
        stuck = f"stopped after {time_limit:g} seconds: does a loop never end?"
        raise LearnerError(f"{_where(error) or name}: {stuck}") from None
    except (Exception, SystemExit) as error:
        raise LearnerError(f"{_where(error) or name}: {_what(error)}") from error


def is_theirs(file: str) -> bool:
    return not file.startswith(_NOT_THEIRS)


def _where(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        return f"{Path(error.filename).name}, line {error.lineno}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file, function = frame.f_code.co_filename, frame.f_code.co_name
        if is_theirs(file):
            inside = "" if function.startswith("<") else f", in {function}"
            return f"{Path(file).name}, line {line}{inside}"
    return ""


def _what(error: BaseException) -> str:
    message = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    return f"{type(error).__name__}: {message[:_LONGEST_MESSAGE]}".removesuffix(": ")


@contextmanager
def _watchdog(seconds: float | None) -> Iterator[None]:
    """It counts ticks and reads no clock, so time spent suspended does not count."""
    if seconds is None:
        yield
        return
    done, watched = threading.Event(), ctypes.c_ulong(threading.get_ident())

    def watch() -> None:
        if not any(done.wait(_TICK_SECONDS) for _ in range(round(seconds / _TICK_SECONDS))):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(_StuckError))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
