"""The maze widget. It redraws only the cells that have changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mazegame.arrays import Ints
from mazegame.tui.board.painter import Painter
from mazegame.tui.board.palette import Depth, palette_for
from mazegame.tui.board.scene import SHADES, Look, Scene, layers
from mazegame.world.level import Cell

_BYTES_PER_CELL = 36
_WHOLE = 2  # zoom 0 is as close as fits, 1 is half-blocks, and 2 is the whole maze at any cost


class Camera(NamedTuple):
    rows: Sequence[int]
    cols: Sequence[int]
    scale: int  # 0 is half-blocks
    left: int
    top: int

    def region(self, row: int, cells: int) -> Region:
        """Where the first so many cells of a row are on screen."""
        width, height = 2 * self.scale or 1, self.scale or 1
        y = row * height if self.scale else row // 2
        return Region(self.left, self.top + y, cells * width, height)


class Board(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        cell: Cell
        button: int
        dragged: bool

    def __init__(self, *, ascii_only: bool) -> None:
        super().__init__()
        self.zoom = 0
        self._zoom_before: int | None = None  # a glance at the whole
        self.span: tuple[float, float] | None = None  # of the colour scale
        self._ascii = ascii_only
        self._scene: Scene | None = None
        self._drawn_at = Size()
        self._dragging = False
        self._camera = Camera([0], [0], 0, 0, 0)
        self._looks: Ints = np.zeros((0, 0, 0), np.int64)
        self._painter_for = lru_cache(1)(self._new_painter)

    @property
    def painter(self) -> Painter:
        return self._painter_for(self.app.theme, self._scene.eyes if self._scene else "oo")

    @property
    def is_dim(self) -> bool:
        """No cell is in a bright shade."""
        shades = self._looks[..., Look._fields.index("shade")] if len(self._looks) else np.zeros(1)
        return not ((shades >= 0) & (shades < SHADES)).any()

    def would_grow(self, height: int) -> bool:
        """With a line more than that, would the smallest cells become larger?"""
        rows, cols = self._scene.grid.shape if self._scene else (0, 0)
        return bool(height + 1 == 2 * rows and self.size.width >= 4 * cols)

    def show(self, scene: Scene | None) -> int:
        """Returns about how many bytes the change will send."""
        old, self._scene, self._drawn_at = self._scene, scene, self.size
        if scene is None or min(self.size) < 2:
            self._looks = self._looks[:0]
            self.refresh()
            return 0
        camera = self._aim(scene)
        looks, self.span = layers(scene, camera.rows, camera.cols, labels=camera.scale > 1)
        comparable = camera == self._camera and looks.shape == self._looks.shape
        before, self._camera, self._looks = self._looks, camera, looks
        if not (comparable and old and old.eyes == scene.eyes):
            self.refresh()
            return self.size.area * _BYTES_PER_CELL // 2
        # Textual sends a line from the widget's left edge, so one region a row is all that helps.
        ends = ((looks != before).any(axis=2) * np.arange(1, len(camera.cols) + 1)).max(axis=1)
        if ends.any():
            self.refresh(*(camera.region(row, end) for row, end in enumerate(ends.tolist()) if end))
        return int(ends.sum() * (camera.scale or 0.5) * _BYTES_PER_CELL)

    def cycle_zoom(self) -> bool:
        """False if the whole maze is in view already."""
        before, self._zoom_before = self._camera, None
        for _ in range(_WHOLE + 1):
            self.zoom = (self.zoom + 1) % (_WHOLE + 1)
            self.show(self._scene)
            if self._camera != before:
                return True
        return False

    def show_whole(self, whole: bool) -> None:
        self.zoom, self._zoom_before = _WHOLE if whole else 0, None

    def glance_at_whole(self) -> None:
        if self._zoom_before is None:
            self.zoom, self._zoom_before = _WHOLE, self.zoom

    def stop_glancing(self) -> None:
        if self._zoom_before is not None:
            self.zoom, self._zoom_before = self._zoom_before, None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.size:  # waiting for the resize event would show a stale frame
            self.show(self._scene)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        camera, looks, painter = self._camera, self._looks, self.painter
        row, part = (
            divmod(y - camera.top, camera.scale) if camera.scale else (2 * (y - camera.top), 0)
        )
        if not 0 <= row < len(looks):
            return Strip.blank(self.size.width, self.rich_style)
        cells = list(map(Look._make, looks[row].tolist()))
        segments = [Segment(" " * camera.left, self.rich_style)]
        if camera.scale:
            for look in cells:
                segments += painter.cell(look, camera.scale)[part]
        else:
            below = (
                map(Look._make, looks[row + 1].tolist()) if row + 1 < len(looks) else repeat(None)
            )
            segments += map(painter.speck, cells, below, strict=False)
        return Strip(segments).simplify().extend_cell_length(self.size.width, self.rich_style)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragging = False
        self._point(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._dragging:
            self._point(event)

    def on_mouse_up(self) -> None:
        self._dragging = False

    def _point(self, event: events.MouseEvent) -> None:
        rows, cols, scale, left, top = self._camera
        x, y = event.x - left, event.y - top
        row, col = (y // scale, x // (2 * scale)) if scale else (2 * y, x)
        if 0 <= row < len(rows) and 0 <= col < len(cols):
            self.post_message(self.Pointed((rows[row], cols[col]), event.button, self._dragging))
            self._dragging = True

    def _new_painter(self, _theme_name: str, eyes: str) -> Painter:
        depth = Depth.of(self.app.console.color_system)
        return Painter(palette_for(self.app.current_theme, depth), self._ascii, eyes)

    def _aim(self, scene: Scene) -> Camera:
        (rows, cols), (width, height) = scene.grid.shape, self.size
        scale = min(width // (2 * cols), height // rows) or int(self.zoom == 0)
        fit = (height // scale, width // (2 * scale)) if scale else (2 * height, width)
        down: Sequence[int] = _follow(self._camera.rows[0], fit[0], rows, scene.focus[0])
        across: Sequence[int] = _follow(self._camera.cols[0], fit[1], cols, scene.focus[1])
        if self.zoom == _WHOLE and (shrink := min(fit[0] / rows, fit[1] / cols)) < 1:
            down, across = (
                np.linspace(0, side - 1, max(int(side * shrink), min(side, 2)))
                .round()
                .astype(int)
                .tolist()
                for side in (rows, cols)
            )
        used = Camera(down, across, scale, 0, 0).region(len(down) - 1, len(across))
        return Camera(down, across, scale, (width - used.right) // 2, (height - used.bottom) // 2)


def _follow(first: int, fits: int, total: int, focus: int) -> range:
    """Scroll in jumps, as each scroll sends the whole board."""
    margin = fits // 6
    if not first + margin <= focus < first + fits - margin:
        first = focus - fits // 2
    first = max(min(first, total - fits), 0)
    return range(first, min(first + fits, total))
