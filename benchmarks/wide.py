"""Every feature, small and large, as a multiple of `mazegame solve treasure-hunt`."""

import time

from PIL import Image

from benchmarks.measure import maze, mazegame, report, scratch
from benchmarks.screen import until
from mazegame import load_level
from mazegame.learners.registry import LEARNERS
from mazegame.storage import places
from mazegame.world.tiles import Tile
from tools.terminal import MAZEGAME, Terminal


def main():
    floor = min(mazegame("solve", "treasure-hunt").seconds for _ in range(5))

    def show(what, seconds):
        report(what, seconds / floor, f"{seconds:.2f} s")

    def command(what, *arguments):
        show(what, mazegame(*arguments).seconds)

    def screen(what, arguments, keys, words):
        began = time.perf_counter()
        with Terminal([*MAZEGAME, *arguments]) as terminal:
            if keys:
                terminal.wait_for("Quit")
                terminal.listen(3)
                began = time.perf_counter()
                terminal.press(*keys)
            until(terminal, words, len(terminal.received))
            show(what, time.perf_counter() - began)

    agent, picture = scratch("agent.npz"), scratch("m.png")
    for side in 33, 777:
        size, level = f"{side}x{side}", maze(side, 7, "--style", "rooms", "--keys", "--traps")
        for style in "corridors", "caves":
            command(f"generate {size} {style}", "generate", "--size", size, "--style", style)
        scratch("m.csv").write_text("\n".join(map(",".join, level.read_text().split("\n")[2:])))
        command(f"import {size} CSV, with keys and traps", "import", scratch("m.csv"))
        Image.fromarray(load_level(maze(side)).grid != Tile.WALL).resize((5 * side,) * 2).save(
            picture
        )
        ends = "--start", "1,1", "--exit", f"{side - 2},{side - 2}"
        command(f"import {size} PNG, 5 pixels a cell", "import", picture, *ends)
        command(f"solve {size} with ice", "solve", maze(side, 7, "--style", "loops", "--ice"))
        command(
            f"train {size}, 500 k steps",
            "train",
            level,
            "--steps",
            500_000,
            "--save",
            agent,
            "--force",
        )
        command(f"resume {size}", "train", "--resume", agent, "--steps", 500_001)
        command(f"show {size}", "show", agent)
        command(f"plot {size}", "plot", agent, "-o", scratch("plot.png"), "--force")
        command(f"export {size}", "export", agent, "--q-table", scratch("q.csv"), "--force")
        screen(f"play {size}", ["play", level], [], b"Moves")
        screen(f"race {size} against a saved agent", ["race", "--agent", agent], [], b"Go!")
        screen(
            f"editor's live par at {size}",
            ["edit", level],
            ["down", "right", "right", "#", "down", "left", "left", "#"],
            b"no route",
        )
    for name, learner in LEARNERS.items():
        side, steps = (45, 5_000_000) if learner.is_compilable else (33, 50_000)
        for what, options in (
            ("plain", ()),
            ("ice and a key", ("--style", "loops", "--ice", "--keys")),
        ):
            done = mazegame("train", maze(side, 7, *options), "--learner", name, "--steps", steps)
            show(f"{steps:,} steps of {name}, {what}", done.seconds)
    places.user_levels().mkdir(parents=True)
    text = maze(101).read_text()
    for number in range(500):
        (places.user_levels() / f"{number}.txt").write_text(text)
    command("levels, with 500 of 101x101", "levels")
    screen("the menu, with 500 levels", [], ["escape"], b"par 14")
