"""The agent at the wheel of the person's rat."""

from collections.abc import Iterator
from enum import Enum, auto

from mazegame.solving.judge import gets_out_from, is_best_from, loops_from
from mazegame.solving.routes import follow
from mazegame.training.agent import Agent
from mazegame.training.loop import Episode
from mazegame.training.patience import patience
from mazegame.world.actions import NO_ACTION
from mazegame.world.level import MAX_REWARD

_ROUND_SECONDS = 0.04
_ROUND_GROWTH = 1.25  # so the first tries can be watched, and a million steps take seconds
_LEAST_POLISH = 100_000  # steps


class Manner(Enum):
    THINKING = auto()
    PRACTISING = auto()  # from where the rat stands, before it moves the rat
    GREEDY = auto()  # doing what it thinks best
    SHOWN = auto()  # taking the way that the person taught it
    WANDERING = auto()  # it knows too little, and learns as it goes
    UNSTICKING = auto()  # the same, after its best guess went round in a loop
    LOST = auto()  # it goes round in a loop, and cannot learn


class Pilot:
    """A solved agent is optimal only along its route: elsewhere an untried move looks best.

    So it first practises from where the rat stands. That is done by a copy, since learning more
    can leave an agent unsolved for a while.
    """

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.manner = Manner.THINKING
        self.practice_steps = 0
        self.practice_state: int | None = None  # where its own rat is
        self.is_worth_keeping = False  # the copy has practised, and is solved
        self._is_sure = False
        self._passed: set[int] | None = set()  # since the hand-over, while a loop is possible

    @property
    def is_ready(self) -> bool:
        return self.manner not in (Manner.THINKING, Manner.PRACTISING)

    def get_ready(self, state: int) -> Iterator[float]:
        """In short slices. Yields the seconds to wait after each."""
        agent = self.agent
        if not agent.can_learn:
            self._is_sure, self.manner = True, Manner.GREEDY
        elif agent.has_been_solved:
            if not (self._gets_out(state) and self._goes_straight(state)):
                yield from self._practise(state)
            self._is_sure, self.manner = True, Manner.GREEDY
        elif agent.episodes and agent.snapshot().has_tried(state):
            self._is_sure, self.manner = self._gets_out(state), Manner.GREEDY
        else:
            self.manner = Manner.WANDERING

    def choose(self, state: int) -> tuple[int, bool]:
        """An action, or NO_ACTION to leave it to the learner, and whether to learn from it."""
        agent = self.agent
        if state in agent.lesson and not self._is_sure:
            self.manner = Manner.SHOWN
            return agent.lesson[state][1], True
        if self.manner is Manner.SHOWN:  # it has slipped off that way
            self.manner = Manner.WANDERING
        if self.manner is Manner.GREEDY and self._loops(state):
            self.manner = Manner.UNSTICKING if agent.can_learn else Manner.LOST
            self.agent = agent.copy() if agent.has_been_solved else agent
        if self.manner in (Manner.GREEDY, Manner.LOST):
            return int(agent.snapshot().policy(state)), False
        return NO_ACTION, True

    def _gets_out(self, state: int) -> bool:
        return gets_out_from(self.agent.solution, self.agent.snapshot().preferences, state)

    def _goes_straight(self, state: int) -> bool:
        agent = self.agent
        return agent.rules.slippery or is_best_from(
            agent.solution, agent.snapshot().preferences, state
        )

    def _loops(self, state: int) -> bool:
        if self._passed is None:
            return False
        if state not in self._passed:
            self._passed.add(state)
            return False
        self._passed = None  # one look is enough, as a slip may have brought it back
        return loops_from(self.agent.solution, self.agent.snapshot().preferences, state)

    def _practise(self, state: int) -> Iterator[float]:
        """Until it gets out from there. Within reason, until it does so by the best route, and
        is solved from the start again."""
        original, rules = self.agent, self.agent.rules
        agent = self.agent = original.copy()
        self.manner = Manner.PRACTISING
        if not rules.slippery and follow(rules, agent.solution.policy, state).is_fatal:
            # From so far away a trap costs less than the walk out, which is what was asked for.
            longest_walk = rules.open_states * min(rules.rewards.min(), -1)
            agent.change(changes={"trap_reward": max(longest_walk, -MAX_REWARD)})
        same_rules = agent.solution is original.solution
        enough = max(original.steps, _LEAST_POLISH)
        tries: dict[int, Episode] = {}  # in progress, by where they start
        length, last_step = 2.0, agent.steps + patience(agent)
        while agent.steps < last_step:
            gets_out = self._gets_out(state)
            start = rules.start if gets_out and self._goes_straight(state) else state
            is_polished = start == rules.start and (agent.solved or not same_rules)
            if gets_out and (is_polished or self.practice_steps >= enough):
                self.is_worth_keeping = same_rules and agent.solved
                break
            until = agent.steps + int(length)
            while agent.steps < until:
                episode = tries.setdefault(start, Episode(start, is_practice=True))
                agent.trainer.practise(start, episode, until - agent.steps)
                agent.check_if_due()
                self.practice_state = episode.state
                self.practice_steps = agent.steps - original.steps
                yield 0.0
            length *= _ROUND_GROWTH
            yield _ROUND_SECONDS
