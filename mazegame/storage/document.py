"""The level that is open in the editor, and where saving it will put it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from mazegame.errors import MazeError
from mazegame.storage import catalog, places
from mazegame.storage.chapters import CAMPAIGN
from mazegame.storage.files import make_folder, require_folder_of, unused_names, write_text
from mazegame.storage.formats.reader import read_file
from mazegame.storage.formats.writer import level_text
from mazegame.world.draft import blank_level, resized
from mazegame.world.level import Level

NEW_SIZE = (9, 12)


@dataclass
class Document:
    level: Level  # as it was opened or last saved
    path: Path | None = None
    writable: bool = False  # if not, saving makes a copy among the user's own levels
    size: tuple[int, int] | None = None  # asked for
    _stamp: int | None = None

    @classmethod
    def named(cls, name: str | Path | None, size: tuple[int, int] | None = None) -> Self:
        """A level, a file that is yet to be written, or with no name a new level."""
        if name is None:
            return cls(blank_level(*size or NEW_SIZE), size=size)
        try:
            path = catalog.find(name)
        except MazeError:
            require_folder_of(Path(name))
            return cls(blank_level(*size or NEW_SIZE), Path(name), True, size)
        reading = read_file(path, finished=False)
        writable = reading.is_plain and not catalog.is_built_in(path)
        return cls(reading.level, path, writable, size, _stamp(path))

    @property
    def is_new(self) -> bool:
        return self._stamp is None

    @property
    def first_draft(self) -> Level:
        return resized(self.level, *self.size) if self.size else self.level

    def save(self, level: Level) -> Path:
        """A built-in level, another dialect, or a file changed by someone else is left alone."""
        path = self.path
        if path is None or not self.writable or _stamp(path) != self._stamp:
            make_folder(places.user_levels())
            name = catalog.file_name(level.title)
            name = f"my-{name}" if name in CAMPAIGN else name
            path = next(unused_names(places.user_levels() / f"{name}.txt"))
        write_text(path, level_text(level))
        self.level, self.path, self.writable, self._stamp = level, path, True, _stamp(path)
        return path


def _stamp(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None
