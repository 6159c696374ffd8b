"""Puts moves, learning steps and cells into words, with their real numbers."""

import numpy as np

from mazegame.engine.agent import Agent, Step
from mazegame.engine.learning.model import DEAD_END
from mazegame.engine.level import Cell, Tile
from mazegame.engine.rules import ARROWS, FIRST_ENDING, Action, Outcome
from mazegame.engine.solver import Solution
from mazegame.engine.stars import Run
from mazegame.engine.walk import Walk
from mazegame.text import count, number


def step_facts(agent: Agent, step: Step, taught: bool = False) -> str:
    meant, went = (Action(way).name.lower() for way in (step.action, step.direction))
    why = "your move" if taught else "explored" if step.explored else "its best guess"
    return "\n".join([
        f"State  {_place(agent, step.state)}",
        f"Action {meant}, {why}",
        f"Slip   {'none' if meant == went else f'meant {meant}, went {went}'}",
        f"Reward {number(step.reward)} ({step.outcome.name.lower()})",
        f"Target {_q(step.target)}",
        f"Q      {_q(step.before)} → {_q(step.after)}",
    ])  # fmt: skip


def step_sums(agent: Agent, step: Step) -> tuple[str, str]:
    gamma, reward, target = agent.rules.gamma, number(step.reward), _q(step.target)
    if step.target == DEAD_END:
        return "This move only bumps, or leads to turning back.", "No best route does either."
    if agent.learner.averages_slips and agent.rules.slippery:
        aim = f"target = the average over what this move has led to so far = {target}"
    elif step.outcome >= FIRST_ENDING or gamma == 0:
        aim = f"target = reward, as nothing after it counts = {target}"
    else:
        ahead = number(round((step.target - step.reward) / gamma, 12))
        words = f"reward + discount × {agent.learner.looks_ahead_to} Q"
        aim = f"target = {words} = {reward} + {gamma:g} × {ahead} = {target}"
    before = _q(step.before)
    minus = f"+ {before[1:]}" if step.before < 0 else f"- {before}"
    sums = f"{before} + {number(step.alpha, 3)} × ({target} {minus}) = {_q(step.after)}"
    return aim, f"Q after = Q before + rate × (target - Q before) = {sums}"


def cell_facts(agent: Agent, cell: Cell, has_key: bool) -> str:
    state, solution = agent.rules.state(cell, has_key), agent.solution
    if not solution.moves_left[state]:
        tile = Tile(agent.level.grid[cell]).name.lower()
        return f"{_place(agent, state)}: {tile}\nNo move is ever made from here."
    exact = agent.rules.action_values(solution.values, np.array([state]))[0]
    visits = agent.visits[state]
    lines = [
        f"{_place(agent, state)}: {count(visits.sum(), 'visit')}",
        f"{'Q':>10}{'exact':>9}{'tries':>9}",
    ]
    for action in Action:
        q = number(agent.q_rows(state)[action])
        lines.append(f"{ARROWS[action]}{q:>9}{number(exact[action]):>9}{short(visits[action]):>9}")
    return "\n".join(lines)


def short(amount: float) -> str:
    """A number in at most eight characters."""
    for size, unit in (1e9, "G"), (1e6, "M"):
        if abs(amount) >= size:
            return f"{number(amount / size, 3)}{unit}"
    return number(amount, 3)


def _q(value: float) -> str:
    return "dead end" if value < DEAD_END / 1000 else number(value)


def _place(agent: Agent, state: int) -> str:
    row, col = agent.rules.cell(state)
    return f"{row},{col}{' with key' * agent.rules.has_key(state)}"


def stars(earned: int) -> str:
    return "★" * earned + "☆" * (3 - earned)


def why_stars(run: Run, solution: Solution) -> str:
    """The figure that the stars are for."""
    wasted = run.wasted(solution)
    if not wasted:
        return "No choice was wrong." if solution.rules.slippery else ""
    return f"Your choices wasted {wasted:,g} move{'' if wasted == 1 else 's'}."


def slip(walk: Walk) -> str:
    meant, went = (Action(way).name.lower() for way in (walk.actions[-1], walk.direction))
    return f"Slipped! Meant {meant}, went {went}."


def last_move(walk: Walk) -> str:
    """Anything worth telling about the move just made."""
    if walk.outcome is None:
        return ""
    reward = number(walk.rules.rewards[walk.outcome])
    told = {
        Outcome.BUMP: f"Bump! Reward {reward}.",
        Outcome.CLIFF: f"Over the cliff, and back to the start. Reward {reward}.",
        Outcome.MUD: f"Mud. Reward {reward}.",
    }.get(walk.outcome, "")
    if walk.has_key and not walk.rules.has_key(walk.states[-2]):
        told = "You have the key: the doors are open."
    if walk.slipped:
        return f"{slip(walk)} {told}"
    return told
