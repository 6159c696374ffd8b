"""Finds levels: the built-in ones, the user's own, or any path."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mazegame.errors import MazeError
from mazegame.solving.solver import Solution
from mazegame.storage import places
from mazegame.storage.chapters import CAMPAIGN
from mazegame.storage.files import blaming, real_path
from mazegame.storage.formats.reader import read_file
from mazegame.storage.solutions import solve
from mazegame.text import did_you_mean
from mazegame.world.level import Level


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    built_in: bool

    def load(self) -> Level:
        return read_file(self.path).level


def built_in() -> list[Entry]:
    """Any that no chapter names come last."""
    found = {path.stem: path for path in sorted(places.builtin_levels().glob("*.txt"))}
    return [Entry(name, found[name], True) for name in dict.fromkeys([*CAMPAIGN, *found])]


@cache
def campaign() -> dict[str, Level]:
    return {entry.name: entry.load() for entry in built_in()}


def entries() -> list[Entry]:
    """A user's level whose name is taken goes by its whole file name, or failing that its path."""
    found = {entry.name: entry for entry in built_in()}
    for path in sorted(places.user_levels().glob("[!.]*")):
        name = next((n for n in (path.stem, path.name) if n not in found), str(path))
        if not os.path.isdir(path):  # noqa: PTH112 - this one never raises
            found[name] = Entry(name, path, False)
    return list(found.values())


def find(name: str | os.PathLike[str]) -> Path:
    """A name that we know wins over a file of that name; `./name` means the file."""
    known = {entry.name: entry.path for entry in entries()} if isinstance(name, str) else {}
    if isinstance(name, str) and name in known:
        return known[name]
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - this one never raises
    if os.path.lexists(path):
        return path
    if same := [known[each] for each in known if each.lower() == str(name).lower()]:
        return same[0]
    hint = did_you_mean(path.stem, known)
    raise MazeError(f"{name}: no such level or file{hint}; `mazegame levels` lists the levels")


def load_level(name: str | os.PathLike[str]) -> Level:
    """A built-in level, one of the user's own, or a file."""
    return read_file(find(name)).level


def load_solved(
    name: str | os.PathLike[str],
    change: Callable[[Level], Level] = lambda level: level,
    *,
    may_stay: bool = False,
) -> Solution:
    path = find(name)
    level = change(read_file(path).level)
    with blaming(path):
        return solve(level, may_stay=may_stay)


def is_built_in(path: Path) -> bool:
    return real_path(path).parent == real_path(places.builtin_levels())


def file_name(title: str) -> str:
    """A title made safe to name a file by."""
    words = "".join(c if c.isalnum() else " " for c in title.lower()).split()
    return "-".join(words)[:40] or "maze"
