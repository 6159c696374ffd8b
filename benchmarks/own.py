"""What a user's own learner pays us for each step."""

import gymnasium
import numpy as np

from benchmarks.measure import maze, report, timed
from mazegame import train

STEPS = 500_000


class Idle:
    def __init__(self, states, actions, rng):
        self.q, self.action = np.zeros((states, actions)), 0

    def act(self, state):
        self.action = (self.action + state + 1) % 4
        return self.action

    def learn(self, state, action, reward, next_state, terminated, truncated):
        pass


def frozen_lake():
    env = gymnasium.make("FrozenLake-v1")
    env.reset(seed=1)
    for step in range(STEPS):
        if any(env.step(step % 4)[2:4]):
            env.reset()


def main():
    theirs = timed(frozen_lake)
    for name, level in ("frozen-lake", "frozen-lake"), ("301x301", maze(301)):
        ours = timed(lambda level=level: train(level, learner=Idle, steps=STEPS), 2)
        detail = f"{1e6 * ours / STEPS:.2f} against {1e6 * theirs / STEPS:.2f} µs"
        report(
            f"our share of a step on {name}, over FrozenLake's", ours / theirs, detail, at_most=1
        )
