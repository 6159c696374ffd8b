from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
import numpy as np

from mazegame.cli import options, report
from mazegame.cli.drawing import ARROWS, WIDEST, draw
from mazegame.cli.output import say, say_json, table, tell
from mazegame.cli.progress import busy
from mazegame.errors import MazeError
from mazegame.solving.grade import FROZEN_LAKE_ORDER, ForeignTable, Grade, Order, grade
from mazegame.solving.solver import Solution
from mazegame.storage.catalog import load_solved
from mazegame.storage.tables import parse_order, read_table
from mazegame.text import count, number
from mazegame.training.settings import RULE_OPTIONS, Settings
from mazegame.world.actions import ACTION_NAMES

_MOST_LISTED = 10
_MOST_BOARDS = 3


@click.command("grade")
@click.argument("level")
@click.argument("file", metavar="TABLE", type=options.FILE)
@options.action_order
@options.numbers(RULE_OPTIONS.values())
@options.as_json
def command(
    level: str, file: Path, actions: str | None, as_json: bool, **numbers: float | None
) -> int:
    """Judge a Q-table or policy that was made elsewhere.

    TABLE is .npy or CSV, by state or by row and column. The status is 0 if it is solved, else 1.
    """
    if ".py:" in file.name:
        raise MazeError(f"{file} is a learner: `train --learner` it with --save, and grade that")
    order = None if actions is None else parse_order(actions)
    with busy("Grading"):
        solution = load_solved(level, Settings().changed(**numbers).apply_to)
        graded = read_table(file, solution, order)
        result = grade(solution, graded)
    if as_json:
        say_json(_as_json(solution, result))
    else:
        say("\n".join(_report(solution, graded, result)))
    if order := result.better_order:
        whose = ", as Gymnasium's FrozenLake does" if order == FROZEN_LAKE_ORDER else ""
        hint = f"It is solved if it orders its actions otherwise{whose}: --actions {_named(order)}"
        if as_json:
            tell(hint)
        else:
            say(f"\n{hint}")
    return int(not result.greedy.solved)


def _named(order: Order) -> str:
    return ",".join(action.name.lower() for action in order)


def _as_json(solution: Solution, result: Grade) -> dict[str, object]:
    cells = map(solution.rules.space.cell, result.wrong.tolist())
    return {
        "level": solution.level.title,
        "solved": result.greedy.solved,
        "par": solution.par,
        "optimal_value": solution.optimal_value + 0.0,
        "greedy": report.greedy_as_json(result.greedy),
        "states": len(solution.reachable),
        "wrong_states": len(result.wrong),
        "wrong_cells": sorted(set(cells)),
        "max_error": result.max_error,
        "solved_with_actions": result.better_order and _named(result.better_order),
    }


def _report(solution: Solution, graded: ForeignTable, result: Grade) -> Iterator[str]:
    level, greedy = solution.level, result.greedy
    wrong = f"{len(result.wrong):,} of {count(len(solution.reachable), 'state')}"
    if greedy.solved and len(result.wrong):
        wrong += ", which cost little or nothing from the start"
    rows = [
        ["Result", "Solved" if greedy.solved else "Not solved"],
        ["Greedy", report.greedy_line(greedy, solution)],
        ["Wrong", wrong],
    ]
    if result.max_error is not None:
        rows.append(["Q", f"at most {number(result.max_error)} from the exact Q"])
    yield f"{level.title} ({level.rows}x{level.cols})\n\n{table(rows, left=2)}"
    if max(level.rows, level.cols) <= WIDEST:
        yield from _drawings(solution, graded, result)


def _drawings(solution: Solution, graded: ForeignTable, result: Grade) -> Iterator[str]:
    space, policy, wrong = solution.rules.space, graded.q().argmax(axis=1), set(result.wrong)
    wrong_first = np.concatenate([result.wrong, np.setdiff1d(solution.reachable, result.wrong)])
    for situation, states in islice(space.by_situation(wrong_first), _MOST_BOARDS):
        marks = {space.cell(s): "X" if s in wrong else ARROWS[policy[s]] for s in states.tolist()}
        title = situation.caption("Its moves, and X where one is wrong")
        yield f"\n{title}\n{draw(solution.level, space.marks(situation) | marks)}"
    if wrong:
        yield ""
    for state in result.wrong[:_MOST_LISTED].tolist():
        chosen, best = ACTION_NAMES[policy[state]], ACTION_NAMES[solution.policy[state]]
        yield f"At {space.describe(state)} it goes {chosen}, where {best} is best."
    if len(wrong) > _MOST_LISTED:
        yield f"And {len(wrong) - _MOST_LISTED:,} more."
