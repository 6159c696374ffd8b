"""`--ascii`: swaps every drawing character on the screen, ours or Textual's, for a plain one."""

import sys

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from mazegame.text import in_ascii


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_writable(in_ascii(text)), style) for text, style, _ in segments]


def _writable(text: str) -> str:
    """What the terminal cannot show of users' own text becomes question marks, just as wide."""
    if text.isascii():
        return text
    encoding = sys.__stderr__.encoding if sys.__stderr__ else "ascii"
    return "".join(c if c.encode(encoding, "ignore") else "?" * cell_len(c) for c in text)
