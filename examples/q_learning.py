import numpy as np


class QLearning:
    def __init__(self, states, actions, rng, gamma, alpha=0.5, epsilon=0.1):
        self.q = np.zeros((states, actions))
        self.rng, self.gamma, self.alpha, self.epsilon = rng, gamma, alpha, epsilon

    def act(self, state):
        explore, row = self.rng.random() < self.epsilon, self.q[state]
        return self.rng.choice(np.flatnonzero(explore | (row == row.max())))

    def learn(self, state, action, reward, next_state, terminated, truncated):
        target = reward if terminated else reward + self.gamma * self.q[next_state].max()
        self.q[state, action] += self.alpha * (target - self.q[state, action])
