"""What `train` and `show` say about an agent."""

import math
from collections.abc import Iterator

import numpy as np

from mazegame.cli.drawing import WIDEST, draw, draw_route
from mazegame.cli.output import table
from mazegame.solving.judge import Greedy
from mazegame.solving.routes import LOOP
from mazegame.solving.solver import Solution
from mazegame.text import count, number
from mazegame.training.agent import Agent
from mazegame.world.actions import ACTION_NAMES
from mazegame.world.tiles import OUTCOMES

_MOST_CELLS_PER_MOVE = 625  # for a board to be drawn at each move
_MOST_CELLS_LISTED = 100


def greedy_as_json(greedy: Greedy) -> dict[str, object]:
    facts: dict[str, object] = {
        "outcome": greedy.outcome,
        "moves": greedy.moves,
        "reward": greedy.reward,
        "value": greedy.value if math.isfinite(greedy.value) else None,
    }
    if greedy.exit_chance is not None:
        facts["exit_chance"] = greedy.exit_chance
    return facts


def as_json(agent: Agent, greedy: Greedy) -> dict[str, object]:
    history = agent.history
    best_path = None
    if history.records:
        best_path = {"moves": history.records[-1][1], "episode": history.records[-1][0]}
    return {
        "level": agent.level.title,
        "learner": agent.settings.learner.name,
        "seed": agent.seed,
        "episodes": agent.episodes,
        "steps": agent.steps,
        "epsilon": agent.epsilon,
        "seconds": agent.seconds,
        "solved": greedy.solved,
        "solved_at_episode": _solved_at(agent) if greedy.solved else None,
        "par": agent.solution.par,
        "optimal_value": agent.solution.optimal_value + 0.0,
        "greedy": greedy_as_json(greedy),
        "best_path": best_path,
        "reward": {key: getattr(history, key) for key in ("best", "worst", "mean", "last_100")},
    }


def greedy_line(greedy: Greedy, solution: Solution) -> str:
    value = f"value {number(greedy.value, 6)}"
    if not math.isfinite(greedy.value):
        value = "no finite value"
    return f"{greedy}, par {solution.par}; {value}, optimum {number(solution.optimal_value, 6)}"


def summary(agent: Agent, greedy: Greedy) -> str:
    history, solution = agent.history, agent.solution
    trained = f"{count(agent.episodes, 'episode')}, {count(agent.steps, 'step')}"
    epsilon = "" if agent.epsilon is None else f"; epsilon {agent.epsilon:.3g}"
    rows = [
        ["Result", f"Solved at episode {_solved_at(agent):,}" if greedy.solved else "Not solved"],
        ["Trained", f"{trained}, {agent.seconds:.2f} s{epsilon}"],
        ["Greedy", greedy_line(greedy, solution)],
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
    level, learner = agent.level, agent.settings.learner
    return f"{level.title} ({level.rows}x{level.cols}): {learner.name}, seed {agent.seed}"


def is_drawable(agent: Agent) -> bool:
    return max(agent.level.rows, agent.level.cols) <= WIDEST


def q_table(agent: Agent) -> str:
    rules, snapshot = agent.rules, agent.snapshot()
    q, policy, has_tried = snapshot.q(), snapshot.policy(), snapshot.has_tried()
    rows = [["cell", *ACTION_NAMES, "best"]]
    for state in np.flatnonzero(rules.standable).tolist():
        best = ACTION_NAMES[policy[state]] if has_tried[state] else "?"
        cell = rules.space.describe(state)
        rows.append([cell, *(f"{value:.3f}" for value in q[state].tolist()), best])
    return f"\nQ-table\n{table(rows)}"


def walk(agent: Agent, greedy: Greedy) -> Iterator[str]:
    """The greedy walk move by move, with a board for each where the level is small."""
    space = agent.rules.space
    yield "\nGreedy walk"
    for move, state in enumerate(greedy.states):
        cell = space.cell(state)
        how = f"Move {move}: {ACTION_NAMES[greedy.actions[move - 1]]} to" if move else "Start at"
        slipped = move and greedy.directions[move - 1] != greedy.actions[move - 1]
        yield f"{how} {cell}{', by a slip' if slipped else ''}"
        if agent.level.grid.size <= _MOST_CELLS_PER_MOVE:
            yield draw(agent.level, space.marks(space.situation(state)) | {cell: "@"}) + "\n"
    ending = "a loop" if greedy.outcome == LOOP else OUTCOMES[greedy.outcome].words
    yield f"It ends in {ending} after {count(greedy.moves, 'move')}, with reward {greedy.reward:g}."


def shortest_path(agent: Agent) -> Iterator[str]:
    if len(agent.history.best_path) and is_drawable(agent):
        episode, moves = agent.history.records[-1]
        states = [agent.rules.start, *agent.history.best_path.tolist()]
        yield f"\nShortest path seen: {count(moves, 'move')}, in episode {episode:,}"
        yield draw_route(agent.rules, states)
        if moves <= _MOST_CELLS_LISTED:
            yield " ".join(f"({row},{col})" for row, col in map(agent.rules.space.cell, states))


def _solved_at(agent: Agent) -> int:
    first = agent.checks.solved_at_episode
    return agent.episodes if first is None else first
