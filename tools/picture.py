"""Makes the README's moving picture from the real game: python -m tools.picture"""

import tempfile
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from mazegame import solve
from mazegame.world.actions import Action
from tools.terminal import MAZEGAME, Terminal

WIDTH, HEIGHT = 10, 20  # of a character, in pixels
FRAME_SECONDS = 0.15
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


def main():
    frames = []
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal([*MAZEGAME, "play", "rat-maze"], env={"XDG_DATA_HOME": home}) as terminal,
    ):

        def film(count=1):
            for _ in range(count):
                terminal.listen(FRAME_SECONDS)
                frames.append(photograph(terminal))

        terminal.wait_for("Quit")
        film(5)
        for action in solve("rat-maze").route.actions[:11]:
            terminal.press(Action(action).name.lower())
            film()
        terminal.press("r", "t")
        while "Solved" not in terminal.text:
            film()
        terminal.press("v", "space")
        film(32)
    target = Path(__file__).parent.parent / "docs" / "game.gif"
    palette = Image.new("RGB", (frames[0].width, 3 * frames[0].height))
    for place, frame in enumerate((frames[10], frames[-45], frames[-1])):
        palette.paste(frame, (0, place * frame.height))
    palette = palette.quantize(128)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=140, loop=0)
    print(f"{target}: {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
