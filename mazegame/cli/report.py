"""What `train` and `show` say about an agent."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from mazegame.cli.drawing import WIDEST, draw, draw_route
from mazegame.cli.output import table
from mazegame.engine.agent import Agent
from mazegame.engine.judge import Greedy
from mazegame.engine.rules import Action
from mazegame.text import count, number

_ENDINGS = {"exit": "the treasure", "trap": "a trap", "loop": "a loop"}


def as_json(agent: Agent, greedy: Greedy) -> dict[str, Any]:
    history = agent.history
    walk = {
        "outcome": greedy.outcome, "moves": greedy.moves, "reward": greedy.reward,
        "value": greedy.value if math.isfinite(greedy.value) else None,
    }  # fmt: skip
    if greedy.exit_chance is not None:
        walk["exit_chance"] = greedy.exit_chance
    best_path = None
    if history.records:
        best_path = {"moves": history.records[-1][1], "episode": history.records[-1][0]}
    return {
        "level": agent.level.title,
        "learner": agent.learner.name,
        "seed": agent.seed,
        "episodes": agent.episodes,
        "steps": agent.steps,
        "epsilon": agent.epsilon,
        "seconds": agent.progress.seconds,
        "solved": greedy.solved,
        "solved_at_episode": _solved_at(agent) if greedy.solved else None,
        "par": agent.solution.par,
        "optimal_value": agent.solution.optimal_value + 0.0,
        "greedy": walk,
        "best_path": best_path,
        "reward": {key: getattr(history, key) for key in ("best", "worst", "mean", "last_100")},
    }


def summary(agent: Agent, greedy: Greedy) -> str:
    history, solution = agent.history, agent.solution
    trained = f"{count(agent.episodes, 'episode')}, {count(agent.steps, 'step')}"
    value = f"value {number(greedy.value, 6)}"
    if not math.isfinite(greedy.value):
        value = "can go on for ever"
    values = f"{value}, optimum {number(solution.optimal_value, 6)}"
    rows = [
        ["Result", f"Solved at episode {_solved_at(agent):,}" if greedy.solved else "Not solved"],
        ["Trained", f"{trained}, {agent.progress.seconds:.2f} s; epsilon {agent.epsilon:.3g}"],
        ["Greedy", f"{greedy}, par {solution.par}; {values}"],
    ]
    if has_seen_the_shortest(agent, greedy):
        episode, moves = history.records[-1]
        rows.append(["Shortest", f"{count(moves, 'move')}, found in episode {episode:,}"])
    if agent.episodes:
        names = "best", "worst", "mean", "last_100"
        figures = (f"{n.replace('_', ' ')} {number(getattr(history, n))}" for n in names)
        rows.append(["Reward", ", ".join(figures)])
    return table(rows, left=2)


def has_seen_the_shortest(agent: Agent, greedy: Greedy) -> bool:
    """Episodes make random moves too, so the greedy walk can be shorter than all of them."""
    records = agent.history.records
    return bool(records) and (greedy.outcome != "exit" or records[-1][1] <= greedy.moves)


def heading(agent: Agent) -> str:
    level = agent.level
    return f"{level.title} ({level.rows}x{level.cols}): {agent.learner.name}, seed {agent.seed}"


def is_drawable(agent: Agent) -> bool:
    return max(agent.level.rows, agent.level.cols) <= WIDEST


def q_table(agent: Agent) -> str:
    rules, q = agent.rules, agent.q
    rows = [["cell", *(action.name.lower() for action in Action), "best"]]
    for state in np.flatnonzero(rules.standable).tolist():
        best = Action(q[state].argmax()).name.lower() if agent.visits[state].any() else "?"
        cell = f"{rules.cell(state)}{' with key' * rules.has_key(state)}"
        rows.append([cell, *(f"{value:.3f}" for value in q[state].tolist()), best])
    return f"\nQ-table\n{table(rows)}"


def walk(agent: Agent, greedy: Greedy) -> Iterator[str]:
    """The greedy walk move by move, with a board for each where the level is small."""
    yield "\nGreedy walk"
    for move, state in enumerate(greedy.states):
        cell = agent.rules.cell(state)
        how = (
            f"Move {move}: {Action(greedy.actions[move - 1]).name.lower()} to"
            if move
            else "Start at"
        )
        slipped = move and greedy.directions[move - 1] != greedy.actions[move - 1]
        yield f"{how} {cell}{', by a slip' if slipped else ''}"
        if agent.level.grid.size <= 625:
            yield draw(agent.level, {cell: "@"}) + "\n"
    ending = _ENDINGS[greedy.outcome]
    yield f"It ends in {ending} after {count(greedy.moves, 'move')}, with reward {greedy.reward:g}."


def shortest_path(agent: Agent) -> Iterator[str]:
    if len(agent.history.best_path) and is_drawable(agent):
        episode, moves = agent.history.records[-1]
        states = [agent.rules.start, *agent.history.best_path.tolist()]
        yield f"\nShortest path seen: {count(moves, 'move')}, in episode {episode:,}"
        yield draw_route(agent.rules, states)
        if moves <= 100:
            yield " ".join(f"({row},{col})" for row, col in map(agent.rules.cell, states))


def _solved_at(agent: Agent) -> int:
    first = agent.progress.solved_at_episode
    return agent.episodes if first is None else first
