"""`mazegame.train`, and saving what it has trained."""

import os
from pathlib import Path

from mazegame.learners.naming import learner_named
from mazegame.setting_up import LevelLike, Switches, agent_for, goal_for, prepare, with_preset
from mazegame.storage.agents import save_agent
from mazegame.storage.checkpoints import Checkpoints, Savable
from mazegame.storage.files import Claim, refuse_to_replace
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.run import TrainingRun, check_minutes


def train(
    level: LevelLike | Agent,
    *,
    learner: str | type | None = None,
    seed: int | None = None,
    episodes: int | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    preset: str | None = None,
    save: str | os.PathLike[str] | None = None,
    force: bool = False,
    switch: Switches = (),
    every_episode: bool = False,
    **settings: float | None,
) -> Agent:
    """Train until solved, or for so many episodes or steps in all. Pass an agent to go on with it.

    `learner` is a name, or a class of your own. `settings` are the options of `mazegame train`,
    with underscores. It is saved only if `save` names a file.
    """
    check_minutes(minutes)
    given, goal = with_preset(preset, settings, Goal(episodes, steps))
    agent = agent_for(level, None if learner is None else learner_named(learner), seed, given)
    prepare(agent, switch, every_episode)
    run = TrainingRun(agent, goal_for(agent, goal), minutes)
    if save is None:
        run.finish()
        return agent
    refuse_to_replace(Path(save), force)
    with Claim(Path(save)) as claim:
        checkpoints = Checkpoints(Savable.agent(agent), claim)
        checkpoints.begin()
        with checkpoints.none_if_it_fails():
            run.finish(checkpoints.save_if_due)
        checkpoints.save_at_the_end()
    return agent


def save(agent: Agent, path: str | os.PathLike[str], force: bool) -> None:
    refuse_to_replace(Path(path), force)
    with Claim(Path(path)) as claim:
        save_agent(agent, claim.path, sole_writer=True)
