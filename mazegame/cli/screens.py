"""Opens the game for the commands that have a screen."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from mazegame.cli.output import say, takes_unicode, tell
from mazegame.errors import MazeError
from mazegame.learners.learner import Algorithm
from mazegame.learners.naming import learner_named
from mazegame.solving.solver import Solution
from mazegame.storage import catalog
from mazegame.storage.solutions import solve
from mazegame.text import printable
from mazegame.training.agent import Agent
from mazegame.training.settings import Settings
from mazegame.world.level import Level
lazy from mazegame.learners.own.source import OwnClass
lazy from mazegame.learners.table import Table
lazy from mazegame.storage.agents import load_agent
lazy from mazegame.storage.tables import is_agent_file, parse_order, read_table
lazy from mazegame.tui.app import MazeApp
lazy from mazegame.tui.shell import Shell
lazy from mazegame.tui.terminal import guard, read_keys_as

_STUCK_SECONDS = 5.0


def level_and_agent(
    level: str | None, file: Path | None, actions: str | None, default: Callable[[], Level]
) -> tuple[Solution, Agent | None]:
    """With an agent and no level, the level is the agent's own."""
    if file is None and actions is None:
        return catalog.load_solved(level) if level else solve(default()), None
    if file is not None and not is_agent_file(file):
        if level is None:
            raise MazeError(f"{file}: a table does not say which level it is for: name the level")
        solution = catalog.load_solved(level)
        table = read_table(file, solution, None if actions is None else parse_order(actions))
        name = printable(file.name).replace(":", " ")
        return solution, Agent(solution, Settings(Table(name, table.q(), table.has_q)))
    if file is None or actions is not None:
        raise MazeError("--actions is for a table made elsewhere, as in --agent q.npy")
    if level is not None:
        solution = catalog.load_solved(level)
        return solution, load_agent(file, solution)
    agent = load_agent(file)
    return agent.solution if agent.solution.level == agent.level else solve(agent.level), agent


def learner_for_screen(name: str) -> Algorithm:
    learner = learner_named(name)
    return replace(learner, time_limit=_STUCK_SECONDS) if isinstance(learner, OwnClass) else learner


def open_game(first: Callable[[Shell], object], ascii_only: bool) -> int:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise MazeError(
            "the game needs a terminal: connect with `ssh -t`,"
            " or use `mazegame train`, which needs none"
        )
    ascii_only = ascii_only or click.get_current_context().find_root().params["ascii_only"]
    ascii_only = ascii_only or not takes_unicode(sys.stderr)
    app = MazeApp(first, ascii_only=ascii_only)
    guard(app.keep_work, app.stop)
    read_keys_as(sys.stdin.encoding)
    try:
        app.run()
    finally:
        for problem in app.close_work():
            tell(f"mazegame: {problem}")
    for line in app.parting_lines:
        say(line)
    return app.return_code or 0
