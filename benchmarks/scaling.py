"""How loading, solving, checking and generating grow with the cells."""

from itertools import pairwise

import numpy as np

from benchmarks.measure import maze, mazegame, report, scratch, timed
from mazegame import generate, load_level
from mazegame.solving.judge import is_solved
from mazegame.solving.solver import solve
from mazegame.storage.formats.writer import level_text


def timings(side, style="corridors", **numbers):
    level, path = generate(side, side, 1, style).with_numbers(**numbers), scratch("level.txt")
    path.write_text(level_text(level))
    solution = solve(level)
    q = np.eye(4)[solution.policy]
    assert is_solved(solution, q)
    return {
        "generate": timed(lambda: generate(side, side, 1, style), 3),
        "load": timed(lambda: load_level(path), 3),
        "solve": timed(lambda: solve(level), 3),
        "solved check": timed(lambda: is_solved(solution, q), 3),
    }


def growth(sides, label, jobs, **options):
    found = {side: timings(side, **options) for side in sides}
    for small, large in pairwise(sides):
        for job in jobs:
            ratio = found[large][job] / found[small][job] * 10 * (small / large) ** 2
            what = f"{job}{label}, {small} to {large}: time for 10x cells"
            report(what, ratio, f"{found[large][job]:.3f} s", at_most=12)


def main():
    for _ in range(12):  # from here on everything is compiled, so like meets like
        solve(generate(1200, 1200, 1))
    growth((100, 316, 1000, 2048), "", ("generate", "load", "solve", "solved check"))
    for style in "corridors", "rooms":
        options = {"style": style, "slip": 0.2}
        growth((101, 316), f" ({style}, slip)", ("solve", "solved check"), **options)
    for options in (), ("--style", "rooms", "--keys", "--traps"):
        done = mazegame("solve", maze(2048, 1, *options), "--json")
        what = f"solve 2048x2048 {' '.join(options)}: GB"
        report(what, done.megabytes / 1024, f"{done.seconds:.1f} s", at_most=2)
    for name, text in ("wide", ("." * 3000 + "\n") * 3000), ("heavy", "." * 40_000_000):
        scratch(name).write_text(text)
        done = mazegame("solve", scratch(name), status=2)
        report(
            f"refusing a {name} file: seconds", done.seconds, f"{done.megabytes:.0f} MB", at_most=1
        )
