"""REINFORCE with a baseline: Sutton and Barto, section 13.4."""

import numpy as np


class Reinforce:
    def __init__(self, states, actions, rng, gamma, alpha=0.3):
        self.q = np.zeros((states, actions))  # preferences, and not values: the policy's softmax
        self.baseline = np.zeros(states)
        self.rng, self.gamma, self.alpha = rng, gamma, alpha
        self.episode = []

    def policy(self, state):
        odds = np.exp(self.q[state] - self.q[state].max())
        return odds / odds.sum()

    def act(self, state):
        return self.rng.choice(self.q.shape[1], p=self.policy(state))

    def learn(self, state, action, reward, next_state, terminated, truncated):
        self.episode.append((state, action, reward))
        if not (terminated or truncated):
            return
        states, returns = [state for state, _, _ in self.episode], [0.0]
        for _, _, reward in reversed(self.episode):
            returns.append(reward + self.gamma * returns[-1])
        advantages = returns[:0:-1] - self.baseline[states]
        # Scaled, or one long early episode would settle the policy for good.
        scale = np.abs(advantages).max() + 1e-9
        visits = np.bincount(states)
        for (state, action, _), advantage in zip(self.episode, advantages, strict=True):
            gradient = -self.policy(state)  # of the log of the action's chance
            gradient[action] += 1
            self.q[state] += self.alpha * advantage / scale * gradient / visits[state]
            self.baseline[state] += 0.2 * advantage / visits[state]
        self.episode = []
