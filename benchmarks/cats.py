"""Making, solving and learning levels with cats and crumbs."""

import numpy as np

from benchmarks.measure import WITHOUT_NUMBA, report, run, timed
from mazegame import Level, MazeError, generate, solve, train
from mazegame.world.tiles import Tile


def with_pieces(level, cats, crumbs, rng):
    grid = level.grid.copy()
    cells = rng.choice(np.flatnonzero(grid == Tile.FLOOR), cats + crumbs, replace=False)
    grid.flat[cells] = [Tile.CAT] * cats + [Tile.CRUMB] * crumbs
    return Level(grid)


def unseen_levels(rng):
    while True:
        seed, style = int(rng.integers(10**6)), rng.choice(["loops", "rooms", "caves"])
        maze = generate(*rng.integers(7, 14, 2), seed, style)
        try:
            yield solve(with_pieces(maze, rng.integers(3), rng.integers(1, 7), rng)).level
        except MazeError, ValueError:  # a cat that cannot be escaped, or too little floor
            continue


def main():
    words = ["generate", "--style", "cat", "--size", "10x11", "--par", "60-80", "--seed"]
    seconds = [run(*WITHOUT_NUMBA, *words, seed).seconds for seed in range(20)]
    detail = f"median {np.median(seconds):.2f}"
    report("a 10x11 puzzle of par 60-80: seconds, at worst", max(seconds), detail, at_most=3)
    rng = np.random.default_rng(1)
    levels = unseen_levels(rng)
    solved = [train(next(levels), seed=seed).solved for seed in range(200)]
    report("share of 200 unseen levels that Q-learning solves", np.mean(solved), at_least=1)
    field = np.zeros((20, 20), np.uint8)
    field[-1, -1] = Tile.EXIT
    level = with_pieces(Level(field), 0, 12, rng)
    report("solving 20x20 with 12 crumbs, 1.6 M states: seconds", timed(lambda: solve(level)))
