"""Mazes with one route that peers never finish."""

from benchmarks.measure import maze, mazegame, peer, report


def main():
    allowed = 5 * peer("jax", maze(21), 200_000_000).json["seconds"]
    for seed in 1, 2, 3:
        done = mazegame("train", maze(513, seed), "--seed", 1, "--json")
        report(
            f"513x513, seed {seed}: time to solved, over 1,000 M of JAX",
            done.seconds / allowed,
            _detail(done),
            at_most=1,
        )
    done = mazegame("train", maze(1025), "--learner", "prioritized-sweeping", "--seed", 1, "--json")
    report("1025x1025, prioritized sweeping: GB", done.megabytes / 1024, _detail(done), at_most=1)


def _detail(done):
    assert done.json["solved"]
    return (
        f"par {done.json['par']:,}, {done.json['steps'] / 1e6:,.0f} M steps, {done.seconds:.1f} s"
    )
