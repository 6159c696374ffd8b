"""Puts moves, learning steps and cells into words, with their real numbers."""

import math

import numpy as np

from mazegame.games.stars import MOST_STARS, Run
from mazegame.learners.step import Explanation, Step
from mazegame.solving.solver import Solution
from mazegame.text import count, number, short
from mazegame.training.agent import Agent
from mazegame.training.views import states_seen_from
from mazegame.world.actions import ACTION_NAMES, ARROWS
from mazegame.world.level import Cell
from mazegame.world.tiles import CAUGHT, Tile
from mazegame.world.walk import Walk

MEND_IT = "It has stopped, with the error below. Mend its file, and press f to reload it."


def explanation(agent: Agent, step: Step) -> Explanation:
    return agent.trainer.learner.explain(step)


def step_facts(agent: Agent, step: Step, taught: bool = False) -> str:
    meant, went = ACTION_NAMES[step.action], ACTION_NAMES[step.direction]
    lines = [
        f"State  {_place(agent, agent.rules.space.cell(step.state), step.state)}",
        f"Action {meant}, {'your move' if taught else explanation(agent, step).choice}",
        f"Slip   {'none' if meant == went else f'meant {meant}, went {went}'}",
        f"Reward {number(step.reward)} ({step.outcome.name})",
    ]
    if not math.isnan(step.target):
        lines.append(f"Target {_q(step.target)}")
    return "\n".join([*lines, f"Q      {_q(step.before)} → {_q(step.after)}"])


def cell_facts(agent: Agent, cell: Cell, seen_from: int) -> str:
    solution, snapshot = agent.solution, agent.snapshot()
    place = np.ravel_multi_index(cell, agent.level.grid.shape)
    state = int(states_seen_from(agent.rules, seen_from)(np.array([place]))[0])
    if not solution.moves_left[state]:
        tile = Tile(agent.level.grid[cell]).name.lower()
        return f"{_place(agent, cell, seen_from)}: {tile}\nNo move is ever made from here."
    exact = agent.rules.action_values(solution.values, np.array([state]))[0]
    visits = snapshot.visits(state)
    visited = "" if visits is None else f": {count(int(visits.sum()), 'visit')}"
    lines = [_place(agent, cell, state) + visited, f"{'Q':>10}{'exact':>9}{'visits':>9}"]
    for action, q in enumerate(snapshot.q(state)):
        times = "" if visits is None else short(visits[action])
        lines.append(f"{ARROWS[action]}{number(q):>9}{number(exact[action]):>9}{times:>9}")
    return "\n".join(lines)


def _place(agent: Agent, cell: Cell, state: int) -> str:
    held = " with key" if agent.rules.space.situation(state).has_key else ""
    return f"{cell[0]},{cell[1]}{held}"


def holdings(walk: Walk) -> str:
    """For the top line, with a gap after it."""
    situation, crumbs = walk.situation, len(walk.rules.space.crumbs)
    eaten = f"Crumbs {len(situation.eaten)}/{crumbs}   " if crumbs else ""
    return ("Key held   " if situation.has_key else "") + eaten


def death(walk: Walk) -> str:
    assert walk.outcome is not None
    how = "by the cat" if walk.outcome is CAUGHT else f"in {walk.outcome.words}"
    return f"Caught {how} after {count(walk.moves, 'move')}. {slip(walk) if walk.slipped else ''}"


def _q(value: float) -> str:
    return "dead end" if value == -math.inf else number(value)


def stars(earned: int) -> str:
    return ("★" * earned).ljust(MOST_STARS, "☆")


def why_stars(run: Run, solution: Solution) -> str:
    """The figure that the stars are for."""
    wasted = run.wasted(solution)
    if not wasted:
        return "No choice was wrong." if solution.rules.slippery else ""
    return f"Your choices wasted {wasted:,g} move{'' if wasted == 1 else 's'}."


def dearer_than_par(solution: Solution) -> str:
    """For a run that was no longer than par, and still not the best."""
    rules = solution.rules
    reward = number(rules.rewards[solution.route.outcomes].sum())
    return "" if rules.slippery else f"Par's route earns more: {reward}."


def crumbs_missed(walk: Walk, solution: Solution) -> str:
    best = len(solution.rules.space.situation(solution.route.states[-1]).eaten)
    differs = best != len(walk.situation.eaten) and not solution.rules.slippery
    return f"The best route eats {count(best, 'crumb')}." if differs else ""


def slip(walk: Walk) -> str:
    meant, went = ACTION_NAMES[walk.actions[-1]], ACTION_NAMES[walk.direction]
    return f"Slipped! Meant {meant}, went {went}."


def last_move(walk: Walk) -> str:
    """Anything worth telling about the move just made."""
    if walk.outcome is None:
        return ""
    told = ""
    if walk.outcome.words and not walk.terminated:
        told = f"{walk.outcome.words} Reward {number(walk.rules.reward_for(walk.outcome))}."
    if walk.situation.has_key and not walk.rules.space.situation(walk.states[-2]).has_key:
        told = "You have the key: the doors are open."
    if walk.slipped:
        return f"{slip(walk)} {told}"
    return told
