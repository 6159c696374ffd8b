"""Agent files: one `.npz` with everything needed to go on bit for bit, and no pickle."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, get_type_hints

import numpy as np

from mazegame.arrays import Array
from mazegame.errors import MAX_COUNT, MazeError, require_count
from mazegame.learners.learner import Saved
from mazegame.learners.registry import LEARNERS
from mazegame.learners.table import Table
from mazegame.solving.solver import Solution
from mazegame.storage import catalog, format_1, places
from mazegame.storage.about import About
from mazegame.storage.archive import Archive, opened, require
from mazegame.storage.files import Claim, claim_unused, replacing
from mazegame.storage.formats.reader import read_text
from mazegame.storage.formats.writer import level_text
from mazegame.storage.solutions import solve
from mazegame.text import printable
from mazegame.training.agent import Agent
from mazegame.training.checks import Checks
from mazegame.training.film import MOST_FRAMES, Film
from mazegame.training.goal import Goal
from mazegame.training.history import BUCKETS, RECENT, History
from mazegame.training.loop import Episode
from mazegame.training.settings import Settings
from mazegame.training.trainer import Trainer
from mazegame.world.actions import ACTIONS
from mazegame.world.level import MAX_SIDE, Level
from mazegame.world.states import GridSpace, StateSpace
from mazegame.world.tiles import Tile

FORMAT_VERSION = 2

_LEARNER = "learner."  # begins the entry of each of the learner's own arrays
_HISTORY = "history."


class Standing(NamedTuple):
    """How far on an agent is."""

    solved: bool
    steps: int


def claim_new_file(agent: Agent) -> Claim:
    """A file in the data folder, named for the agent."""
    name = f"{catalog.file_name(agent.level.title)}-{agent.seed}.npz"
    return claim_unused(places.trained_agents() / name)


def save_agent(agent: Agent, path: Path, *, sole_writer: bool = False) -> None:
    trainer, history = agent.trainer, vars(agent.history)
    learnt = trainer.learner.save()
    q = learnt.q
    same_as_q = [name for name, array in learnt.arrays.items() if _is_same(array, q)]
    level = agent.level
    about: About = {
        "level": {
            "title": level.title,
            "about": level.about,
            "numbers": dict(level.numbers),
            "wind": level.wind,
        },
        "learner": agent.settings.learner.name,
        "settings": dict(agent.settings.given),
        "seed": agent.seed,
        "steps": agent.steps,
        "seconds": agent.seconds,
        "random_state": trainer.rng.state,
        "episode": asdict(trainer.episode),
        "checks": asdict(agent.checks),
        "goal": asdict(agent.goal),
        "history": {k: v for k, v in history.items() if not isinstance(v, np.ndarray)},
        "lesson": [[state, *shown] for state, shown in agent.shown_route.items()],
        "switches": [(step, level_text(level)) for step, level in agent.switches],
        "learnt": dict(learnt.figures),
        "same_as_q": same_as_q,
    }
    contents: dict[str, Array] = {
        "format_version": np.array(FORMAT_VERSION),
        "about": np.array(json.dumps(about)),
        "grid": level.grid,
        **({} if level.own_rewards is None else {"own_rewards": level.own_rewards}),
        "q": q,
        **_meaning_of_rows(agent.rules.space),
        "film.times": np.array(agent.film.times, np.int64),
        "film.frames": np.array(agent.film.frames, np.float32),
        "visits": trainer.visits,
        "trail": trainer.trail,
        **{_HISTORY + k: v for k, v in history.items() if isinstance(v, np.ndarray)},
        **{_LEARNER + k: v for k, v in learnt.arrays.items() if k not in same_as_q},
    }
    with replacing(path, sole_writer=sole_writer) as file:
        np.savez(file, **contents)  # type: ignore[arg-type]


def load_agent(path: Path | str, level: Level | Solution | None = None) -> Agent:
    """With a level, the agent must be one that was trained on that grid under those rules."""
    with opened(Path(path)) as archive:
        return _restore(archive, _about(archive), level)


def peek(path: Path) -> tuple[str, Standing]:
    """An agent's learner and standing, without the cost of opening it."""
    with opened(path) as archive:
        about = _about(archive)
        is_solved = about["checks"]["solved_at_step"] is not None
        return str(about["learner"]), Standing(is_solved, int(about["steps"]))


def _meaning_of_rows(space: StateSpace) -> dict[str, Array]:
    if isinstance(space, GridSpace):  # whose numbering is plain enough
        return {}
    columns = space.columns(np.arange(space.count))
    return {f"states.{name}": column.astype(np.int16) for name, column in columns.items()}


def _is_same(one: Array, other: Array) -> bool:
    layouts = {(each.ctypes.data, each.shape, each.strides, each.dtype) for each in (one, other)}
    return len(layouts) == 1


