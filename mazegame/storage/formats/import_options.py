"""What a person tells `mazegame import` about a file, and the command that would tell it."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mazegame.errors import MazeError
from mazegame.text import shell_command
from mazegame.world.legend import Legend, legend_text
from mazegame.world.level import Cell

_END = sys.maxsize


class Span(NamedTuple):
    """Counted from 1, with both ends in it."""

    first: int = 1
    last: int = _END

    @property
    def indices(self) -> slice:
        return slice(self.first - 1, self.last)

    def __str__(self) -> str:
        return f"{self.first}-{'' if self.last == _END else self.last}"


WHOLE = Span()


def parse_span(text: str) -> Span:
    found = re.fullmatch(r"\s*(\d{1,9})?\s*(?:[-–:]|\.\.)\s*(\d{1,9})?\s*", text)
    span = found and Span(int(found[1] or 1), int(found[2] or _END))
    if not span or not 1 <= span.first <= span.last:
        raise MazeError(f"write a range as 4-10, 4- or -10, counting from 1, not '{text[:20]}'")
    return span


@dataclass(frozen=True)
class ImportOptions:
    legend: Legend = field(default_factory=dict)
    start: Cell | None = None
    exits: Sequence[Cell] = ()
    lines: Span = WHOLE
    columns: Span = WHOLE
    is_shown: bool = False  # a person will see the reading, so pictures and gaps may be read
    more_keys: Sequence[str] = ()  # of the header, for a file that is more than a level

    def command(self, path: Path, **changes: object) -> str:
        """In backquotes, with these options in place of those that were given."""
        given: dict[str, Sequence[object]] = {
            "lines": [self.lines] * (self.lines != WHOLE),
            "columns": [self.columns] * (self.columns != WHOLE),
            "start": ["{},{}".format(*self.start)] if self.start else [],
            "exit": ["{},{}".format(*cell) for cell in self.exits],
            "legend": [legend_text(self.legend).replace(", ", ",")] * bool(self.legend),
        }
        given |= {option: [value] for option, value in changes.items()}
        words = [
            word for name, each in given.items() for one in each for word in (f"--{name}", one)
        ]
        return f"`{shell_command('mazegame', 'import', path, *words)}`"
