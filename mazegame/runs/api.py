"""`mazegame.solve` and `mazegame.train`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazegame.engine import solver
from mazegame.engine.agent import Agent, Goal
from mazegame.engine.errors import MazeError
from mazegame.engine.level import Level
from mazegame.engine.settings import PRESETS, Settings
from mazegame.runs.session import Session, check_minutes
from mazegame.storage.catalog import load_solved
from mazegame.storage.files import Claim, refuse_to_replace

LevelLike = Level | str | os.PathLike[str]


def solve(level: LevelLike) -> solver.Solution:
    """The exact answer: `par`, `optimal_value`, `path`, and `values` by state."""
    return solver.solve(level) if isinstance(level, Level) else load_solved(level)


def train(
    level: LevelLike | Agent,
    *,
    seed: int | None = None,
    episodes: int | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    preset: str | None = None,
    save: str | os.PathLike[str] | None = None,
    force: bool = False,
    **settings: Any,
) -> Agent:
    """Train until solved, or for so many episodes or steps in all. Pass an agent to go on with it.

    `settings` are the options of `mazegame train`, with underscores. Nothing is written unless
    `save` names a file.
    """
    session = prepare(level, seed, Goal(episodes, steps), minutes, preset, settings)
    if save is not None:
        refuse_to_replace(Path(save), force)
        session.file = Claim(Path(save))
    try:
        session.save()  # a place that cannot be written is found before any training
        session.run()
    finally:
        if session.file:
            session.file.release()
    return session.agent


def prepare(
    subject: LevelLike | Agent, seed: int | None, goal: Goal, minutes: float | None,
    preset: str | None, options: dict[str, Any],
) -> Session:  # fmt: skip
    """A session for a new agent on a level, or for one that goes on."""
    check_minutes(minutes)
    changes, goal = with_preset(preset, options, goal)
    if not isinstance(subject, Agent):
        settings = Settings(**changes)
        return Session(Agent(solve(subject), settings, seed), goal, minutes)
    fixed = {"seed": subject.seed, "learner": subject.learner.name}
    fixed["initial_q"] = subject.tuning.initial_q
    for name, value in ({"seed": seed} | changes).items():
        if name in fixed and value not in (None, fixed[name]):
            name = name.replace("_", "-")
            raise MazeError(f"an agent keeps its {name}: leave that out, or train a new agent")
    subject.change(**changes)
    if goal.is_solving and not subject.goal.is_met(subject):
        goal = subject.goal
    return Session(subject, goal, minutes)


def with_preset(
    preset: str | None, options: dict[str, Any], goal: Goal
) -> tuple[dict[str, Any], Goal]:
    """The settings that were given, on top of the preset's, and the goal."""
    given = {name: value for name, value in options.items() if value is not None}
    if preset is None:
        return given, goal
    if preset not in PRESETS:
        raise MazeError(f"unknown preset '{preset}': choose from {', '.join(PRESETS)}")
    settings, episodes = PRESETS[preset]
    classic: dict[str, Any] = settings.changed(**given).given()
    return classic | given, replace(goal, episodes=episodes) if goal.is_solving else goal
