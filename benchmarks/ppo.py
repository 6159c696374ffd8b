"""Stable-Baselines3's PPO as a scout: the same mazes, senses, rewards and layers.

It is given our vectorised mazes, so that only the learning differs. It cannot be told which moves
are walls, so a bump costs it extra, and when it is judged its walls are masked as ours are.
"""

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from mazegame.scouting import scout
from mazegame.scouting.fog import SENSES, Fog
from mazegame.scouting.mazes import training_maze
from mazegame.scouting.runs import try_out

_BUMP = -0.3


class Mazes(VecEnv):
    render_mode = None

    def __init__(self):
        self.rng = np.random.default_rng(1)
        self.fog = Fog([self.any_maze() for _ in range(scout.RATS)])
        super().__init__(scout.RATS, spaces.Box(0, 20, (SENSES,)), spaces.Discrete(4))

    def any_maze(self):
        return training_maze(1, int(self.rng.integers(scout.USUAL_MAZES)))

    def reset(self):
        return self.fog.senses()

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        bumped = ~self.fog.open_ways()[np.arange(scout.RATS), self.actions]
        newly_seen, is_out = self.fog.step(self.actions)
        rewards = scout.rewards_for(newly_seen, is_out) + _BUMP * bumped
        is_over = is_out | (self.fog.moves >= scout.LONGEST_EPISODE)
        for rat in np.flatnonzero(is_over):
            self.fog.enter(rat, self.any_maze())
        return self.fog.senses(), rewards, is_over, [{}] * scout.RATS

    def get_attr(self, name, indices=None):
        return [getattr(self, name)] * self.num_envs

    close = set_attr = env_method = env_is_wrapped = None


class Ppo:
    def __init__(self):
        torch.set_num_threads(1)
        layers = {"net_arch": [128, 64], "activation_fn": torch.nn.ReLU}
        settings = {
            "n_steps": 16,
            "batch_size": 256,
            "n_epochs": 4,
            "gamma": 0.98,
            "ent_coef": 0.01,
        }
        self.model = PPO("MlpPolicy", Mazes(), 1e-3, policy_kwargs=layers, seed=1, **settings)

    def train(self):
        self.model.learn(50 * scout.ROUND, reset_num_timesteps=False)

    def runs_in(self, mazes):
        return try_out(self.preferences, mazes)

    def preferences(self, senses):
        with torch.no_grad():
            return self.model.policy.get_distribution(
                torch.as_tensor(senses)
            ).distribution.logits.numpy()
