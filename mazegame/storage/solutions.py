"""Keeps the latest answers that were slow to find: those of large levels where moves slip."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
lazy from importlib import resources

import numpy as np

from mazegame.errors import MazeError
from mazegame.solving import solver
from mazegame.solving.routes import route_of
from mazegame.solving.solver import Solution
from mazegame.storage import places
from mazegame.storage.files import make_folder, newest_first, replacing
from mazegame.world.level import Level
from mazegame.world.rules import Rules
lazy from mazegame.storage.archive import opened

_FEWEST_CELLS = 40_000
_MOST_KEPT = 8
_ARRAYS = "values", "policy", "moves_left", "live"
_FIGURES = "exit_chance", "expected_moves"  # each is one more sparse solve


def solve(level: Level, *, may_stay: bool = False) -> Solution:
    """The solver's answer. Whatever goes wrong with the kept one, it is only solved again."""
    if level.grid.size < _FEWEST_CELLS or not level.slips:
        return solver.solve(level, may_stay=may_stay)
    path = places.solutions() / f"solution-{level.fingerprint}-{_edition()}.npz"
    with suppress(MazeError):
        return _read(path, level)
    solution = solver.solve(level, may_stay=may_stay)
    if not solution.stays:
        with suppress(MazeError, OSError):
            _write(path, solution)
    return solution


def _edition() -> str:
    """Of the code that gave the answer, so that a mended solver never meets an old one."""
    folders = (resources.files(f"mazegame.{name}").iterdir() for name in ("world", "solving"))
    sources = sorted(file.read_bytes() for each in folders for file in each if file.is_file())
    return hashlib.sha256(b"".join(sources)).hexdigest()[:8]


def _read(path: Path, level: Level) -> Solution:
    with opened(path) as archive:
        kept: dict[str, Any] = {name: archive.array(name) for name in archive.entries}
        rules = replace(Rules.of(level), rewards=kept["rewards"])
        route = route_of(rules, kept["route"].tolist())
        solution = Solution(rules, route=route, stays=False, **{n: kept[n] for n in _ARRAYS})
        vars(solution).update({name: float(kept[name]) for name in _FIGURES})
    return solution


def _write(path: Path, solution: Solution) -> None:
    make_folder(path.parent)
    for old in newest_first(path.with_stem("solution"))[_MOST_KEPT - 1 :]:
        old.unlink()
    kept = {name: getattr(solution, name) for name in (*_ARRAYS, *_FIGURES)}
    with replacing(path) as file:
        np.savez(file, rewards=solution.rules.rewards, route=solution.route.actions, **kept)
