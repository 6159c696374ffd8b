"""When to give up on "solved", and the likely reason."""

import numpy as np

from mazegame.errors import MAX_COUNT
from mazegame.text import count
from mazegame.training.agent import Agent

# The fewest steps, and how many times the usual.
_FIRM_PATIENCE = 2e6, 30
_SLIPPERY_PATIENCE = 1e7, 1000
_STEPS_WHEN_HOPELESS = 10_000
_MOST_DETOURS = 20
_LEAST_ALPHA = 0.02
_TOO_FAINT = 1e-12


def usual_steps(agent: Agent) -> int:
    """About what Q-learning needs where nothing slips."""
    return agent.rules.open_states * agent.solution.par


def least_steps_to_solve(agent: Agent) -> int:
    return 0 if agent.checks.passed else usual_steps(agent) // 2


def patience(agent: Agent) -> int:
    """Steps: many times what a learner should need."""
    solution, rules = agent.solution, agent.rules
    if agent.trainer.env.max_steps < solution.par:
        return _STEPS_WHEN_HOPELESS
    detours = abs(solution.optimal_value) / (abs(rules.best_lasting_reward) or np.inf)
    usual = usual_steps(agent) * min(max(detours / solution.par, 1), _MOST_DETOURS)
    if rules.delay_is_free:
        usual *= solution.par / 4  # Q starts at 0 there, so each early episode is a random walk
    usual /= max(agent.trainer.learner.first_alpha, _LEAST_ALPHA)
    least, times_usual = _SLIPPERY_PATIENCE if rules.slippery else _FIRM_PATIENCE
    return int(min(max(least, times_usual * usual), agent.trainer.learner.most_steps, MAX_COUNT))


def likely_cause(agent: Agent) -> str:
    """Why training has not reached the optimum, and what to try."""
    trainer, given = agent.trainer, agent.settings.given
    rules, par = agent.rules, agent.solution.par
    if trainer.env.max_steps < par:
        cut = count(trainer.env.max_steps, "step")
        return f"episodes end after {cut}, but the best route takes {par}: raise --max-steps"
    if rules.gamma**par < _TOO_FAINT:
        return f"at gamma {rules.gamma:g} the exit cannot be felt {par} moves away: raise --gamma"
    if rules.delay_is_free:
        return "with gamma 1 and free moves a loop looks as good as the way out: lower --gamma"
    if fault := trainer.learner.likely_fault(trainer.task, given):
        return fault
    if not agent.may_explore_starts and agent.greedy().value == -np.inf:
        return "it loops in a corner that it seldom reaches: leave out --epsilon and --max-steps"
    if "max_steps" in given:
        return "episodes may end before it finds the exit: raise --max-steps"
    if "alpha" in given:
        return "a low learning rate takes many more steps: raise --alpha"
    return "it needs longer: resume it, or try --learner prioritized-sweeping"
