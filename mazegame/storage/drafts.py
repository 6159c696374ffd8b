"""The editor's unsaved work, kept by the file that it is meant for."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mazegame.storage import catalog, places
from mazegame.storage.document import Document
from mazegame.storage.files import (
    Claim,
    InUseError,
    blaming,
    claim_unused,
    make_folder,
    newest_first,
    real_path,
    require_writable,
    unused_names,
    write_text,
)
from mazegame.storage.formats.reader import read_file
from mazegame.storage.formats.writer import level_text
from mazegame.world.level import Level


class DraftStore:
    """Each open editor claims a draft of its own, so that none writes over another's.

    Beside each draft is a digest of the file that it was made from.
    """

    def __init__(self, document: Document) -> None:
        key = _digest(os.fsencode(real_path(document.path))) if document.path else "new"
        self._document = document
        self._first = places.drafts() / f"{key}.txt"
        self._claim: Claim | None = None

    def check(self) -> None:
        """Raises `MazeError` if no draft can be kept."""
        require_writable(self._first.parent)

    def recover(self, on_outdated: Callable[[Path], object]) -> Level | None:
        """The newest draft that no open editor holds, and of the size asked for.

        If the file has changed since, the draft becomes a level of the user's own instead.
        """
        for path in newest_first(self._first):
            with suppress(InUseError):
                claim = Claim(path)
                level = read_file(path, finished=False).level
                if self._is_outdated(path):
                    on_outdated(self._move_to_levels(path, level))
                elif self._document.size in (None, level.grid.shape):
                    self._claim = claim
                    return level
                claim.release()
        return None

    def keep(self, level: Level) -> None:
        self._claim = self._claim or claim_unused(self._first)
        write_text(_origin_of(self._claim.path), self._origin)
        write_text(self._claim.path, level_text(level))

    def discard(self) -> None:
        if self._claim:
            _remove(self._claim.path)
        self.release()

    def release(self) -> None:
        if self._claim:
            self._claim.release()
        self._claim = None

    @property
    def _origin(self) -> str:
        return "" if self._document.is_new else _digest(level_text(self._document.level).encode())

    def _is_outdated(self, draft: Path) -> bool:
        file = self._document.path
        if file is None or self._document.is_new:
            return False
        with blaming(draft):
            if _origin_of(draft).exists():
                return _origin_of(draft).read_bytes() != self._origin.encode()
            changed = file.stat()  # with no digest, only the clock can tell
            return max(changed.st_mtime_ns, changed.st_ctime_ns) > draft.stat().st_mtime_ns

    def _move_to_levels(self, draft: Path, level: Level) -> Path:
        make_folder(places.user_levels())
        name = f"{catalog.file_name(level.title)}-unsaved.txt"
        path = next(unused_names(places.user_levels() / name))
        write_text(path, level_text(level))
        _remove(draft)
        return path


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _origin_of(draft: Path) -> Path:
    return draft.with_suffix(".origin")


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
        _origin_of(draft).unlink()
