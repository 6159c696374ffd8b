"""Agent files: one `.npz` with everything needed to go on bit for bit, and no pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from mazegame.engine.agent import Agent, Goal, Progress
from mazegame.engine.errors import MazeError
from mazegame.engine.history import History
from mazegame.engine.learning.loop import Position
from mazegame.engine.level import Level, Tile
from mazegame.engine.settings import Settings
from mazegame.engine.solver import Solution
from mazegame.storage.files import blaming, replacing, require_file

FORMAT_VERSION = 1

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, ValueError, TypeError, LookupError, AttributeError,
    OverflowError, NotImplementedError,
)  # fmt: skip


def save_agent(agent: Agent, path: Path, *, sole_writer: bool = False) -> None:
    history = vars(agent.history)
    arrays = {f"history.{k}": v for k, v in history.items() if isinstance(v, np.ndarray)}
    about = {
        "level": {key: getattr(agent.level, key) for key in ("title", "about", "numbers")},
        "settings": asdict(agent.settings),
        "seed": agent.seed,
        "random_state": agent.luck.state,
        "position": agent.position._asdict(),
        "progress": asdict(agent.progress),
        "goal": asdict(agent.goal),
        "history": {k: v for k, v in history.items() if not isinstance(v, np.ndarray)},
    }
    contents: dict[str, Any] = {
        "format_version": FORMAT_VERSION, "about": json.dumps(about), "grid": agent.level.grid,
        **arrays, **dict(_tables(agent)),
    }  # fmt: skip
    with replacing(path, sole_writer=sole_writer) as file:
        np.savez(file, **contents)


def load_agent(path: Path | str, level: Level | Solution | None = None) -> Agent:
    """With a level, the agent must be one that was trained on that grid under those rules."""
    with blaming(path):
        require_file(Path(path))
        try:
            with Path(path).open("rb") as opened, np.load(opened, allow_pickle=False) as file:
                return _restore(file, level)
        except MazeError:
            raise
        except _DAMAGE:
            raise MazeError(
                "this is not an agent file, or it is cut off: copy it again, or train a new one"
            ) from None


def _restore(file: Any, wanted: Level | Solution | None) -> Agent:
    if int(file["format_version"]) > FORMAT_VERSION:
        raise MazeError("a newer version of mazegame saved this agent: upgrade to open it")
    about = json.loads(str(file["about"]))
    level = Level(file["grid"], **about["level"])
    if level.grid.max() >= len(Tile):
        raise ValueError("unknown tile")
    expected = wanted.level if isinstance(wanted, Solution) else wanted
    if expected is not None and expected.fingerprint != level.fingerprint:
        raise MazeError(
            f"this agent is for another level ({level.title}, {level.rows}x{level.cols}):"
            " leave the level out to use its own"
        )
    agent = Agent(wanted or level, Settings(**about["settings"]), about["seed"])
    for name, table in _tables(agent):
        np.copyto(table, file[name].reshape(table.shape), casting="equiv")
    agent.luck.state = about["random_state"]
    agent.position = Position(**about["position"])
    agent.progress, agent.goal = Progress(**about["progress"]), Goal(**about["goal"])
    arrays = {n.removeprefix("history."): file[n] for n in file if n.startswith("history.")}
    agent.history = History(**about["history"], **arrays)
    if not (0 <= agent.position.state < agent.rules.states and np.isfinite(agent.q).all()):
        raise ValueError("not a state that training leaves")
    return agent


def _tables(agent: Agent) -> Iterator[tuple[str, Any]]:
    """Every array that the loop writes, by its name in the file."""
    yield "q", agent.table.q.reshape(-1, 4)
    yield from {"best": agent.table.best, "ties": agent.table.ties}.items()
    yield from {"visits": agent.visits, "trail": agent.trail}.items()
    yield from _flattened("memory", agent.memory)


def _flattened(name: str, memory: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(memory, np.ndarray):
        yield name, memory
        return
    for field in getattr(memory, "_fields", ()):
        yield from _flattened(f"{name}.{field}", getattr(memory, field))
