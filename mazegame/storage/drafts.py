"""The editor's unsaved work, kept by the file that it is meant for."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from mazegame.engine.level import Level
from mazegame.storage import places
from mazegame.storage.files import Claim, InUseError, claim_unused, newest_first, write_text
from mazegame.storage.formats.reader import read_file
from mazegame.storage.formats.writer import level_text


class DraftStore:
    """Each open editor claims a draft of its own, so that none writes over another's."""

    def __init__(self, target: Path | None) -> None:
        key = hashlib.sha256(os.fsencode(target.resolve())).hexdigest()[:16] if target else "new"
        self._first = places.drafts() / f"{key}.txt"
        self._claim: Claim | None = None

    def recover(self, size: tuple[int, int] | None) -> Level | None:
        """The newest draft that no open editor holds, and of this size if one is given."""
        for path in newest_first(self._first):
            with suppress(InUseError):
                claim = Claim(path)
                level = read_file(path, finished=False).level
                if size in (None, level.grid.shape):
                    self._claim = claim
                    return level
                claim.release()
        return None

    def keep(self, level: Level) -> None:
        self._claim = self._claim or claim_unused(self._first)
        write_text(self._claim.path, level_text(level))

    def discard(self) -> None:
        if self._claim:
            with suppress(OSError):
                self._claim.path.unlink()
        self.release()

    def release(self) -> None:
        if self._claim:
            self._claim.release()
        self._claim = None
