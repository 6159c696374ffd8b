"""Agent files: one `.npz` with everything needed to go on bit for bit, and no pickle."""

import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib import format as npy

from mazegame.engine.agent import Agent, Goal, Progress
from mazegame.engine.errors import MazeError
from mazegame.engine.history import BUCKETS, RECENT, History
from mazegame.engine.learning.loop import Position
from mazegame.engine.level import MAX_SIDE, Level, Tile
from mazegame.engine.settings import MAX_COUNT, Settings
from mazegame.engine.solver import Solution
from mazegame.storage import catalog, places
from mazegame.storage.files import Claim, blaming, claim_unused, replacing, require_file

FORMAT_VERSION = 2

_MOST_BYTES_OF_TEXT = 200_000_000
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, tokenize.TokenError, SyntaxError, EOFError, ValueError,
    TypeError, LookupError, AttributeError, OverflowError, RuntimeError,
)  # fmt: skip


class Standing(NamedTuple):
    """How far on an agent is."""

    solved: bool
    steps: int


def claim_new_file(agent: Agent) -> Claim:
    """A file in the data folder, named for the agent."""
    name = f"{catalog.file_name(agent.level.title)}-{agent.seed}.npz"
    return claim_unused(places.trained_agents() / name)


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
        "lesson": [[state, *shown] for state, shown in agent.lesson.items()],
    }
    contents: dict[str, Any] = {
        "format_version": FORMAT_VERSION, "about": json.dumps(about), "grid": agent.level.grid,
        **arrays, **dict(_tables(agent)), "q": agent.q,
    }  # fmt: skip
    if agent.learner.rewrites_q(agent.memory):
        contents["memory.q"] = agent.ranking
    with replacing(path, sole_writer=sole_writer) as file:
        np.savez(file, **contents)


def load_agent(path: Path | str, level: Level | Solution | None = None) -> Agent:
    """With a level, the agent must be one that was trained on that grid under those rules."""
    with _opened(Path(path)) as file:
        return _restore(file, level)


def peek(path: Path) -> tuple[str, Standing]:
    """An agent's learner and standing, without the cost of opening it."""
    with _opened(path) as file:
        about = _about(file)
        progress = about["progress"]
        standing = Standing(progress["solved_at_step"] is not None, int(progress["steps"]))
        return str(about["settings"]["learner"]), standing


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with blaming(path):
        require_file(path)
        try:
            with zipfile.ZipFile(path) as file:
                yield file
        except MazeError:
            raise
        except _DAMAGE:
            raise MazeError(
                "this is not an agent file, or it is damaged: copy it again, or train a new one"
            ) from None


def _array(file: zipfile.ZipFile, name: str, most_bytes: int) -> Any:
    """NumPy sets aside whatever memory a header claims, so the claim is checked first."""
    with file.open(f"{name}.npy") as entry:
        is_first_version = npy.read_magic(entry) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, kind = read_header(entry)
        _require(0 <= math.prod(shape) * kind.itemsize <= most_bytes)
        entry.seek(0)
        return npy.read_array(entry, allow_pickle=False)


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("not something that training leaves")


def _about(file: zipfile.ZipFile) -> Any:
    if int(_array(file, "format_version", 8)) > FORMAT_VERSION:
        raise MazeError("a newer version of mazegame saved this agent: upgrade to open it")
    text = str(_array(file, "about", _MOST_BYTES_OF_TEXT))
    return json.loads(text, parse_constant=lambda _: _require(False))


def _restore(file: zipfile.ZipFile, wanted: Level | Solution | None) -> Agent:
    about = _about(file)
    level = Level(_array(file, "grid", MAX_SIDE**2), **about["level"])
    _require(level.grid.max() < len(Tile))
    expected = wanted.level if isinstance(wanted, Solution) else wanted
    if expected is not None and expected.fingerprint != level.fingerprint:
        raise MazeError(
            f"this agent is for another level ({level.title}, {level.rows}x{level.cols}):"
            " leave the level out to use its own"
        )
    agent = Agent(wanted or level, Settings(**about["settings"]), about["seed"])
    for name, table in _tables(agent):
        entry = "memory.q" if name == "q" and "memory.q.npy" in file.namelist() else name
        stored = _array(file, entry, table.nbytes)
        np.copyto(table, stored.reshape(table.shape), casting="equiv")
    agent.luck.state = about["random_state"]
    stored_position = zip(agent.position, Position(**about["position"]), strict=True)
    agent.position = Position._make(type(usual)(stored) for usual, stored in stored_position)
    agent.progress, agent.goal = Progress(**about["progress"]), Goal(**about["goal"])
    agent.history = _history(file, about["history"], agent)
    agent.lesson = {int(s): (int(left), int(a)) for s, left, a in about.get("lesson", [])}
    _require(0 <= agent.position.state < agent.rules.states and np.isfinite(agent.ranking).all())
    figures = *agent.position, *vars(agent.progress).values()
    _require(
        all(each is None or -1 <= each < MAX_COUNT for each in figures if type(each) is not float)
    )
    _require(0 <= agent.steps < agent.progress.next_check and agent.progress.seconds >= 0)
    _require(0 <= agent.position.last_start < agent.visits.size and agent.position.moves >= 0)
    _require(all(0 <= action < 4 for _, action in agent.lesson.values()))
    return agent


def _history(file: zipfile.ZipFile, figures: dict[str, Any], agent: Agent) -> History:
    most_bytes = 8 * max(BUCKETS, len(agent.trail))
    names = [name for name, value in vars(History()).items() if isinstance(value, np.ndarray)]
    history = History(**figures, **{n: _array(file, f"history.{n}", most_bytes) for n in names})
    _require(history.reward_sums.shape == history.move_sums.shape == (BUCKETS,))
    _require(0 <= history.episodes <= BUCKETS * history.width < MAX_COUNT)
    extremes = (history.best, history.worst) if history.episodes else ()
    _require(all(isinstance(each, float) for each in (history.total, *extremes)))
    history.records = [[int(episode), int(moves)] for episode, moves in history.records]
    _require(len(history.recent_rewards) == min(history.episodes, RECENT))
    _require(history.best_path.max(initial=0) < agent.rules.states)
    return history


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
