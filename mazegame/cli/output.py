"""Printing that cannot end a run: a closed pipe or a lost terminal only ends the output."""

import errno
import locale
import os
import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from typing import TextIO
lazy import json

from mazegame.errors import MazeError
from mazegame.text import in_ascii


def say(text: str = "", *, newline: bool = True) -> None:
    """A result. Losing it to a full disk is an error, but a reader who has left is not."""
    error = write(sys.stdout, f"{text}\n" if newline else text)
    if error and error.errno not in (errno.EPIPE, errno.EIO, errno.EINVAL):
        raise MazeError(f"cannot write the output: {error.strerror}")


def tell(text: str) -> None:
    """Anything that is not the result."""
    write(sys.stderr, text + "\n")


def only_results(as_json: bool) -> AbstractContextManager[object]:
    """Around a user's code, whose printing must not spoil the JSON."""
    return redirect_stdout(sys.stderr) if as_json else nullcontext()


def say_json(value: object) -> None:
    say(json.dumps(value, allow_nan=False))


def takes_unicode(stream: TextIO) -> bool:
    """Python may write UTF-8 whatever the locale says, but the terminal goes by the locale."""
    encodings = [stream.encoding]
    if sys.platform != "win32":
        named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
        encodings.append(named.partition(".")[2] or locale.getencoding())
    return all(name.lower().startswith("utf") for name in encodings)


def write(stream: TextIO | None, text: str) -> OSError | None:
    if stream is None:
        return None
    if not takes_unicode(stream):
        text = in_ascii(text)
    try:
        stream.write(text.encode(stream.encoding, "replace").decode(stream.encoding))
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None


def table(rows: list[list[str]], left: int = 1) -> str:
    """Columns of plain text. The first `left` line up on the left, and the rest on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
