"""`mazegame train` against its peers, with history, checks and saving all on."""

import os
import sys
from functools import partial
from statistics import median

from benchmarks.measure import WITHOUT_NUMBA, maze, mazegame, peer, report, run, scratch, timed
from mazegame import load_level
from mazegame.storage.checkpoints import Checkpoints, Savable
from mazegame.storage.files import Claim
from mazegame.training.agent import Agent
from mazegame.training.goal import Goal
from mazegame.training.run import TrainingRun


class TimedCheckpoints(Checkpoints):
    saving = 0.0

    def save(self):
        self.saving += timed(super().save)


def speed(done):
    """Steps a second over the whole process, so with start-up, compiling and saving counted."""
    return done.json["steps"] / done.seconds


def main():
    level = maze(21)
    train = "train", level, "--seed", 1, "--json", "--steps"
    os.environ["NUMBA_CACHE_DIR"] = str(scratch("cache"))
    first, cached = mazegame(*train, 1_100_000), mazegame(*train, 1_100_000)
    rounds = [(peer("jax", level, 10**8).json, mazegame(*train, 10**9)) for _ in range(3)]
    jax = min((jax for jax, _ in rounds), key=lambda each: each["seconds"])
    theirs, ours = 1e8 / jax["seconds"], max(speed(done) for _, done in rounds)
    report("compiled, over the JAX scan", ours / theirs, _speeds(ours, theirs), at_least=4)
    classic = speed(
        mazegame(*train, 1_000_000_000, "--alpha", 0.1, "--gamma", 0.99, "--epsilon", 0.1)
    )
    report(
        "  with the scan's alpha, gamma and epsilon",
        classic / theirs,
        _speeds(classic, theirs),
        at_least=2,
    )
    times = (
        f"first {first.seconds:.2f} s, cached {cached.seconds:.2f} s, JAX {jax['compile']:.2f} s"
    )
    report("  first compile, over JAX's", (first.seconds - cached.seconds) / jax["compile"], times)

    loop = 5e5 / peer("gymnasium", level, 500_000).json["seconds"]
    plain = speed(run(*WITHOUT_NUMBA, *train, 15_000_000))
    report(
        "without Numba, over the Gymnasium loop", plain / loop, _speeds(plain, loop), at_least=10
    )

    learning = run(*WITHOUT_NUMBA, "train", maze(101), "--steps", 5_000_000, "--json")
    report(
        "  on 101x101, where it is still learning",
        speed(learning) / loop,
        _speeds(speed(learning), loop),
    )

    short = median(mazegame("train", "rat-maze").seconds for _ in range(11))
    numpy = median(run(sys.executable, "-c", "import numpy").seconds for _ in range(11))
    start = median(peer("jax", level, 1).seconds for _ in range(5))
    report("train rat-maze, over importing NumPy", short / numpy, f"{short:.3f} s", at_most=3)
    report(
        "train rat-maze, over JAX's start and compile",
        short / start,
        f"JAX {start:.2f} s",
        at_most=0.2,
    )

    small, large = (mazegame(*train, steps).megabytes for steps in (10**7, 10**8))
    report("memory at 100 M steps, over 10 M", large / small, f"{large:.0f} MB", at_most=1.05)

    for side in 21, 1025:
        agent = Agent(load_level(maze(side)))
        saves = TimedCheckpoints(Savable.agent(agent), Claim(scratch(f"{side}.npz")))
        seconds = timed(partial(_train_and_save, agent, saves))
        what, detail = f"saving, % of a long run on {side}x{side}", f"{seconds:.0f} s in all"
        report(what, 100 * saves.saving / seconds, detail, at_most=3)

    compare = "compare", maze(51), "--runs", 100, "--steps", 20_000_000, "--seed", 1, "--jobs"
    one, two = (mazegame(*compare, jobs).seconds for jobs in (1, 2))
    report("compare, 100 runs: two cores over one", one / two, f"{two:.1f} s", at_least=1.7)
    del os.environ["NUMBA_CACHE_DIR"]


def _train_and_save(agent, saves):
    saves.save()
    TrainingRun(agent, Goal(steps=2 * 10**9)).finish(saves.save_if_due)
    saves.save_at_the_end()


def _speeds(ours, theirs):
    return f"{ours / 1e6:.3g} M against {theirs / 1e6:.3g} M steps/s"
