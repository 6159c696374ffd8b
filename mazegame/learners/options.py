"""A number that a person may set. The commands make their options from these."""

from collections.abc import Mapping
from typing import NamedTuple

from mazegame.errors import require_between, require_count

Given = Mapping[str, float]  # by name: only those that were set


class Option(NamedTuple):
    name: str
    help: str
    low: float = 0
    high: float = 1
    kind: type[float] | type[int] = float

    @property
    def flag(self) -> str:
        return flag_of(self.name)

    def checked(self, value: float) -> float:
        if self.kind is int:
            require_count(self.flag, value, int(self.low), int(self.high))
        else:
            require_between(self.flag, value, self.low, self.high)
        return self.kind(value)


def flag_of(name: str) -> str:
    return name.replace("_", "-")
