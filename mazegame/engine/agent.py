"""An agent: a learner on a level, with its Q-table, its history and its place in the run."""

import copy
import secrets
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazegame.engine.history import History
from mazegame.engine.judge import Greedy, is_solved, judge
from mazegame.engine.learning.learners import learner_named
from mazegame.engine.learning.loop import Log, Position, Workings, World
from mazegame.engine.learning.model import true_q
from mazegame.engine.learning.table import EXPLORED, UNCHOSEN, new_table
from mazegame.engine.level import Level, Tile
from mazegame.engine.rules import Floats, Outcome, Rules
from mazegame.engine.settings import MAX_COUNT, Settings, require_count, tune
from mazegame.engine.solver import Solution, solve
from mazegame.engine.walk import Walk

# Draws for one call of the loop: about a millisecond, so that other threads get their turn.
_PLAIN_SLICE = 1500
_COMPILED_SLICE = 1 << 17
_LOG_SIZE = 1 << 15
_LEAST_PLAIN_EPISODES = 1000


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Step:
    """One learning step, with its workings."""

    state: int
    action: int
    explored: bool
    direction: int  # differs from the action after a slip
    outcome: Outcome
    reward: float
    next_state: int
    alpha: float
    before: float
    target: float

    @property
    def after(self) -> float:
        return (1 - self.alpha) * self.before + self.alpha * self.target


@dataclass
class Progress:
    steps: int = 0
    seconds: float = 0.0  # kept by whoever holds the clock
    next_check: int = 0  # the step at which "solved" is next checked
    passed_check: bool = False
    solved_at_step: int | None = None  # the first check that it passed
    solved_at_episode: int | None = None


@dataclass(frozen=True)
class Goal:
    """Train until this many episodes or steps in all; with neither, until solved."""

    episodes: int | None = None
    steps: int | None = None

    def __post_init__(self) -> None:
        for name, amount in vars(self).items():
            if amount is not None:
                require_count(name, amount, 0)
                object.__setattr__(self, name, int(amount))

    @property
    def is_solving(self) -> bool:
        return self.episodes is None and self.steps is None

    def is_met(self, agent: "Agent") -> bool:
        if self.is_solving:
            return agent.progress.passed_check and agent.solved
        return any(done >= wanted for done, wanted in self.counts(agent))

    def counts(self, agent: "Agent") -> list[tuple[int, int]]:
        """How many are done and how many wanted, for each limit that is set."""
        pairs = (agent.episodes, self.episodes), (agent.steps, self.steps)
        return [(done, wanted) for done, wanted in pairs if wanted is not None]


