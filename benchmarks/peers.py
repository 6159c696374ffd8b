"""Two peers, written as their users would write them, and a bare C loop.

Each prints one JSON object.
Usage: python benchmarks/peers.py jax|gymnasium|c TABLES.npz STEPS
"""

import ctypes
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ALPHA, GAMMA, EPSILON = 0.1, 0.99, 0.1


def jax_scan(tables, steps):
    """Q-learning under `lax.scan`, over tables, with a chunk's random numbers drawn beforehand."""
    import jax
    import jax.numpy as jnp

    next_state = jnp.asarray(tables["next_state"], jnp.int32)
    reward = jnp.asarray(tables["reward"], jnp.float32)
    done = jnp.asarray(tables["done"])
    start, chunk = int(tables["start"]), min(steps, 1_000_000)

    def step(carry, drawn):
        q, state = carry
        roll, random_action = drawn
        action = jnp.where(roll < EPSILON, random_action, jnp.argmax(q[state]))
        landed, ended = next_state[state, action], done[state, action]
        target = reward[state, action] + GAMMA * jnp.where(ended, 0.0, q[landed].max())
        updated = q[state, action] + ALPHA * (target - q[state, action])
        # With `q.at[...]`, JAX 0.12 does not compile the loop whole, and is 20 times as slow.
        q = jax.lax.dynamic_update_slice(q, updated[None, None], (state, action))
        return (q, jnp.where(ended, start, landed)), None

    def run(carry, key):
        rolls, actions = jax.random.split(key)
        drawn = jax.random.uniform(rolls, (chunk,)), jax.random.randint(actions, (chunk,), 0, 4)
        return jax.lax.scan(step, carry, drawn)[0]

    carry = jnp.zeros(next_state.shape), jnp.int32(start)
    keys = list(jax.random.split(jax.random.key(1), steps // chunk))
    began = time.perf_counter()
    compiled = jax.jit(run).lower(carry, keys[0]).compile()
    ready = time.perf_counter()
    for key in keys:
        carry = compiled(carry, key)
    carry[0].block_until_ready()
    return {"compile": ready - began, "seconds": time.perf_counter() - ready}


def gymnasium_loop(tables, steps):
    """The usual tutorial loop, on Gymnasium's own table-driven FrozenLake with our maze in it."""
    import gymnasium

    env = gymnasium.make("FrozenLake-v1", is_slippery=False, max_episode_steps=10_000)
    lake, states = env.unwrapped, len(tables["next_state"])
    moves = zip(*(tables[name].tolist() for name in ("next_state", "reward", "done")), strict=True)
    lake.P = {
        state: {action: [(1.0, *move)] for action, move in enumerate(zip(*row, strict=True))}
        for state, row in enumerate(moves)
    }
    lake.observation_space = gymnasium.spaces.Discrete(states)
    lake.initial_state_distrib = np.eye(1, states, int(tables["start"]))[0]
    q, rng = np.zeros((states, 4)), np.random.default_rng(1)
    state, _ = env.reset(seed=1)
    began = time.perf_counter()
    for _ in range(steps):
        action = env.action_space.sample() if rng.random() < EPSILON else np.argmax(q[state])
        landed, reward, terminated, truncated, _ = env.step(action)
        target = reward + GAMMA * np.max(q[landed]) * (not terminated)
        q[state, action] += ALPHA * (target - q[state, action])
        state = env.reset()[0] if terminated or truncated else landed
    return {"seconds": time.perf_counter() - began}


def c_loop(tables, steps):
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("yardstick.c"), Path(folder, "yardstick.so")
        subprocess.run(["gcc", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        train = ctypes.CDLL(library).train
    next_state, reward, done = (tables[name] for name in ("next_state", "reward", "done"))
    q = np.full(next_state.shape, reward.max())
    arrays = [np.ctypeslib.as_ctypes(array) for array in (next_state, reward, done, q)]
    rates = map(ctypes.c_double, (1.0, 1.0, 0.02))
    began = time.perf_counter()
    train(*arrays[:3], int(tables["start"]), arrays[3], ctypes.c_int64(steps), *rates)
    return {"seconds": time.perf_counter() - began}


if __name__ == "__main__":
    peer = {"jax": jax_scan, "gymnasium": gymnasium_loop, "c": c_loop}[sys.argv[1]]
    print(json.dumps(peer(np.load(sys.argv[2]), int(sys.argv[3]))))
