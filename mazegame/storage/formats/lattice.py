"""Finds the square cells that a picture's walls are drawn on."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazegame.arrays import Ints, Mask

_MOST_BLUR = 1.5  # pixels by which smoothing or rounding may move an edge


class Axis(NamedTuple):
    """Equal cells along one side, with lines of one thickness between and round them."""

    pixels: int
    cells: int
    thickness: int  # 0 where walls are whole cells

    @property
    def pitch(self) -> float:
        return (self.pixels - self.thickness) / self.cells

    @property
    def blur(self) -> float:
        return min(_MOST_BLUR, (self.pitch - self.thickness) / 4.5)

    @property
    def blocks(self) -> int:
        return 2 * self.cells + 1 if self.thickness else self.cells

    def misfit(self, changes: Ints, rounding: float) -> float:
        """How far the edges lie from the lines, on average; infinite if any is too far.

        `changes` counts, after each pixel, the changes between wall and floor. Where there are few,
        they may be corners that smoothing has rounded.
        """
        edges = np.flatnonzero(changes)
        lines = (edges + 1 - self.thickness / 2) / self.pitch
        off = np.abs(lines - np.round(lines)) * self.pitch - self.thickness / 2
        are_few = changes[edges] <= changes.max(initial=0) / 4
        if (off > self.blur + rounding * are_few + 1e-6).any():
            return math.inf
        return float(np.abs(off) @ changes[edges] / max(int(changes.sum()), 1))

    def middles(self) -> Ints:
        """The pixel in the middle of each block."""
        if self.thickness:
            return (np.arange(self.blocks) * self.pitch / 2 + self.thickness / 2).astype(np.int64)
        return ((np.arange(self.blocks) + 0.5) * self.pitch).astype(np.int64)

    def reach(self) -> range:
        """How far from its middle a thin wall may have been drawn."""
        half = int(self.thickness / 2 + self.blur)
        return range(-half, half + 1)


def find_lattice(walls: Mask, is_smoothed: bool) -> tuple[Axis, Axis]:
    """The rows and columns, as few as explain every edge. At worst they are the pixels."""
    down = np.count_nonzero(walls[1:] != walls[:-1], axis=1)
    across = np.count_nonzero(walls[:, 1:] != walls[:, :-1], axis=0)
    outer = _outer_thickness(walls)
    rounding = is_smoothed * max(outer / 3, 1)

    def best(thickness: int) -> tuple[Axis, Axis] | None:
        misfits: dict[tuple[Axis, Axis], float] = {}
        for rows, cols in _square_lattices(len(walls), walls.shape[1], thickness):
            # Among few edges, somewhat larger cells than the true ones may fit too, less well.
            if misfits and rows.pitch < 0.6 * next(iter(misfits))[0].pitch:
                break
            misfit = rows.misfit(down, rounding) + cols.misfit(across, rounding)
            if misfit < math.inf and _keeps(walls, rows, cols):
                misfits[rows, cols] = misfit
        return min(misfits, key=misfits.__getitem__, default=None)

    blocks = best(0) or (Axis(len(walls), len(walls), 0), Axis(walls.shape[1], walls.shape[1], 0))
    thin = best(outer) if outer else None
    return thin if thin and thin[0].pitch > 2.5 * blocks[0].pitch else blocks


def _keeps(walls: Mask, rows: Axis, cols: Axis) -> bool:
    """Lines as thin as a blur may be ruled between blocks, but not if they are all the wall."""
    return bool(
        rows.thickness or walls[np.ix_(rows.middles(), cols.middles())].mean() >= walls.mean() / 2
    )


def _outer_thickness(walls: Mask) -> int:
    """The commonest depth of wall from the left edge, or 0 if that is no wall."""
    sample = walls[:: len(walls) // 500 + 1]
    depths = sample.argmin(axis=1)[~sample.all(axis=1)]
    shallowest = np.bincount(depths, minlength=1)
    return int(np.argmax(shallowest > shallowest.max() / 4))


def _square_lattices(height: int, width: int, thickness: int) -> Iterator[tuple[Axis, Axis]]:
    """From the largest cells down. A thin wall is thinner than its cells."""
    inside = height - thickness, width - thickness
    for cells in range(1, max(inside) // max(2, 2 * thickness + 1) + 1):
        pitch = max(inside) / cells
        rows, cols = (
            Axis(side + thickness, max(1, round(side / pitch)), thickness) for side in inside
        )
        if all(abs(axis.pitch - pitch) * axis.cells <= 2 * axis.blur for axis in (rows, cols)):
            yield rows, cols
