"""Makes the README's moving picture from the real game: python -m tools.picture"""

import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from mazegame import solve
from mazegame.games.school.lesson_file import find_lesson
from mazegame.world.actions import Action
from tools.terminal import MAZEGAME, Terminal

WIDTH, HEIGHT = 10, 20  # of a character, in pixels
FRAME_SECONDS = 0.15
CAT_LEVEL = "ring-road"
# Fonts leave seams between block characters, so they are drawn: left, top, right, bottom.
BLOCKS = {
    "▀": [(0, 0, 1, 0.5)],
    "▙": [(0, 0, 0.5, 1), (0, 0.5, 1, 1)],
    "▟": [(0.5, 0, 1, 1), (0, 0.5, 1, 1)],
    "▜": [(0.5, 0, 1, 1), (0, 0, 1, 0.5)],
    "▛": [(0, 0, 0.5, 1), (0, 0, 1, 0.5)],
    **{bar: [(0, 1 - eighths / 8, 1, 1)] for eighths, bar in enumerate("▁▂▃▄▅▆▇█", 1)},
}


# As xterm draws them, by pyte's names.
_NAMES = "black", "red", "green", "brown", "blue", "magenta", "cyan", "white"
_DIM = "#000", "#cd0000", "#00cd00", "#cdcd00", "#0000ee", "#cd00cd", "#00cdcd", "#e5e5e5"
_BRIGHT = "#7f7f7f", "#f00", "#0f0", "#ff0", "#5c5cff", "#f0f", "#0ff", "#fff"
SIXTEEN = dict(zip(_NAMES, _DIM, strict=True))
SIXTEEN |= {f"bright{name}": colour for name, colour in zip(_NAMES, _BRIGHT, strict=True)}
SIXTEEN["bfightmagenta"] = SIXTEEN["brightmagenta"]  # pyte's own spelling


@cache
def font(bold):
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", name), 16)


def photograph(terminal):
    screen, _ = terminal.screen, terminal.text
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            colours = [
                usual if name == "default" else SIXTEEN.get(name, f"#{name}")
                for name, usual in ((char.fg, "#ddd"), (char.bg, "#000"))
            ]
            ink, ground = colours[::-1] if char.reverse else colours
            boxes = [(ground, (0, 0, 1, 1)), *((ink, box) for box in BLOCKS.get(char.data, []))]
            for colour, (left, top, right, bottom) in boxes:
                corner = (x + right) * WIDTH - 1, (y + bottom) * HEIGHT - 1
                draw.rectangle([((x + left) * WIDTH, (y + top) * HEIGHT), corner], colour)
            if char.data not in BLOCKS:
                draw.text((x * WIDTH, y * HEIGHT), char.data, ink, font(char.bold))
    return image


@contextmanager
def filming(frames, *words):
    """Yields the game's terminal, and a function that presses keys and takes frames."""
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal([*MAZEGAME, *words], env={"XDG_DATA_HOME": home}) as terminal,
    ):

        def film(count, *keys):
            terminal.press(*keys)
            for _ in range(count):
                terminal.listen(FRAME_SECONDS)
                frames.append(photograph(terminal))

        terminal.wait_for("Quit")
        yield terminal, film


def main():
    frames, stills = [], []
    with filming(frames, "play", CAT_LEVEL) as (_, film):
        film(6)
        for action in solve(CAT_LEVEL).route.actions:
            film(2, Action(action).name.lower())
        film(6)
        stills.append(frames[-10])
    with filming(frames, "play", "rat-maze") as (terminal, film):
        film(3, "t")
        while "Solved" not in terminal.text:
            film(1)
        stills.append(frames[-15])
        film(22, "v", "space")
        stills.append(frames[-1])
    with filming(frames, "school", "a-crumb") as (terminal, film):
        lesson = find_lesson("a-crumb")
        [(_, column)] = lesson.answer
        film(6)
        for _ in range(column - lesson.level.start[1]):
            film(2, "right")
        film(4, "space")
        film(1, "t")
        while "Passed" not in terminal.text:
            film(1)
        film(14)
        stills.append(frames[-1])
    target = Path(__file__).parent.parent / "docs" / "game.gif"
    palette = Image.new("RGB", (frames[0].width, len(stills) * frames[0].height))
    for place, frame in enumerate(stills):
        palette.paste(frame, (0, place * frame.height))
    palette = palette.quantize(160)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=140, loop=0)
    print(f"{target}: {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
