"""An agent's values as a picture, and as a film of how they were learnt."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from mazegame.errors import MazeError
from mazegame.pictures import Pixels, picture, png
from mazegame.storage.files import replacing
from mazegame.training.agent import Agent
from mazegame.training.film import frame_of, stride_of
from mazegame.world.level import Cell

_CAPTION = 24  # pixels
_LEAST_WIDTH = 300
_FRAME_MS, _LAST_FRAME_MS = 120, 2500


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
    images = []
    for values, (steps, episodes) in zip(
        frames, [*film.times, [agent.steps, agent.episodes]], strict=True
    ):
        board = Image.fromarray(_pixels(agent, values, span, []))
        image = Image.new("RGB", (max(board.width, _LEAST_WIDTH), board.height + _CAPTION), "white")
        image.paste(board, ((image.width - board.width) // 2, _CAPTION))
        caption = f"Episode {episodes:,}, step {steps:,}"
        ImageDraw.Draw(image).text((4, 3), caption, "black", ImageFont.load_default(15))
        images.append(image)
    durations = [_FRAME_MS] * len(film.frames) + [_LAST_FRAME_MS]
    with replacing(path) as file:
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
        )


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
