"""The agent at the wheel of the person's rat."""

from collections.abc import Iterator
from enum import Enum, auto

from mazegame.games.practice import Practice, gets_out, goes_straight
from mazegame.solving.judge import loops_from
from mazegame.training.agent import Agent
from mazegame.world.actions import NO_ACTION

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

    So it first practises from where the rat stands.
    """

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.manner = Manner.THINKING
        self.practice: Practice | None = None
        self._is_sure = False
        self._passed: set[int] | None = set()  # since the hand-over, while a loop is possible

    @property
    def is_worth_keeping(self) -> bool:
        return self.practice is not None and self.practice.is_worth_keeping

    def get_ready(self, state: int) -> Iterator[float]:
        """In short slices. Yields the seconds to wait after each."""
        agent = self.agent
        if not agent.can_learn:
            self._is_sure, self.manner = True, Manner.GREEDY
        elif agent.has_been_solved:
            if not (gets_out(agent, state) and goes_straight(agent, state)):
                self.practice = Practice(agent, state)
                self.agent, self.manner = self.practice.agent, Manner.PRACTISING
                yield from self.practice.run(max(agent.steps, _LEAST_POLISH), from_start_too=True)
            self._is_sure, self.manner = True, Manner.GREEDY
        elif agent.episodes and agent.snapshot().has_tried(state):
            self._is_sure, self.manner = gets_out(agent, state), Manner.GREEDY
        else:
            self.manner = Manner.WANDERING

    def choose(self, state: int) -> tuple[int, bool]:
        """An action, or NO_ACTION to leave it to the learner, and whether to learn from it."""
        agent = self.agent
        if state in agent.shown_route and not self._is_sure:
            self.manner = Manner.SHOWN
            return agent.shown_route[state][1], True
        if self.manner is Manner.SHOWN:  # it has slipped off that way
            self.manner = Manner.WANDERING
        if self.manner is Manner.GREEDY and self._loops(state):
            self.manner = Manner.UNSTICKING if agent.can_learn else Manner.LOST
            self.agent = agent.copy() if agent.has_been_solved else agent
        if self.manner in (Manner.GREEDY, Manner.LOST):
            return int(agent.snapshot().policy(state)), False
        return NO_ACTION, True

    def _loops(self, state: int) -> bool:
        if self._passed is None:
            return False
        if state not in self._passed:
            self._passed.add(state)
            return False
        self._passed = None  # one look is enough, as a slip may have brought it back
        return loops_from(self.agent.solution, self.agent.snapshot().preferences, state)
