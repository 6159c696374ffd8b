"""The one inner loop. Stepping, slow motion and flat-out training are this with more or fewer
draws, so how a run is sliced never changes it.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from mazegame.engine.kernel import Flat, compilable
from mazegame.engine.learning.table import EXPLORED, UNCHOSEN, Table, choose
from mazegame.engine.luck import WORDS, slide
from mazegame.engine.rules import FIRST_ENDING, Outcome

_INDEX = (1 << 48) - 1
_EXIT = int(Outcome.EXIT)

Move = tuple[int, float, int, bool]  # pair, reward, next state, whether the episode ended there
Rates = tuple[float, float, float]  # alpha, gamma, epsilon
Spare = tuple[Flat, int, int]  # random words, and the range of them that is the learner's to use
Update = tuple[float, float, int]  # Q before, the target, and the next choice if it is made already
Workings = tuple[int, int, float, float, float]  # choice, pair as taken, alpha, Q before, target
Learn = Callable[[Table, Any, Move, Rates, Spare], Update]


class World(NamedTuple):
    next_state: Flat
    outcome: Flat
    rewards: Flat
    slip: Flat
    slippery: bool
    start: int


class Plan(NamedTuple):
    gamma: float
    alpha_by_visits: bool
    alpha_decay: float
    alpha_min: float
    epsilon_decay: float
    epsilon_min: float
    max_steps: int
    draws_per_step: int
    exploring_starts: bool = False


class Position(NamedTuple):
    """Where a run stands between two steps."""

    state: int
    choice: int
    moves: int
    reward: float
    alpha: float
    epsilon: float
    practising: bool = False  # this try began at an exploring start, and is no episode
    last_start: int = 0  # the pair of the latest exploring start


class Log(NamedTuple):
    """Filled with finished episodes. The loop stops when it is full, or on a new record."""

    rewards: Flat
    moves: Flat
    trail: Flat  # the states of the episode in progress, as far as they fit
    record: int  # the fewest moves to an exit so far


@compilable
def advance(
    learn: Learn, table: Table, visits: Flat, memory: Any,
    world: World, plan: Plan, position: Position, log: Log, words: Flat,
) -> tuple[int, int, Position, Workings]:  # fmt: skip
    """Take a step for each `draws_per_step` draws.

    Returns the steps taken, the episodes finished, the new position and the last step's workings.
    """
    next_states, outcomes, rewards, slip, slippery, start = world
    gamma, by_visits, alpha_decay, alpha_min, epsilon_decay, epsilon_min, max_steps = plan[:7]
    stride = WORDS * plan.draws_per_step
    state, choice, moves, total, alpha, epsilon, practising, last_start = position
    # Masking shows the compiler that no index is negative, which spares a test on every access.
    state, start, moves = state & _INDEX, start & _INDEX, moves & _INDEX
    trail, trail_length = log.trail, len(log.trail)
    at = episodes = chosen = taken = 0
    rate = before = target = 0.0

    for at in range(0, len(words), stride):
        chosen = choose(table, state, epsilon, words[at]) if choice == UNCHOSEN else choice
        action = chosen & 3
        pair = 4 * state + action

        direction = slide(action, slip[state], words[at + 1]) if slippery else action
        taken = 4 * state + direction
        outcome, state = outcomes[taken], next_states[taken]
        reward, ended = rewards[outcome], outcome >= FIRST_ENDING

        visits[pair] += 1
        rate = alpha / math.sqrt(visits[pair]) if by_visits else alpha
        before, target, choice = learn(
            table, memory, (pair, reward, state, ended), (rate, gamma, epsilon),
            (words, at + WORDS, at + stride),
        )  # fmt: skip

        if moves < trail_length:
            trail[moves] = state
        moves += 1
        total += reward
        if ended or moves >= max_steps:  # a cut-off is no ending: its last step has bootstrapped
            stop = False
            if not practising:
                log.rewards[episodes], log.moves[episodes] = total, moves
                episodes += 1
                stop = episodes == len(log.rewards) or (outcome == _EXIT and moves < log.record)
                alpha = max(alpha * alpha_decay, alpha_min)
                epsilon = max(epsilon * epsilon_decay, epsilon_min)
            state, choice, moves, total = start, UNCHOSEN, 0, 0.0
            practising = plan.exploring_starts and not practising
            if practising:
                last_start = _next_start(visits, last_start)
                state, choice = last_start >> 2 & _INDEX, EXPLORED + (last_start & 3)
            if stop:
                break

    position = Position(state, choice, moves, total, alpha, epsilon, practising, last_start)
    return at // stride + 1, episodes, position, (chosen, taken, rate, before, target)


@compilable
def _next_start(visits: Flat, pair: int) -> int:
    """Exploring starts go round every move of every state that the learner has been in."""
    while True:
        pair = (pair + 1) % len(visits)
        row = pair & ~3
        if visits[row] + visits[row + 1] + visits[row + 2] + visits[row + 3]:
            return pair
