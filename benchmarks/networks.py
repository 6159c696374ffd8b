"""DQN, and the scout against an explorer that does not learn and against PPO."""

import resource
from importlib.util import find_spec

import numpy as np

from benchmarks.explorer import explorer_moves
from benchmarks.measure import WITHOUT_NUMBA, maze, mazegame, report, run, scratch
from benchmarks.screen import key_delay
from mazegame.generators.mazes import STYLES
from mazegame.scouting.mazes import foggy_level, maze_of
from mazegame.scouting.runs import try_out
from mazegame.scouting.scout import USUAL_STEPS, Score, Scout
from mazegame.storage.scouts import load_scout
from tools.terminal import MAZEGAME, Terminal

_MOST_SECONDS = 120


class Course:
    """200 unseen mazes of each style."""

    def __init__(self, size):
        self.levels = {s: [foggy_level(size, seed, s) for seed in range(200)] for s in STYLES}
        self.explorer = {s: list(map(explorer_moves, self.levels[s])) for s in STYLES}

    def judge(self, runs_in):
        """The least share out in any style; moves over the explorer's; and those by style."""
        runs = {style: runs_in(list(map(maze_of, self.levels[style]))) for style in STYLES}
        ratios = {s: Score.of(runs[s]).median_moves / np.median(self.explorer[s]) for s in STYLES}
        moves = np.median([each.moves for style in STYLES for each in runs[style]])
        detail = ", ".join(f"{style} {ratio:.2f}" for style, ratio in ratios.items())
        out = min(Score.of(each).share_out for each in runs.values())
        return out, moves / np.median(list(self.explorer.values())), detail

    def is_passed(self, runs_in):
        out, ratio, _ = self.judge(runs_in)
        return out >= 0.99 and ratio <= 1.05

    def tell(self, network, what, at_most, least_out=0.99):
        out, ratio, detail = self.judge(lambda mazes: try_out(network, mazes))
        report(f"{what}: share out, in the worst style", out, at_least=least_out)
        report(f"{what}: moves over the explorer's", ratio, detail, at_most=at_most)


def dqn():
    for name in "treasure-hunt", "rat-maze", "cliff-walk", "dyna-maze", "frozen-lake", "9x9":
        levels = [maze(9, seed) if name == "9x9" else name for seed in range(20)]
        words = ["--learner", "dqn", "--no-save", "--json", "--minutes", "0.1"]
        done = [
            mazegame("train", level, *words, "--seed", seed, status=None)
            for seed, level in enumerate(levels)
        ]
        seconds = sorted(each.seconds if each.json["solved"] else np.inf for each in done)
        limit, detail = (
            2 if name == "rat-maze" else 4,
            f"median {seconds[10]:.2f}, last {seconds[19]:.2f}",
        )
        report(f"dqn on {name}: seconds, 19th of 20", seconds[18], detail, at_most=limit)


def processor_seconds():
    return sum(resource.getrusage(resource.RUSAGE_SELF)[:2])


def against_ppo(course):
    """Each trains in stretches until it passes. Judging is not counted."""
    from benchmarks.ppo import Ppo

    scout, ppo, seconds = Scout(1), Ppo(), []

    def train_scout():
        for _ in range(50):
            scout.train_a_round()

    for train, runs_in in (
        (train_scout, lambda m: try_out(scout.network, m)),
        (ppo.train, ppo.runs_in),
    ):
        seconds.append(0)
        while seconds[-1] < _MOST_SECONDS:
            began = processor_seconds()
            train()
            seconds[-1] += processor_seconds() - began
            if passed := course.is_passed(runs_in):
                break
    detail = f"{seconds[0]:.1f} s against {seconds[1]:.0f}{'' if passed else ', unfinished'}"
    report("processor time to pass, over PPO's", seconds[0] / seconds[1], detail, at_most=0.33)


def key_delays():
    corridor = scratch("corridor.txt")
    corridor.write_text("S" + "." * 98 + "G")
    for what, words in ("dqn", ["play", "--learner", "dqn"]), ("a scout", ["scout", "watch"]):
        with Terminal([*MAZEGAME, *words, corridor]) as terminal:
            terminal.wait_for("Quit")
            terminal.listen(1)
            idle = key_delay(terminal, 1)
            terminal.press("+" * 12, "t", "left")
            terminal.listen(1)
            busy = key_delay(terminal, 32)
        detail = f"{1000 * busy:.1f} ms against {1000 * idle:.1f} ms"
        report(f"a key while {what} trains, over idle", busy / idle, detail, at_most=4)


def main():
    dqn()
    course, file = Course((17, 21)), scratch("scout.npz")
    done = run(*WITHOUT_NUMBA, "scout", "train", "--seed", 1, "--save", file)
    report("scout train: seconds", done.seconds, at_most=20)
    report("scout train: MB", done.megabytes, at_most=300)
    course.tell(load_scout(file).network, "then", 1.05)
    mazegame("scout", "train", "--resume", file, "--steps", 10 * USUAL_STEPS)
    course.tell(load_scout(file).network, "ten times as long", 0.85)
    Course((33, 41)).tell(load_scout(file).network, "the same at 33x41", 1, least_out=None)
    if find_spec("stable_baselines3"):
        against_ppo(course)
    key_delays()
