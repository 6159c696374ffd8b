"""What the episodes came to, in bounded space and the same however the run was sliced."""

from dataclasses import dataclass, field

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.errors import MAX_COUNT, MazeError

BUCKETS = 4096
RECENT = 100


@dataclass
class History:
    """Totals and the last 100 episodes are exact. The curve holds sums over `width` episodes,
    and `width` doubles whenever the buckets run out."""

    episodes: int = 0
    total: float = 0.0
    best: float | None = None
    worst: float | None = None
    width: int = 1
    records: list[list[int]] = field(default_factory=list)  # each new shortest: episode, moves
    best_path: Ints = field(default_factory=lambda: np.zeros(0, np.uint32))  # the last record's
    reward_sums: Floats = field(default_factory=lambda: np.zeros(BUCKETS))
    move_sums: Ints = field(default_factory=lambda: np.zeros(BUCKETS, np.int64))
    recent_rewards: Floats = field(default_factory=lambda: np.zeros(0))
    recent_moves: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    every: Floats | None = None  # if each episode is kept: rows of reward and moves, and room

    def keep_every_episode(self) -> None:
        if self.every is None:
            if self.width > 1:
                raise MazeError("this agent's episodes are summed up already: train a new one")
            self.every = np.transpose([self.reward_sums, self.move_sums])

    @property
    def room(self) -> int:
        """The most episodes that one `add` takes: it must not run across a doubling."""
        return BUCKETS * self.width - self.episodes or self.episodes

    def add(self, rewards: Floats, moves: Ints) -> None:
        if self.episodes == BUCKETS * self.width:
            self.reward_sums = np.pad(self.reward_sums.reshape(-1, 2).sum(1), (0, BUCKETS // 2))
            self.move_sums = np.pad(self.move_sums.reshape(-1, 2).sum(1), (0, BUCKETS // 2))
            self.width *= 2
        # `add.at` and `cumsum` add strictly in order, so their rounding ignores the slicing.
        buckets = np.arange(self.episodes, self.episodes + len(rewards)) // self.width
        np.add.at(self.reward_sums, buckets, rewards)
        np.add.at(self.move_sums, buckets, moves)
        self.total = float(np.concatenate([[self.total], rewards]).cumsum()[-1])
        self.best = float(rewards.max(initial=-np.inf if self.best is None else self.best))
        self.worst = float(rewards.min(initial=np.inf if self.worst is None else self.worst))
        self.recent_rewards = np.concatenate([self.recent_rewards, rewards[-RECENT:]])[-RECENT:]
        self.recent_moves = np.concatenate([self.recent_moves, moves[-RECENT:]])[-RECENT:]
        if self.every is not None:
            if (end := self.episodes + len(rewards)) > len(self.every):
                self.every = np.pad(self.every, ((0, end), (0, 0)))
            self.every[self.episodes : end] = np.transpose([rewards, moves])
        self.episodes += len(rewards)

    def note_way_out(self, moves: int, path: Ints) -> None:
        """The latest episode got out. `path` is its states, or empty if they are not known."""
        if not self.records or moves < self.records[-1][1]:
            self.records.append([self.episodes, moves])
            self.best_path = path.copy()

    @property
    def mean(self) -> float | None:
        return self.total / self.episodes if self.episodes else None

    @property
    def last_100(self) -> float | None:
        return float(self.recent_rewards.mean()) if self.episodes else None

    def first_within(self, moves: int) -> int | None:
        """The first episode that reached an exit in at most this many moves."""
        return next((episode for episode, taken in self.records if taken <= moves), None)

    def curve(
        self, points: int = MAX_COUNT, *, growing: bool = False
    ) -> tuple[Ints, Floats, Floats]:
        """For up to `points` stretches: the last episode, the mean reward and the mean moves.

        With `growing`, early stretches are short, so that a long run's climb still shows.
        """
        width, reward_sums, move_sums = self.width, self.reward_sums, self.move_sums
        if self.every is not None and points > BUCKETS:
            width, (reward_sums, move_sums) = 1, self.every.T
        used = -(-self.episodes // width)
        if not used:
            return np.zeros(0, int), np.zeros(0), np.zeros(0)
        points = min(points, used)
        edges = np.arange(points + 1) * used // points
        if growing:
            beyond_one_each = np.geomspace(1, used - points + 1, points + 1).round().astype(int) - 1
            edges = np.arange(points + 1) + beyond_one_each
        ends = np.minimum(edges * width, self.episodes)
        sizes = np.maximum(np.diff(ends), 1)
        rewards = np.add.reduceat(reward_sums[:used], edges[:-1]) / sizes
        return ends[1:], rewards, np.add.reduceat(move_sums[:used], edges[:-1]) / sizes
