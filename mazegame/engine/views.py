"""What an agent knows, as maps over any array of states. NaN is "never tried"."""

import numpy as np

from mazegame.engine.agent import Agent
from mazegame.engine.judge import are_optimal
from mazegame.engine.learning.model import DEAD_END
from mazegame.engine.rules import FIRST_ENDING, Floats, Ints, Mask, Outcome

_MOST_TRACED = 60_000  # states; beyond this, tracing every route would hold up a frame


def visit_counts(agent: Agent, states: Ints) -> Floats:
    visits = agent.visits[states] @ np.ones(4, np.int64)
    return np.where((visits > 0) & agent.rules.standable[states], visits, np.nan)


def known_values(agent: Agent, states: Ints) -> Floats:
    values = agent.table.best[states]
    return np.where(np.isnan(visit_counts(agent, states)) | (values == DEAD_END), np.nan, values)


def mistakes(agent: Agent, states: Ints) -> Mask:
    """Where the greedy action is not an optimal one."""
    flat = states.ravel()
    wrong = ~are_optimal(agent.solution, flat, agent.ranking[flat].argmax(axis=1))
    found: Mask = (wrong & (agent.solution.moves_left[flat] > 0)).reshape(states.shape)
    return found


def knows_the_way(agent: Agent, states: Ints) -> Mask:
    """Where the greedy actions, all of them tried, lead to an exit.

    Values start high and fall, so they alone do not show the news of the exit spreading.
    """
    rules = agent.rules
    if rules.slippery or rules.states > _MOST_TRACED:
        return np.ones(states.shape, bool)
    everywhere, policy = np.arange(rules.states), agent.ranking.argmax(axis=1)
    outcome, tried = rules.outcome[everywhere, policy], agent.visits[everywhere, policy] > 0
    ahead = np.where(
        tried & (outcome < FIRST_ENDING), rules.next_state[everywhere, policy], everywhere
    )
    for _ in range(rules.states.bit_length()):  # each pass doubles how far ahead it looks
        ahead = ahead[ahead]
    found: Mask = (tried & (outcome == Outcome.EXIT))[ahead[states]]
    return found
