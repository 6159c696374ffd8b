"""An agent's history and Q-table as CSV. They hold numbers only, so no cell can be a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from mazegame.engine.agent import Agent
from mazegame.engine.rules import Action
from mazegame.storage.files import replacing


def write_history(agent: Agent, path: Path) -> None:
    """A row for each episode, or in a long run for each stretch of episodes, with its means."""
    ends, rewards, moves = agent.history.curve()
    columns = ends, np.diff(ends, prepend=0), rewards, moves
    rows = zip(*(column.tolist() for column in columns), strict=True)
    _write(path, ("episode", "episodes_in_row", "reward", "moves"), rows)


def write_q_table(agent: Agent, path: Path) -> None:
    """A row for each state in which a rat can stand."""
    states = np.flatnonzero(agent.rules.standable)
    key, row, column = np.unravel_index(states, (2, *agent.level.grid.shape))
    columns = states, row, column, key, *agent.q[states].T, agent.visits[states].sum(axis=1)
    names = "state", "row", "column", "has_key", *(a.name.lower() for a in Action), "visits"
    _write(path, names, zip(*(column.tolist() for column in columns), strict=True))


def _write(path: Path, names: Sequence[str], rows: Iterable[Sequence[float]]) -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        writer = csv.writer(text)
        writer.writerow(names)
        writer.writerows(rows)
        text.detach()
