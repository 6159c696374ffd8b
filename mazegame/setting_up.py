"""From what a person asked for to an agent and its goal, for the commands and for Python."""

import os
import re
from collections.abc import Mapping, Sequence

from mazegame.errors import MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.naming import DEFAULT_LEARNER, are_alike
from mazegame.learners.options import Given
from mazegame.learners.tabular import INITIAL_Q
from mazegame.solving import solver
from mazegame.storage import solutions
from mazegame.storage.catalog import load_solved
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.settings import PRESETS, Settings, overridden
from mazegame.world.level import Level

LevelLike = Level | str | os.PathLike[str]
Switches = str | Sequence[str] | Mapping[int, LevelLike]  # `STEP:LEVEL`, or levels by step


def solve(level: LevelLike, *, may_stay: bool = False) -> solver.Solution:
    """The exact answer: `par`, `optimal_value`, `path`, and `values` and `q` by state.

    With `may_stay`, a level whose best plan is never to leave is solved too.
    """
    if isinstance(level, Level):
        return solutions.solve(level, may_stay=may_stay)
    return load_solved(level, may_stay=may_stay)


def prepare(agent: Agent, switches: Switches, every_episode: bool) -> None:
    if switches:
        agent.plan_switches(levels_by_step(switches))
    if every_episode:
        agent.history.keep_every_episode()


def levels_by_step(switches: Switches) -> list[tuple[int, Level]]:
    if not isinstance(switches, Mapping):
        texts = [switches] if isinstance(switches, str) else switches
        found = [re.fullmatch(r"\s*(\d{1,18}):(.+)", str(text)) for text in texts]
        if not all(found):
            raise MazeError("write a switch as STEP:LEVEL, such as 3000:shortcut-opened")
        switches = {int(each[1]): each[2] for each in found if each}
    return [(step, solve(level).level) for step, level in switches.items()]


def agent_for(
    subject: LevelLike | Agent, learner: Algorithm | None, seed: int | None, given: Given
) -> Agent:
    """A new agent on a level, or one that goes on."""
    if not isinstance(subject, Agent):
        settings = Settings(learner or DEFAULT_LEARNER, **given)
        return Agent(solve(subject), settings, seed)
    first_q = subject.settings.given.get(INITIAL_Q.name, subject.trainer.task.usual_initial_q)
    for name, asked, fixed in (
        ("seed", seed, subject.seed),
        ("learner", learner and are_alike(learner, subject.settings.learner), True),
        (INITIAL_Q.flag, given.get(INITIAL_Q.name), first_q),
    ):
        if asked not in (None, fixed):
            raise MazeError(f"an agent keeps its {name}: leave that out, or train a new agent")
    if learner and not subject.can_learn:
        subject.trainer.resume_as(subject.settings.for_learner(learner))
    subject.require_learner()
    subject.change(changes=given)
    return subject


def goal_for(agent: Agent, asked: Goal) -> Goal:
    """With no limit asked for, an agent first finishes the run that it was stopped in."""
    return agent.goal if asked.is_solving and not agent.has_met(agent.goal) else asked


def with_preset(
    preset: str | None, options: Mapping[str, float | None], goal: Goal
) -> tuple[Given, Goal]:
    """The settings that were given, on top of the preset's, and the goal."""
    # `lambda` is a word of Python's, so it may be written `lambda_`.
    given = {name.rstrip("_"): value for name, value in options.items() if value is not None}
    if preset is None:
        return given, goal
    if preset not in PRESETS:
        raise MazeError(f"unknown preset '{preset}': choose from {', '.join(PRESETS)}")
    settings, episodes = PRESETS[preset]
    return overridden(settings.given, given), Goal(episodes) if goal.is_solving else goal
