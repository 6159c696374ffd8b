"""Histories and Q-tables as CSV. No cell can be a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from mazegame.arrays import Array
from mazegame.storage.files import replacing
from mazegame.text import printable
from mazegame.training.agent import Agent
from mazegame.training.results import Result
from mazegame.world.actions import ACTION_NAMES


def write_history(agent: Agent, path: Path) -> None:
    """A row for each episode, or in a long run for each stretch of episodes, with its means."""
    ends, rewards, moves = agent.history.curve()
    columns = ends, np.diff(ends, prepend=0), rewards, moves
    rows = zip(*(column.tolist() for column in columns), strict=True)
    _write(path, ("episode", "episodes_in_row", "reward", "moves"), rows)


def write_q_table(agent: Agent, path: Path) -> None:
    """A row for each state in which a rat can stand."""
    states = np.flatnonzero(agent.rules.standable)
    snapshot = agent.snapshot()
    columns: dict[str, Array] = {"state": states, **agent.rules.space.columns(states)}
    columns |= zip(ACTION_NAMES, snapshot.q(states).T, strict=True)
    if (visits := snapshot.visits(states)) is not None:
        columns["visits"] = visits.sum(axis=1)
    _write(path, list(columns), zip(*(each.tolist() for each in columns.values()), strict=True))


def _write(path: Path, names: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        writer = csv.writer(text)
        writer.writerow(names)
        writer.writerows(rows)
        text.detach()


def write_episodes(results: Sequence[Result], path: Path) -> None:
    """A row for each episode of each run of a comparison."""

    def rows() -> Iterator[Sequence[object]]:
        for result in results:
            # A user's file name could start a formula.
            variant = re.sub(r"^(?=[=+@\s-])", "'", printable(result.label))
            for trial in result.trials:
                assert trial.every is not None
                for episode, (reward, moves) in enumerate(trial.every.tolist(), 1):
                    yield variant, trial.seed, episode, int(moves), reward

    _write(path, ("variant", "seed", "episode", "moves", "reward"), rows())
