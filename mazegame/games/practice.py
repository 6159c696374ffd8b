"""An agent learning its way from wherever a rat stands."""

from collections.abc import Iterator

from mazegame.solving.judge import gets_out_from, is_best_from
from mazegame.solving.routes import follow
from mazegame.training.agent import Agent
from mazegame.training.loop import Episode
from mazegame.training.patience import patience
from mazegame.world.numbers import MAX_REWARD

_ROUND_SECONDS = 0.04
_ROUND_GROWTH = 1.25  # so the first tries can be watched, and a million steps take seconds


def gets_out(agent: Agent, state: int) -> bool:
    return gets_out_from(agent.solution, agent.snapshot().preferences, state)


def goes_straight(agent: Agent, state: int) -> bool:
    return agent.rules.slippery or is_best_from(agent.solution, agent.snapshot().preferences, state)


class Practice:
    """It is done by a copy, since learning more can leave an agent unsolved for a while."""

    def __init__(self, original: Agent, state: int) -> None:
        self.agent = original.copy()
        self.rat_state = state  # where its own rat is
        self.is_worth_keeping = False  # the copy is solved, under the same rules
        self._original, self._state = original, state

    @property
    def steps(self) -> int:
        return self.agent.steps - self._original.steps

    def run(self, most_polish: float, *, from_start_too: bool) -> Iterator[float]:
        """Until it gets out from there. For up to `most_polish` steps, until it does so by the
        best route, and if asked is solved from the start again. Yields the seconds to wait."""
        agent, state, rules = self.agent, self._state, self.agent.rules
        if not rules.slippery and follow(rules, agent.solution.policy, state).is_fatal:
            # From so far away a trap costs less than the walk out, which is what was asked for.
            longest_walk = rules.open_states * min(rules.rewards.min(), -1)
            agent.change(changes={"trap_reward": max(longest_walk, -MAX_REWARD)})
        same_rules = agent.solution is self._original.solution
        tries: dict[int, Episode] = {}  # in progress, by where they start
        length, last_step = 2.0, agent.steps + patience(agent)
        stuck_after = patience(agent) // 10
        while agent.steps < last_step:
            is_out = gets_out(agent, state)
            is_straight = is_out and goes_straight(agent, state)
            is_polished = is_straight and (not (from_start_too and same_rules) or agent.solved)
            if is_polished or (is_out and self.steps >= most_polish):
                self.is_worth_keeping = from_start_too and same_rules and agent.solved
                return
            start, until = rules.start if is_straight else state, agent.steps + int(length)
            is_stuck = not is_out and agent.may_explore_starts and self.steps > stuck_after
            while agent.steps < until:
                episode = tries.setdefault(start, Episode(start, is_practice=True))
                if is_stuck:  # in a habit, as Monte Carlo can be: exploring starts break it
                    agent.trainer.advance(until - agent.steps, exploring_starts=True)
                else:
                    agent.trainer.practise(start, episode, until - agent.steps)
                agent.check_if_due()
                self.rat_state = episode.state
                yield 0.0
            length *= _ROUND_GROWTH
            yield _ROUND_SECONDS
