"""What a screen wants drawn, and the layers of small numbers that this comes to."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from mazegame.arrays import Floats, Ints, Mask
from mazegame.world.level import Cell, Grid, Level
from mazegame.world.states import Situation, StateSpace
from mazegame.world.tiles import TILES, Effect, Tile

SHADES = 12
NO_SHADE = -1  # shades run from 0, and then come the same again, dimmed
MUTED = 2  # walls turn grey under an overlay, so that colour means value alone
NO_LABEL = np.iinfo(np.int64).min
FOG, TREAT, SHOCK, BARRIER, BREEZE, GALE = range(len(Tile), len(Tile) + 6)  # drawn like tiles
_SPOTLIGHT = SHADES + SHADES // 3
_FAINTEST, _BRIGHT = 0.05, 0.4
_WALL = int(Tile.WALL)


class Figure(IntEnum):
    NONE = 0
    YOU = 1
    BUMPED = 2
    AGENT = 3  # the agent's own rat, or a rival
    BOTH = 4
    DEAD = 5
    AGENT_DEAD = 6
    BOTH_DEAD = 7
    CAT = 8
    STUCK_CAT = 9
    FED_CAT = 10
    TWO_CATS = 11


class Badge(IntEnum):
    """Drawn over whatever is in the cell."""

    NONE = 0
    POINTER = 1
    FATAL = 2
    WANTED = 3
    FIRST = 4  # wanted of the first of two rats
    SECOND = 5
    TRY_HERE = 6
    FAINT_GLOW = 7
    GLOW = 8
    HINT = 9  # plus the action


class Mark(IntEnum):
    NONE = 0
    YOUR_TRAIL = 1
    THEIR_TRAIL = 2
    BOTH_TRAILS = 3
    UNKNOWN = 4
    WRONG = 5
    ARROW = 6  # plus the action


class Overlay(NamedTuple):
    """Arrays in the shape of the cells that were asked for."""

    values: Floats  # NaN where there is none
    marks: Ints | None = None
    bright: Mask | None = None
    labelled: bool = False
    logarithmic: bool = False
    span: tuple[float, float] | None = None  # of the colour scale, if not that of the values


@dataclass(frozen=True)
class Scene:
    grid: Grid
    focus: Cell = (0, 0)  # kept in view
    figures: Mapping[Cell, Figure] = field(default_factory=dict)
    trail: Mask | None = None
    their_trail: Mask | None = None
    overlay: Callable[[Ints], Overlay] | None = None  # given `row * cols + column` of each cell
    seen: Mask | None = None
    wind: Sequence[int] = ()
    glow: Mapping[Cell, float] = field(default_factory=dict)
    spotlight: Mask | None = None
    badges: Mapping[Cell, int] = field(default_factory=dict)
    rewards: Floats | None = None  # each cell's own; NaN where it has none
    eyes: str = "oo"  # the agent's
    is_frozen: bool = False  # every move may slip, so the floor is drawn as ice

    @classmethod
    def of(cls, space: StateSpace, situation: Situation, **drawn_over: Any) -> Scene:
        """The ground as it stands in a situation."""
        level = space.level
        return cls(
            space.tiles(situation),
            wind=level.wind,
            rewards=space.own_rewards(situation),
            is_frozen=is_frozen(level),
            **drawn_over,
        )


class Look(NamedTuple):
    """All that decides how one cell is drawn."""

    tile: int
    variant: int = 0  # 1 for a wall's front face or a dark floor square, plus MUTED
    shade: int = NO_SHADE
    mark: int = Mark.NONE
    figure: int = Figure.NONE
    badge: int = Badge.NONE
    label: int = NO_LABEL  # these two in thousandths
    reward: int = NO_LABEL


def is_frozen(level: Level) -> bool:
    return level.number("slip") > 0 and not level.has(Tile.ICE)


def figures_of(
    grid: Grid, you: Cell | None, agent: Cell | None = None, bumped: bool = False
) -> dict[Cell, Figure]:
    """A rat that is on a trap, or the like, is dead."""
    placed: dict[Cell, Figure] = {}
    for cell, alive, dead in (
        (agent, Figure.AGENT, Figure.AGENT_DEAD),
        (you, Figure.BUMPED if bumped else Figure.YOU, Figure.DEAD),
        (you if you == agent else None, Figure.BOTH, Figure.BOTH_DEAD),
    ):
        if cell is not None:
            placed[cell] = dead if TILES[Tile(grid[cell])].outcome.effect is Effect.DEATH else alive
    return placed


def layers(
    scene: Scene, rows: Sequence[int], cols: Sequence[int], *, labels: bool
) -> tuple[Ints, tuple[float, float] | None]:
    """A `Look` for each of these cells, as an array, and the range of the colour scale."""
    window = down, across = np.ix_(rows, cols)
    sampled = (rows[-1] - rows[0], cols[-1] - cols[0]) != (len(rows) - 1, len(cols) - 1)
    looks = np.zeros((len(rows), len(cols), len(Look._fields)), np.int64)
    tile, variant, shade, mark, figure, badge, label, reward = np.moveaxis(looks, -1, 0)
    tile[:], shade[:], label[:] = scene.grid[window], NO_SHADE, NO_LABEL
    reward[:] = NO_LABEL
    if scene.rewards is not None:
        own = scene.rewards[window]
        reward[~np.isnan(own)] = _thousandths(own[~np.isnan(own)])
        tile[(tile == Tile.FLOOR) & (own > 0)] = TREAT
        tile[(tile == Tile.FLOOR) & (own < 0)] = SHOCK
    if scene.wind:
        lift = np.array(scene.wind)[across]
        np.copyto(tile, np.where(lift > 1, GALE, BREEZE), where=(tile == Tile.FLOOR) & (lift > 0))
    if scene.is_frozen:
        tile[(tile == Tile.FLOOR) | (tile == Tile.START)] = Tile.ICE
    if not sampled:
        below = scene.grid[np.minimum(down + 1, len(scene.grid) - 1), across]
        variant[:] = np.where(tile == _WALL, below != _WALL, (down + across) % 2)
    for trail, bit in (scene.trail, Mark.YOUR_TRAIL), (scene.their_trail, Mark.THEIR_TRAIL):
        if trail is not None:
            mark += (trail[window] & (tile != Tile.START)) * bit
    span = None
    if scene.overlay is not None:
        overlay = scene.overlay(down * scene.grid.shape[1] + across)
        variant[tile == _WALL] += MUTED
        known = np.isfinite(overlay.values)
        if overlay.marks is not None:
            np.copyto(mark, overlay.marks, where=overlay.marks > 0)
        if known.any():
            values = overlay.values[known]
            span = overlay.span or (float(values.min()), float(values.max()))
            shade[known] = _shades(values, span, overlay.logarithmic)
            if overlay.bright is not None:
                shade[known & ~overlay.bright] += SHADES
            if labels and overlay.labelled:
                label[known] = _thousandths(values)

    if scene.spotlight is not None:
        shade[scene.spotlight[window] & (shade == NO_SHADE)] = _SPOTLIGHT

    def place(layer: Ints, cell: Cell, value: int) -> None:
        if rows[0] <= cell[0] <= rows[-1] and cols[0] <= cell[1] <= cols[-1]:
            layer[bisect_left(rows, cell[0]), bisect_left(cols, cell[1])] = value

    if sampled:  # sampling must not lose the way out
        for index in np.flatnonzero(scene.grid == int(Tile.EXIT))[:100].tolist():
            place(tile, divmod(index, scene.grid.shape[1]), Tile.EXIT)
    for cell, kind in scene.figures.items():
        place(figure, cell, kind)
    for cell, strength in scene.glow.items():
        if strength >= _FAINTEST and cell not in scene.figures:
            place(badge, cell, Badge.GLOW if strength >= _BRIGHT else Badge.FAINT_GLOW)
    for cell, which in scene.badges.items():
        place(badge, cell, which)
    if scene.seen is not None:
        looks[~scene.seen[window]] = Look(FOG)
    return looks, span


def _thousandths(values: Floats) -> Floats:
    return np.rint(np.clip(values, -1e15, 1e15) * 1000)


def _shades(values: Floats, span: tuple[float, float], logarithmic: bool) -> Floats:
    scale = np.log if logarithmic else np.asarray
    low, high = scale(span)
    share = (scale(values) - low) / (high - low) if high > low else np.ones(len(values))
    shades: Floats = np.rint(share.clip(0, 1) * (SHADES - 1))
    return shades
