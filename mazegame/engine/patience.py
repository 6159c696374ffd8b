"""When to give up on "solved", and the likely reason."""

import numpy as np

from mazegame.engine.agent import Agent
from mazegame.engine.settings import MAX_COUNT, Settings, tune
from mazegame.text import count


def usual_steps(agent: Agent) -> int:
    """About what Q-learning needs where nothing slips."""
    return agent.rules.open_states * agent.solution.par


def least_steps_to_solve(agent: Agent) -> int:
    return 0 if agent.progress.passed_check else usual_steps(agent) // 2


def patience(agent: Agent) -> int:
    """Steps: many times what a learner should need."""
    solution, plan = agent.solution, agent.tuning.plan
    if plan.max_steps < solution.par:
        return 10_000
    detours = abs(solution.optimal_value) / (abs(solution.rules.best_ongoing_reward) or np.inf)
    usual = usual_steps(agent) * min(max(detours / solution.par, 1), 20)
    if solution.rules.delay_is_free:
        usual *= solution.par / 4  # Q starts at 0 there, so each early episode is a random walk
    usual /= max(agent.tuning.alpha, 0.02)
    steps = max(1e7, 1000 * usual) if solution.rules.slippery else max(2e6, 30 * usual)
    return int(min(steps, MAX_COUNT))


def likely_cause(agent: Agent) -> str:
    """Why training has not reached the optimum, and what to try."""
    solution, tuning, given = agent.solution, agent.tuning, agent.settings
    rules, par = solution.rules, solution.par
    hopeful = tune(Settings(), rules).initial_q
    if tuning.plan.max_steps < par:
        cut = count(tuning.plan.max_steps, "step")
        return f"episodes end after {cut}, but the best route takes {par}: raise --max-steps"
    if rules.gamma**par < 1e-12:
        return f"at gamma {rules.gamma:g} the exit cannot be felt {par} moves away: raise --gamma"
    if rules.delay_is_free:
        return "with gamma 1 and free moves a loop looks as good as the way out: lower --gamma"
    if tuning.plan.alpha_decay < 1 and agent.position.alpha < 0.01:
        return "the learning rate has decayed to nothing: raise --alpha-decay or --alpha-min"
    if rules.slippery and given.alpha is not None:
        return "a constant learning rate keeps chasing each slip: leave --alpha out, or lower it"
    if "sarsa" in given.learner and agent.epsilon > 0:
        return "SARSA learns the route that is safest while it explores: lower --epsilon"
    if tuning.initial_q < hopeful:
        return "it has settled on a route without trying the rest: raise --initial-q or --epsilon"
    if given.epsilon is not None and given.epsilon > 0.5:
        return "it moves at random too often to reach the exit: lower --epsilon"
    if not tuning.plan.exploring_starts and agent.greedy().value == -np.inf:
        return "it loops in a corner that it seldom reaches: leave out --epsilon and --max-steps"
    if given.max_steps is not None:
        return "episodes may end before it finds the exit: raise --max-steps"
    if given.alpha is not None:
        return "a low learning rate takes many more steps: raise --alpha"
    return "it needs longer: resume it, or try --learner prioritized-sweeping"
