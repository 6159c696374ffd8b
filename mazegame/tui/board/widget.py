"""The maze widget. It redraws only the cells that have changed."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mazegame.engine.level import Cell
from mazegame.engine.rules import Ints
from mazegame.tui.board.painter import Painter
from mazegame.tui.board.scene import Look, Scene, layers

_BYTES_A_COLOUR = 42
_WHOLE = 2  # zoom 0 is as close as fits, 1 is half-blocks, and 2 is the whole maze at any cost


class Camera(NamedTuple):
    rows: range
    cols: range
    scale: int  # 0 is half-blocks
    left: int
    top: int

    def region(self, row: int, first: int, end: int) -> Region:
        """Where these places of one row are on screen."""
        width, height = 2 * self.scale or 1, self.scale or 1
        y = row * height if self.scale else row // 2
        return Region(self.left + first * width, self.top + y, (end - first) * width, height)


class Board(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        cell: Cell
        button: int
        dragged: bool

    def __init__(self, *, ascii_only: bool, whole: bool = False) -> None:
        super().__init__()
        self.zoom = _WHOLE if whole else 0
        self.span: tuple[float, float] | None = None  # of the colour scale
        self._ascii = ascii_only
        self._scene: Scene | None = None
        self._camera = Camera(range(0), range(0), 0, 0, 0)
        self._looks: Ints = np.zeros((0, 0, 0), np.int64)
        self._painter_for = lru_cache(1)(self._new_painter)

    @property
    def painter(self) -> Painter:
        return self._painter_for(self.app.theme, self._scene.eyes if self._scene else "oo")

    def show(self, scene: Scene | None) -> int:
        """Returns about how many bytes the change will send."""
        old, self._scene = self._scene, scene
        if scene is None or not self.size.area:
            self._looks = self._looks[:0]
            self.refresh()
            return 0
        camera = self._aim(scene)
        looks, self.span = layers(scene, camera.rows, camera.cols, labels=camera.scale > 1)
        comparable = camera == self._camera and looks.shape == self._looks.shape
        before, self._camera, self._looks = self._looks, camera, looks
        if not (comparable and old and old.eyes == scene.eyes):
            self.refresh()
            return self.size.area * _BYTES_A_COLOUR // 4
        changed = (looks != before).any(axis=2)
        edges = np.argwhere(np.diff(changed, axis=1, prepend=False, append=False)).tolist()
        runs = zip(edges[::2], edges[1::2], strict=True)
        regions = {camera.region(row, first, end) for (row, first), (_, end) in runs}
        if regions:
            self.refresh(*regions)
        return int(changed.sum()) * max(camera.scale, 1) * _BYTES_A_COLOUR

    def cycle_zoom(self) -> bool:
        """False if the whole maze is in view already."""
        before = self._camera
        for _ in range(_WHOLE + 1):
            self.zoom = (self.zoom + 1) % (_WHOLE + 1)
            self.show(self._scene)
            if (self._camera.scale, self._camera.rows.step) != (before.scale, before.rows.step):
                return True
        return False

    def show_whole(self, whole: bool) -> None:
        self.zoom = _WHOLE if whole else 0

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
            segments += map(painter.speck, cells, below)
        return Strip(segments).simplify().extend_cell_length(self.size.width, self.rich_style)

    def on_resize(self) -> None:
        self.show(self._scene)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event, dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._point(event, dragged=True)

    def _point(self, event: events.MouseEvent, dragged: bool) -> None:
        rows, cols, scale, left, top = self._camera
        x, y = event.x - left, event.y - top
        row, col = (y // scale, x // (2 * scale)) if scale else (2 * y, x)
        if 0 <= row < len(rows) and 0 <= col < len(cols):
            self.post_message(self.Pointed((rows[row], cols[col]), event.button, dragged))

    def _new_painter(self, _theme_name: str, eyes: str) -> Painter:
        return Painter(self.app.current_theme, self._ascii, eyes)

    def _aim(self, scene: Scene) -> Camera:
        (rows, cols), (width, height) = scene.grid.shape, self.size
        scale, stride = min(width // (2 * cols), height // rows), 1
        if scale == 0 and self.zoom == 0:
            scale = 1
        elif scale == 0 and self.zoom == _WHOLE:
            # An even stride would see only a maze's posts, or only its rooms.
            stride = max(-(-rows // (2 * height)), -(-cols // width)) | 1
        fit = (height // scale, width // (2 * scale)) if scale else (2 * height, width)
        down = _follow(self._camera.rows.start, fit[0] * stride, rows, scene.focus[0])[::stride]
        across = _follow(self._camera.cols.start, fit[1] * stride, cols, scene.focus[1])[::stride]
        used = Camera(down, across, scale, 0, 0).region(len(down) - 1, 0, len(across))
        return Camera(down, across, scale, (width - used.right) // 2, (height - used.bottom) // 2)


def _follow(first: int, fits: int, total: int, focus: int) -> range:
    """Scroll in jumps, as each scroll sends the whole board."""
    margin = fits // 6
    if not first + margin <= focus < first + fits - margin:
        first = focus - fits // 2
    first = max(min(first, total - fits), 0)
    return range(first, min(first + fits, total))
