"""The share of seeded generated levels that each learner solves with its defaults.

python -m benchmarks.solving [LEVELS [FIRST_SEED [LEARNER ...]]] runs another sweep.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.measure import report
from mazegame import generate, train
from mazegame.generators.mazes import STYLES
from mazegame.learners.registry import LEARNERS


def level_of(seed):
    """Half are icy, and half of all have a key. One in four is of the full 31x41."""
    rng = np.random.default_rng([seed, 0])
    size = (31, 41) if rng.random() < 0.25 else (int(rng.integers(7, 32)), int(rng.integers(7, 42)))
    return generate(
        *size,
        seed,
        style=rng.choice(list(STYLES)),
        traps=rng.choice([0, 0.05, 0.2]),
        ice=rng.choice([0.05, 0.15, 0.3, 0.6]) * (seed % 2),
        keys=rng.random() < 0.5,
    )


def attempt(learner, seed):
    """The steps that it took, or None."""
    agent = train(level_of(seed), learner=learner, seed=seed)
    return agent.steps if agent.solved else None


def main(levels=500, first=0, *learners):
    seeds = range(int(first), int(first) + int(levels))
    with ProcessPoolExecutor() as pool:
        for learner in learners or LEARNERS:
            steps = dict(zip(seeds, pool.map(partial(attempt, learner), seeds), strict=True))
            for ground, parity in ("firm", 0), ("icy", 1):
                runs = {seed: taken for seed, taken in steps.items() if seed % 2 == parity}
                failed = [seed for seed, taken in runs.items() if taken is None]
                taken = [each for each in runs.values() if each] or [0]
                detail = f"median {np.median(taken):,.0f} steps, most {max(taken):,}"
                least = 100 if learner == "q-learning" else 98 if ground == "firm" else None
                report(
                    f"{learner}: % solved of {len(runs)} {ground} levels",
                    100 * (1 - len(failed) / len(runs)),
                    detail + (f"; failed seeds {failed[:8]}" if failed else ""),
                    at_least=least,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
