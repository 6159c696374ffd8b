"""The one inner loop. Stepping, slow motion and flat-out training are this with more or fewer
draws, so how a run is sliced never changes it. It is handed no solution.

    action = learner.act(state)
    next_state, reward, terminated = the rules for that action, if it does not slip
    learner.learn(state, action, reward, next_state, terminated, truncated)
    if terminated or truncated: log the episode, and start the next
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mazegame.arrays import Floats, Ints
from mazegame.kernel import ANY_INDEX, compilable, rows_of
from mazegame.learners.learner import SLIP_DRAW, Learner, Update
from mazegame.world.actions import ACTIONS, NO_ACTION, direction_taken
from mazegame.world.rules import Rules
from mazegame.world.tiles import TERMINAL, Effect


@dataclass(frozen=True)
class Environment:
    """The rules, as the loop reads them."""

    next_state: Ints  # these two are flat, which Python reads faster
    outcome: Ints
    rewards: Floats
    first_terminal_outcome: int
    first_exit_outcome: int
    slip: Floats
    slippery: bool
    start: int
    max_steps: int
    exploring_starts: bool = False  # every episode is followed by a try for practice
    only_practice: bool = False

    @classmethod
    def of(cls, rules: Rules, max_steps: int) -> Self:
        return cls(
            next_state=rules.next_state.ravel(),
            outcome=rules.outcome.ravel(),
            rewards=rules.rewards,
            first_terminal_outcome=int((rules.effects < TERMINAL).sum()),
            first_exit_outcome=int((rules.effects < Effect.ESCAPE).sum()),
            slip=rules.slip,
            slippery=rules.slippery,
            start=rules.start,
            max_steps=max_steps,
        )


@dataclass(slots=True)
class Episode:
    """The one in progress."""

    state: int
    moves: int = 0
    reward: float = 0.0
    forced_action: int = NO_ACTION  # the next, in place of the learner's choice
    is_practice: bool = False  # it leaves no history, and no rate decays
    last_start: int = 0  # the latest exploring start, as a place in a flat table


@dataclass(frozen=True)
class Log:
    """What the loop writes down. It stops when `rewards` is full, or on a new record."""

    visits: Ints  # by state and action, flat
    rewards: Floats  # these two by finished episode
    moves: Ints
    trail: Ints  # the states of the episode in progress, as far as they fit
    record: int  # the fewest moves to an exit so far


class Progress(NamedTuple):
    steps: int
    episodes: int
    state: int  # these four are of the last step
    action: int
    direction: int
    update: Update


ProgressFields = tuple[int, int, int, int, int, Update]  # as a kernel can return them


@compilable
def take_steps(
    learner: Learner, env: Environment, episode: Episode, log: Log, random: NDArray[np.uint32]
) -> ProgressFields:
    """Take a step for each row of `random`."""
    next_state, moves = episode.state & ANY_INDEX, episode.moves & ANY_INDEX
    total, forced_action = episode.reward, episode.forced_action
    visits, trail, trail_length = log.visits, log.trail, len(log.trail)
    next_states, outcomes, rewards = env.next_state, env.outcome, env.rewards
    slippery, first_terminal, max_steps = env.slippery, env.first_terminal_outcome, env.max_steps
    steps, episodes = -moves, 0  # whole episodes are added, so less what this one had before
    state = action = direction = 0
    update = (0.0, 0.0, 0.0)

    for draws in rows_of(random):
        state = next_state
        if forced_action == NO_ACTION:
            action = learner.act(state, draws)
        else:
            action, forced_action = forced_action & ANY_INDEX, NO_ACTION

        direction = action
        if slippery:
            direction = direction_taken(action, env.slip[state], draws[SLIP_DRAW])
        move = ACTIONS * state + direction
        outcome, next_state = outcomes[move], next_states[move]
        reward, terminated = rewards[outcome], outcome >= first_terminal
        if moves < trail_length:
            trail[moves] = next_state
        moves += 1
        total += reward
        truncated = moves >= max_steps and not terminated

        visits[ACTIONS * state + action] += 1
        update = learner.learn(state, action, reward, next_state, terminated, truncated, draws)

        if terminated or truncated:
            learner.end_episode()
            must_stop = False
            if not episode.is_practice:
                learner.anneal()
                log.rewards[episodes], log.moves[episodes] = total, moves
                episodes += 1
                is_record = outcome >= env.first_exit_outcome and moves < log.record
                must_stop = is_record or episodes == len(log.rewards)
            steps += moves
            next_state, moves, total = env.start & ANY_INDEX, 0, 0.0
            explores = env.exploring_starts and not episode.is_practice
            episode.is_practice = explores or env.only_practice
            if explores:
                _pick_exploring_start(episode, visits)
                next_state = episode.last_start // ACTIONS & ANY_INDEX
                forced_action = episode.last_start % ACTIONS
            if must_stop:
                break

    episode.state, episode.moves, episode.reward = next_state, moves, total
    episode.forced_action = forced_action
    return steps + moves, episodes, state, action, direction, update


@compilable
def _pick_exploring_start(episode: Episode, visits: Ints) -> None:
    """They go round every action of every state that the learner has been in."""
    while True:
        episode.last_start = (episode.last_start + 1) % len(visits)
        row = episode.last_start // ACTIONS * ACTIONS
        if visits[row] or visits[row + 1] or visits[row + 2] or visits[row + 3]:
            return
