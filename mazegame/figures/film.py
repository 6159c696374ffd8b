"""An agent's values as a picture, and as a film of how they were learnt."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from mazegame.errors import MazeError
from mazegame.pictures import Pixels, picture, png
from mazegame.storage.files import replacing
from mazegame.text import count, number
from mazegame.training.agent import Agent
from mazegame.training.film import frame_of, stride_of
from mazegame.world.level import Cell
from mazegame.world.tiles import Tile

_CAPTION, _MARGIN, _LETTERS = 32, 8, 16  # pixels
_LEAST_WIDTH, _LONGEST_SIDE, _KEY_WIDTH = 320, 640, 120
_FRAME_MS, _BLANK_FRAME_MS, _LAST_FRAME_MS = 200, 60, 2500


def portrait(agent: Agent) -> bytes:
    """Its values, and its greedy route."""
    rules, values = agent.rules, frame_of(agent.snapshot(), agent.rules)
    route = list(map(rules.space.cell, agent.greedy().states)) if stride_of(rules) == 1 else []
    return png(_pixels(agent, values, _span(values), route))


def save_film(agent: Agent, path: Path) -> None:
    film, last = agent.film, frame_of(agent.snapshot(), agent.rules)
    if not film.frames or film.frames[0].shape != last.shape:
        raise MazeError("this agent's file has no record of how it learnt: train it further first")
    frames, span = [*film.frames, last], _span(np.array([film.frames[0], last]))
    times = [*film.times, [agent.steps, agent.episodes]]
    images = [
        _captioned(_pixels(agent, values, span, []), steps, episodes, span)
        for values, (steps, episodes) in zip(frames, times, strict=True)
    ]
    durations = [_FRAME_MS if _varies(each) else _BLANK_FRAME_MS for each in film.frames]
    durations.append(_LAST_FRAME_MS)
    with replacing(path) as file:
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
        )


def _captioned(pixels: Pixels, steps: int, episodes: int, span: tuple[float, float]) -> Image.Image:
    """The board, with the time above it and the key to its colours below."""
    zoom = max(_LONGEST_SIDE // max(pixels.shape), 1)
    board = Image.fromarray(pixels.repeat(zoom, 0).repeat(zoom, 1))
    width, height = max(board.width, _LEAST_WIDTH) + 2 * _MARGIN, board.height + 2 * _CAPTION
    image = Image.new("RGB", (width, height), "white")
    image.paste(board, ((width - board.width) // 2, _CAPTION))

    shares = np.linspace(0, 1, _KEY_WIDTH)[np.newaxis]
    key = Image.fromarray(picture(np.full(shares.shape, Tile.FLOOR, np.uint8), shares=shares))
    left, top = (width - _KEY_WIDTH) // 2, height - _CAPTION + _MARGIN
    image.paste(key.resize((_KEY_WIDTH, _LETTERS)), (left, top))

    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_LETTERS)
    pen.text(
        (_MARGIN, _MARGIN), f"{count(episodes, 'episode')}, {count(steps, 'step')}", "black", font
    )
    low, middle = f"value {number(span[0], 3)}", top + _LETTERS // 2
    pen.text((left - _MARGIN, middle), low, "black", font, "rm")
    pen.text((left + _KEY_WIDTH + _MARGIN, middle), number(span[1], 3), "black", font, "lm")
    return image


def _varies(values: NDArray[np.float32]) -> bool:
    return len(np.unique(values[np.isfinite(values)])) > 1


def _span(values: NDArray[np.float32]) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    return (float(known.min()), float(known.max())) if len(known) else (0, 1)


def _pixels(
    agent: Agent, values: NDArray[np.float32], span: tuple[float, float], route: list[Cell]
) -> Pixels:
    space, stride = agent.rules.space, stride_of(agent.rules)
    shares = (values - span[0]) / (span[1] - span[0] or 1)
    cats = space.opening.cats if stride == 1 else ()
    return picture(space.tiles(space.opening)[::stride, ::stride], None, cats, route, shares)
