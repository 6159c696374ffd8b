"""Large mazes, in the time that a bare C loop takes for so many of its steps."""

import os
import shutil

from benchmarks.measure import maze, mazegame, peer, report, scratch

STEPS = 1_000_000_000  # in which Q-learning does not finish learning this maze
SWEEPING = "--learner", "prioritized-sweeping", "--seed", 1, "--json"


def quickest(*arguments):
    """Of three, so that neither compiling nor a busy neighbour counts."""
    return min(mazegame(*arguments) for _ in range(3))


def main():
    level, theirs, ours = maze(513, 2), [], []
    for _ in range(3):
        theirs.append(peer("c", level, STEPS).json["seconds"])
        ours.append(mazegame("train", level, "--seed", 1, "--steps", STEPS, "--json"))
    a_step, done = min(theirs) / STEPS, min(ours)
    assert not done.json["solved"]
    speeds = f"{STEPS / done.seconds / 1e6:.0f} M against {1e-6 / a_step:.0f} M steps/s"
    report(
        "Q-learning on 513x513, over the C loop", min(theirs) / done.seconds, speeds, at_least=0.9
    )

    def show(what, done, detail="", **bound):
        detail = f"{done.seconds:.1f} s, {done.megabytes / 1024:.2f} GB{detail}"
        report(f"{what}: M steps of C", done.seconds / a_step / 1e6, detail, **bound)

    done = mazegame("train", maze(513), "--seed", 1, "--json")
    show("Q-learning solves 513x513", done, _detail(done))
    for side, style, most in (
        (1025, "corridors", 200),
        (2048, "corridors", None),
        (301, "rooms", None),
    ):
        done = quickest("train", maze(side, 1, "--style", style), *SWEEPING)
        show(f"sweeping solves {side}x{side} {style}", done, _detail(done), at_most=most)

    icy, agent = maze(777, 7, "--style", "loops", "--ice"), scratch("icy.npz")
    mazegame("train", icy, "--steps", 1000, "--save", agent)
    for what, words in ("777x777 with ice", ("solve", icy)), ("its agent", ("show", agent)):
        shutil.rmtree(os.environ["XDG_CACHE_HOME"])
        for time in "first", "second":
            show(f"opening {what}, the {time} time", mazegame(*words, "--json"))


def _detail(done):
    assert done.json["solved"]
    return f", par {done.json['par']:,}, {done.json['steps'] / 1e6:,.0f} M steps"