class Agent:
    def __init__(
        self, level: Level | Solution, settings: Settings | None = None, seed: int | None = None,
        *, solved: Solution | None = None,
    ) -> None:  # fmt: skip
        """A solution, as the level or as `solved`, spares solving again if it is the one needed."""
        seed = new_seed() if seed is None else seed
        require_count("seed", seed, 0, 2**64)
        self.seed = int(seed)
        self.settings = settings or Settings()
        self.learner = learner_named(self.settings.learner)
        self.level = level if isinstance(level, Level) else level.level
        self._adopt(self.level, self.settings, solved if isinstance(level, Level) else level)
        states = self.rules.states
        endings = np.resize(np.isin(self.level.grid.ravel(), (Tile.EXIT, Tile.TRAP)), states)
        self.table = new_table(np.where(endings, 0.0, self.tuning.initial_q))
        self.visits = np.zeros((states, 4), np.int64)
        self.memory = self.learner.new_memory(self.table, self.rules.slippery)
        self.luck = np.random.PCG64(self.seed)
        self.position = Position(
            self.rules.start, UNCHOSEN, 0, 0.0, self.tuning.alpha, self.tuning.epsilon
        )
        self.trail = np.zeros(max(2 * states, 10_000), np.uint32)
        self.history = History()
        self.lesson: dict[int, tuple[int, int]] = {}  # as shown, by state: moves left, and action
        self.goal = Goal()  # of its latest run, so that a resumed one can finish it
        self.progress = Progress(next_check=self._check_interval(0))
        self._log = np.zeros(_LOG_SIZE), np.zeros(_LOG_SIZE, np.int64)
        self._workings: Workings = (0, 0, 0.0, 0.0, 0.0)

    @property
    def rules(self) -> Rules:
        return self.solution.rules

    @property
    def q(self) -> Floats:
        """The Q-table, read-only: a row for each state and a column for each action."""
        q = self.q_rows(slice(None))
        q.flags.writeable = False
        return q

    def q_rows(self, states: Any) -> Floats:
        """`q[states]`, without working out the rest."""
        if self.learner.rewrites_q(self.memory):
            return true_q(self.memory.model, self.table, self.rules.gamma, states)
        rows: Floats = self.ranking[states]
        return rows

    @property
    def ranking(self) -> Floats:
        """The table that it chooses by. It has the best actions of `q`, and is free to read."""
        q: Floats = self.table.q.reshape(-1, 4)
        q.flags.writeable = False
        return q

    @property
    def steps(self) -> int:
        return self.progress.steps

    @property
    def episodes(self) -> int:
        return self.history.episodes

    @property
    def epsilon(self) -> float:
        return self.position.epsilon

    @property
    def solved(self) -> bool:
        """Is the greedy policy optimal now?"""
        return is_solved(self.solution, self.ranking)

    @property
    def has_been_solved(self) -> bool:
        """Learning goes on after that, and can leave it unsolved for a while."""
        return self.progress.solved_at_step is not None or (self.steps > 0 and self.solved)

    @property
    def last_outcome(self) -> Outcome:
        """What the latest step of training came to."""
        return Outcome(self._world.outcome[self._workings[1]])

    def greedy(self) -> Greedy:
        return judge(self.solution, self.ranking, self.seed)

    def advance(self, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> int:
        """Train for one short slice, of at most so many steps, and return how many it took."""
        steps = min(steps, self._slice_length())
        if steps <= 0 or self.episodes >= until_episode:
            return 0
        return self._train(steps, until_episode)

    def train(self, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> None:
        """Train for this many more steps, or until that episode is over."""
        while taken := self.advance(steps, until_episode):
            steps -= taken

    def step(self) -> Step:
        self._train(1, MAX_COUNT)
        return self._explain(self._workings)

    def learn_on(self, walk: Walk, rng: np.random.Generator, action: int = UNCHOSEN) -> Step:
        """Learn from a move of a walk outside training: its own choice, or a given one."""
        draws = rng.bit_generator.random_raw(self.tuning.plan.draws_per_step)
        draws.view(np.uint32)[1] = walk.next_luck
        position = self.position._replace(state=walk.state, choice=int(action), moves=0)
        log = Log(*self._log, self.trail[:0], 0)
        step = self._explain(self._run(position, log, draws)[3])
        walk.move(step.action)
        self.progress.steps += 1
        self._check_if_due()
        return step

    def practise(self, start: int, position: Position | None, steps: int) -> Position:
        """One slice of tries from another start. They are no episodes, and leave no history.

        Pass the position that the last call returned, to go on from it.
        """
        position = position or self.position._replace(
            state=start, choice=UNCHOSEN, moves=0, reward=0.0
        )
        draws = self.luck.random_raw(
            min(steps, self._slice_length()) * self.tuning.plan.draws_per_step
        )
        log = Log(*self._log, self.trail[:0], 0)
        taken, _, reached, _ = self._run(position, log, draws, start)
        self.progress.steps += taken
        self._check_if_due()
        return Position._make(reached)

    def copy(self) -> "Agent":
        shared = self.solution, self.level, self.learner, self._world
        return copy.deepcopy(self, {id(each): each for each in shared})

    def change(
        self, level: Level | None = None, *, solved: Solution | None = None, **changes: Any
    ) -> None:
        """Go on under other settings, or in a changed world of the same size, keeping what it
        has learnt. Raises `MazeError`, with nothing changed, if that cannot be played."""
        old, old_solution, old_tuning = self.settings, self.solution, self.tuning
        level = level or self.level
        self._adopt(level, old.changed(**changes), solved or old_solution)
        self.lesson = self.lesson if level == self.level else {}
        self.level = level
        if (self.settings.epsilon, self.tuning.epsilon) != (old.epsilon, old_tuning.epsilon):
            self.position = self.position._replace(epsilon=self.tuning.epsilon)
        if self.tuning.alpha != old_tuning.alpha or self.settings.alpha != old.alpha:
            self.position = self.position._replace(alpha=self.tuning.alpha)
        if self.solution is old_solution:
            return
        self.progress = Progress(self.steps, self.progress.seconds, self.steps + 1)
        if self.rules.slippery != old_solution.rules.slippery and self.learner.planning_steps:
            empty = self.learner.new_memory(self.table, self.rules.slippery)
            # A model of firm ground carries over to a slippery one, but not the other way.
            self.memory = _widened(self.memory, empty) if self.rules.slippery else empty
        if not self.solution.moves_left[self.position.state]:  # walled in
            self.position = self.position._replace(
                state=self.rules.start, choice=UNCHOSEN, moves=0, reward=0.0, practising=False
            )

    def _adopt(self, level: Level, settings: Settings, known: Solution | None) -> None:
        in_force = settings.apply_to(level)
        fits = known is not None and known.level.fingerprint == in_force.fingerprint
        self.solution: Solution = known if known and fits else solve(in_force)
        self.settings, rules = settings, self.solution.rules
        self.tuning = tune(settings, rules)
        self._world = World(
            rules.next_state.ravel(), rules.outcome.ravel(), rules.rewards, rules.slip,
            rules.slippery, rules.start,
        )  # fmt: skip

    def _slice_length(self) -> int:
        loop = self.learner.loop
        loop.wait(0.03)
        draws = _COMPILED_SLICE if loop.is_compiled else _PLAIN_SLICE
        return max(draws // self.tuning.plan.draws_per_step, 1)

    @property
    def _plain_episodes(self) -> int:
        """A run that is unsolved after this many episodes takes up exploring starts."""
        return max(self.rules.open_states, _LEAST_PLAIN_EPISODES)

    def _run(self, position: Position, log: Log, draws: Any, start: int | None = None) -> Any:
        loop = self.learner.loop
        table = self.table._replace(churning=loop.is_compiled and not self.progress.passed_check)
        plan, world = self.tuning.plan, self._world
        if start is not None:
            world = world._replace(start=start)
        is_stuck = self.episodes >= self._plain_episodes and self.progress.solved_at_step is None
        if start is not None or not is_stuck:
            plan = plan._replace(exploring_starts=False)
        return loop(
            table, self.visits.ravel(), self.memory, world, plan,
            position, log, draws.view(np.uint32), work=len(draws), wait=False,
        )  # fmt: skip

    def _train(self, steps: int, until_episode: int) -> int:
        history, stride = self.history, self.tuning.plan.draws_per_step
        steps = min(steps, self.progress.next_check - self.steps)
        room = min(until_episode - self.episodes, history.room)
        if self.episodes < self._plain_episodes:
            room = min(room, self._plain_episodes - self.episodes)
        record = history.records[-1][1] if history.records else MAX_COUNT
        log = Log(self._log[0][:room], self._log[1][:room], self.trail, record)
        draws = self.luck.random_raw(steps * stride)
        taken, finished, self.position, self._workings = self._run(self.position, log, draws)
        if taken < steps:
            self.luck.advance((taken - steps) * stride % 2**128)  # hand back the unused draws
        self.progress.steps += taken
        if finished:
            history.add(log.rewards[:finished], log.moves[:finished])
            moves = int(log.moves[finished - 1])
            if self.last_outcome == Outcome.EXIT and moves < record:
                history.note_way_out(moves, self.trail[: moves if moves <= len(self.trail) else 0])
        self._check_if_due()
        return int(taken)

    def _check_if_due(self) -> None:
        progress = self.progress
        if progress.steps < progress.next_check:
            return
        progress.next_check = progress.steps + self._check_interval(progress.steps)
        progress.passed_check = self.solved
        if progress.passed_check and progress.solved_at_step is None:
            progress.solved_at_step, progress.solved_at_episode = self.steps, self.episodes

    def _check_interval(self, steps: int) -> int:
        """Checks thin out as a run grows, so that they never weigh on it."""
        rules = self.rules
        return max(steps // 32, 30 * rules.open_states if rules.slippery else self.solution.par)

    def _explain(self, workings: Workings) -> Step:
        choice, taken, alpha, before, target = workings
        state, direction = divmod(taken, 4)
        outcome = Outcome(self.rules.outcome[state, direction])
        return Step(
            state, choice & 3, choice >= EXPLORED, direction, outcome,
            float(self.rules.rewards[outcome]), int(self.rules.next_state[state, direction]),
            alpha, before, target,
        )  # fmt: skip


def _widened(memory: Any, empty: Any) -> Any:
    """A learner's memory, copied into the front of a larger one of the same form."""
    for old, new in zip(memory, empty, strict=True):
        if isinstance(old, tuple):
            _widened(old, new)
        elif isinstance(old, np.ndarray):
            new[: len(old)] = old
    return empty