def _about(archive: Archive) -> About:
    if archive.is_scout:
        raise MazeError(
            "this is a scout: use `scout train --resume`, `scout test` or `race --mode fog`"
        )
    version = archive.version
    if version > FORMAT_VERSION:
        raise MazeError("a newer version of mazegame saved this agent: upgrade to open it")
    if version == 1:
        return format_1.upgrade(archive)
    about: About = json.loads(archive.text("about"), parse_constant=lambda _: require(False))
    return about


def _restore(archive: Archive, about: About, wanted: Level | Solution | None) -> Agent:
    rewards = None
    if "own_rewards" in archive.entries:
        rewards = archive.array("own_rewards", 8 * MAX_SIDE**2).astype(float)
    grid = archive.array("grid", MAX_SIDE**2).view(np.uint8)
    level = Level(grid, **about["level"], own_rewards=rewards)
    require(level.grid.max() < len(Tile))
    expected = wanted.level if isinstance(wanted, Solution) else wanted
    if expected is not None and expected.fingerprint != level.fingerprint:
        raise MazeError(
            f"this agent is for another level ({level.title}, {level.rows}x{level.cols}):"
            " leave the level out to use its own"
        )
    # Opening a file never runs code, so a learner that is not ours comes back as its table.
    learner = LEARNERS.get(about["learner"]) or Table(printable(about["learner"]))
    settings = Settings(learner, **about["settings"])
    known = wanted if isinstance(wanted, Solution) else solve(settings.apply_to(level))
    agent = Agent(expected or level, settings, about["seed"], solution=known)
    _restore_trainer(archive, about, agent.trainer)
    agent.seconds, agent.goal = float(about["seconds"]), Goal(**about["goal"])
    agent.checks = _checked(Checks, about["checks"])
    agent.shown_route = {
        int(state): (int(left), int(action)) for state, left, action in about["lesson"]
    }
    agent.switches = [(int(step), read_text(text)) for step, text in about.get("switches", [])]
    if "film.times" in archive.entries:
        times, frames = archive.array("film.times"), archive.array("film.frames").astype(np.float32)
        agent.film = Film(
            [[int(step), int(episode)] for step, episode in times.tolist()], list(frames)
        )
        require(len(times) == len(frames) <= MOST_FRAMES)
    require(agent.steps < agent.checks.next_step and agent.seconds >= 0)
    require(all(0 <= action < ACTIONS for _, action in agent.shown_route.values()))
    return agent


def _restore_trainer(archive: Archive, about: About, trainer: Trainer) -> None:
    archive.fill("visits", trainer.visits)
    archive.fill("trail", trainer.trail)
    q = archive.array("q", trainer.visits.nbytes)
    require(q.shape == trainer.visits.shape and q.dtype == float and np.isfinite(q).all())
    arrays = {name: archive.array(_LEARNER + name) for name in archive.names_after(_LEARNER)}
    arrays |= dict.fromkeys(about["same_as_q"], q)
    trainer.learner.restore(Saved(arrays, about["learnt"], np.asarray(q, float)))
    trainer.rng.state = about["random_state"]  # type: ignore[assignment]
    trainer.steps = about["steps"]
    trainer.history = _history(archive, about["history"], trainer)
    episode = _checked(Episode, about["episode"])
    require_count("steps", trainer.steps, 0)
    require(0 <= episode.state < trainer.rules.states and episode.forced_action < ACTIONS)
    require(0 <= episode.last_start < trainer.visits.size and episode.moves >= 0)
    trainer.go_on_from(episode)


def _checked[Fields](kind: type[Fields], figures: Mapping[str, object]) -> Fields:
    """Compiled code trusts these numbers, so each must be of its field's type, and in range."""
    for name, field_type in get_type_hints(kind).items():
        value = figures[name]
        require(isinstance(value, field_type))
        require(not isinstance(value, int) or -1 <= value < MAX_COUNT)
    return kind(**figures)


def _history(archive: Archive, figures: Mapping[str, object], trainer: Trainer) -> History:
    history = History()
    require(figures.keys() <= vars(history).keys())
    vars(history).update(figures, every=None)
    most_bytes = 8 * max(BUCKETS, len(trainer.trail))
    for name, blank in vars(History()).items():
        if isinstance(blank, np.ndarray):
            setattr(history, name, archive.array(_HISTORY + name, most_bytes))
    if f"{_HISTORY}every" in archive.entries:
        history.every = archive.array(f"{_HISTORY}every").astype(float).reshape(-1, 2)
        require(len(history.every) >= history.episodes)
    require(history.reward_sums.shape == history.move_sums.shape == (BUCKETS,))
    require(0 <= history.episodes <= BUCKETS * history.width < MAX_COUNT)
    extremes = (history.best, history.worst) if history.episodes else ()
    require(all(isinstance(each, float) for each in (history.total, *extremes)))
    history.records = [[int(episode), int(moves)] for episode, moves in history.records]
    require(len(history.recent_rewards) == min(history.episodes, RECENT))
    require(history.best_path.max(initial=0) < trainer.rules.states)
    return history
