"""A learner at work in a world. It needs no exact answer, so any rules will do."""

import copy
import math
import secrets
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazegame.arrays import Floats
from mazegame.errors import MAX_COUNT, MAX_SEED, require_count
from mazegame.learners.learner import SLIP_DRAW, Learner, Task
from mazegame.learners.step import Step
from mazegame.training.history import History
from mazegame.training.loop import Environment, Episode, Log, Progress
from mazegame.training.settings import Settings
from mazegame.training.slices import Slicer
from mazegame.training.task import max_steps_of, task_of
from mazegame.world.actions import ACTIONS, NO_ACTION
from mazegame.world.rules import Rules
from mazegame.world.states import NO_STATE
from mazegame.world.tiles import Effect
from mazegame.world.walk import Walk

_LOG_SIZE = 1 << 15
_LEAST_TRAIL = 10_000


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def _new_trail(rules: Rules) -> NDArray[np.uint32]:
    return np.zeros(max(2 * rules.states, _LEAST_TRAIL), np.uint32)


class Trainer:
    def __init__(self, rules: Rules, settings: Settings, seed: int | None = None) -> None:
        seed = new_seed() if seed is None else seed
        require_count("seed", seed, 0, MAX_SEED)
        self.seed = int(seed)
        self.rng = np.random.PCG64(self.seed)
        self.steps = 0
        self.history = History()
        self.episode = Episode(rules.start)
        self.visits = np.zeros((rules.states, ACTIONS), np.int64)
        self.trail = _new_trail(rules)
        self._rewards, self._moves = np.zeros(_LOG_SIZE), np.zeros(_LOG_SIZE, np.int64)
        self._followed = self.episode  # the one that the learner took its last step in
        task = task_of(rules, self.visits, self.seed)
        self._adopt(rules, settings, task, settings.learner.create(task, settings.given))

    def change(self, rules: Rules, settings: Settings) -> None:
        """Go on in a world of the same size, or under other settings, with what it has learnt."""
        if rules.space.is_numbered_like(self.rules.space):
            task = task_of(rules, self.visits, self.seed)
            self._adopt(rules, settings, task, self.learner.adapted(task, settings.given))
            return
        # What it knows of each state that the two worlds share goes to a new learner.
        old = self.rules.space.matching(rules.space.columns(np.arange(rules.states)))
        is_shared = (old != NO_STATE) & rules.standable & self.rules.standable[old]
        visits = np.where(is_shared[:, None], self.visits[old], 0)
        q = np.where(is_shared[:, None], self.learner.snapshot().q(old), np.nan)
        task = task_of(rules, visits, self.seed)
        self._adopt(rules, settings, task, self.learner.renumbered(task, settings.given, q))
        self.visits, self.trail = visits, _new_trail(rules)
        self.history.best_path = self.trail[:0].copy()
        self.go_on_from(Episode(rules.start))

    def resume_as(self, settings: Settings) -> None:
        """Hand what was saved to the learner that these settings name."""
        learner = settings.learner.create(self.task, settings.given)
        learner.restore(self.learner.save())
        self._adopt(self.rules, settings, self.task, learner)

    def go_on_from(self, episode: Episode) -> None:
        self.episode = self._followed = episode

    def start_again(self) -> None:
        self.episode.state, self.episode.moves, self.episode.reward = self.rules.start, 0, 0.0
        self.episode.forced_action, self.episode.is_practice = NO_ACTION, False

    def copy(self) -> Trainer:
        shared = self.rules, self.rules.space, self.settings, self.env
        return copy.deepcopy(self, {id(each): each for each in shared})

    def advance(
        self, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT, exploring_starts: bool = False
    ) -> int:
        """Train for one short slice, of at most so many steps, and return how many it took."""
        steps = min(steps, self.slicer.next_length())
        if steps <= 0 or self.history.episodes >= until_episode:
            return 0
        self._switch_to(self.episode)
        env = self._exploring_env if exploring_starts else self.env
        return self._train(env, steps, until_episode).steps

    def train(self, steps: int = MAX_COUNT, until_episode: int = MAX_COUNT) -> None:
        """Train for this many more steps, or until that episode is over."""
        while taken := self.advance(steps, until_episode):
            steps -= taken

    def step(self, exploring_starts: bool = False) -> Step:
        self._switch_to(self.episode)
        before = self.learner.snapshot().q(self.episode.state).copy()
        env = self._exploring_env if exploring_starts else self.env
        return self._last_step(self._train(env, 1, MAX_COUNT), before)

    def learn_on(self, walk: Walk, rng: np.random.Generator, action: int = NO_ACTION) -> Step:
        """Learn from a move of a walk outside training: its own choice, or a given one."""
        episode = self._followed
        if episode is self.episode or episode.state != walk.state:
            episode = Episode(walk.state, is_practice=True)
        self._switch_to(episode)
        episode.forced_action = int(action)
        random = self.slicer.draw(rng.bit_generator, 1)
        random[0, SLIP_DRAW] = walk.slip_draw
        before = self.learner.snapshot().q(walk.state).copy()
        step = self._last_step(self._practise(episode, random, walk.state, MAX_COUNT), before)
        walk.move(step.action)
        return step

    def practise(self, start: int, episode: Episode, steps: int) -> None:
        """One slice of tries from another start. They are no episodes, and leave no history."""
        self._switch_to(episode)
        random = self.slicer.draw(self.rng, min(steps, self.slicer.next_length()))
        self._practise(episode, random, start, self.env.max_steps)

    def _adopt(self, rules: Rules, settings: Settings, task: Task, learner: Learner) -> None:
        self.rules, self.settings, self.task, self.learner = rules, settings, task, learner
        self.slicer = Slicer(learner)
        self.env = Environment.of(rules, max_steps_of(rules, settings.given))
        self._exploring_env = replace(self.env, exploring_starts=True)

    def _switch_to(self, episode: Episode) -> None:
        """Before steps in an episode. If that means leaving another half done, a learner that
        follows episodes first takes a last step there, marked as truncated."""
        left, self._followed = self._followed, episode
        if left is episode or not (left.moves and self.learner.follows_episodes):
            return
        if left is self.episode:  # one of training, and not a try for practice
            self._train(replace(self.env, max_steps=1), 1, MAX_COUNT)
        else:
            self._practise(left, self.slicer.draw(self.rng, 1), self.rules.start, max_steps=1)

    def _train(self, env: Environment, steps: int, until_episode: int) -> Progress:
        history = self.history
        room = min(until_episode - history.episodes, history.room)
        record = history.records[-1][1] if history.records else MAX_COUNT
        log = Log(self.visits.ravel(), self._rewards[:room], self._moves[:room], self.trail, record)
        random = self.slicer.draw(self.rng, steps)
        progress = self.slicer.run(self.learner, env, self.episode, log, random)
        taken, finished = progress.steps, progress.episodes
        if taken < steps:
            self.slicer.hand_back(self.rng, steps - taken)
        self.steps += taken
        if finished:
            history.add(log.rewards[:finished], log.moves[:finished])
            moves = int(log.moves[finished - 1])
            outcome = self.rules.outcome_of(progress.state, progress.direction)
            got_out = outcome.effect is Effect.ESCAPE and not self.episode.moves
            if got_out and moves < record:
                history.note_way_out(moves, self.trail[: moves if moves <= len(self.trail) else 0])
        return progress

    def _practise(
        self, episode: Episode, random: NDArray[np.uint32], start: int, max_steps: int
    ) -> Progress:
        env = replace(self.env, start=start, max_steps=max_steps, only_practice=True)
        log = Log(self.visits.ravel(), self._rewards, self._moves, self.trail[:0], 0)
        progress = self.slicer.run(self.learner, env, episode, log, random)
        self.steps += progress.steps
        return progress

    def _last_step(self, progress: Progress, q_before: Floats) -> Step:
        state, action, direction = progress.state, progress.action, progress.direction
        alpha, before, target = progress.update
        if math.isnan(alpha):
            before, after = q_before[action], self.learner.snapshot().q(state)[action]
        else:
            after = target if alpha == 1 else (1 - alpha) * before + alpha * target
        outcome = self.rules.outcome_of(state, direction)
        return Step(
            state=state,
            action=action,
            explored=bool(q_before[action] < q_before.max()),
            direction=direction,
            outcome=outcome,
            reward=self.rules.reward_for(outcome),
            next_state=int(self.rules.next_state[state, direction]),
            alpha=alpha,
            before=float(before),
            target=target,
            after=float(after),
        )
