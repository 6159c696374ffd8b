"""What a run takes from the rules: their scale, and never their answer."""

from mazegame.arrays import Ints
from mazegame.learners.learner import Task
from mazegame.learners.options import Given
from mazegame.learners.tabular import INITIAL_Q
from mazegame.training.settings import MAX_STEPS
from mazegame.world.rules import Rules
from mazegame.world.tiles import TERMINAL

_LEAST_MAX_STEPS = 1000
_STEPS_PER_STATE = 10


def task_of(rules: Rules, visits: Ints, seed: int) -> Task:
    return Task(
        terminal=rules.space.terminal,
        gamma=rules.gamma,
        slippery=rules.slippery,
        usual_initial_q=_usual_initial_q(rules),
        delay_is_free=rules.delay_is_free,
        visits=visits,
        seed=seed,
        reward_scale=abs(rules.best_exit_reward) or 1.0,
        describe=rules.space.columns,
    )


def max_steps_of(rules: Rules, given: Given) -> int:
    """The default allows for a random walk, if nothing drives a learner on to new ground."""
    initial_q = given.get(INITIAL_Q.name, _usual_initial_q(rules))
    wanders = rules.best_lasting_reward == 0 and initial_q <= 0
    usual = rules.open_states * (rules.open_states if wanders else _STEPS_PER_STATE)
    return int(given.get(MAX_STEPS.name, max(usual, _LEAST_MAX_STEPS)))


def _usual_initial_q(rules: Rules) -> float:
    """No state is worth more, so every untried move looks worth a try."""
    if rules.delay_is_free:
        return 0.0  # a high one would never fall
    endings = rules.rewards[rules.effects >= TERMINAL]
    staying = max(rules.best_lasting_reward, 0) / (1 - rules.gamma) if rules.gamma < 1 else 0.0
    return float(max(*endings, staying)) + rules.one_off_rewards
