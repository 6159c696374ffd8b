"""Best results, by level. Each change re-reads the file under a lock, so games can share it."""

import json
import math
import os
from collections.abc import Callable
from dataclasses import asdict

from mazegame.engine.errors import MazeError
from mazegame.engine.level import Level
from mazegame.engine.stars import Run, Score
from mazegame.storage import places
from mazegame.storage.files import (
    Claim,
    blaming,
    make_folder,
    require_file,
    unused_names,
    write_text,
)

FORMAT_VERSION = 1

_DAMAGE = ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError


class Scores:
    """Trouble with the file never stops play: it is only passed to `warn`."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._scores: dict[str, Score] = {}
        try:
            self._scores = self._read()
        except MazeError:
            self._sync()

    def __getitem__(self, level: Level) -> Score:
        return self._scores.get(level.fingerprint, Score())

    def add(self, level: Level, score: Score) -> None:
        self._scores[level.fingerprint] = self[level].merged(score)
        self._sync()

    def _sync(self) -> None:
        try:
            make_folder(places.data())
            claim = Claim(places.scores(), wait=2)
            try:
                for key, score in self._read_or_set_aside().items():
                    self._scores[key] = score.merged(self._scores.get(key, Score()))
                levels = {key: asdict(score) for key, score in self._scores.items()}
                text = json.dumps({"format_version": FORMAT_VERSION, "levels": levels})
                write_text(places.scores(), text)
            finally:
                claim.release()
        except MazeError as error:
            self._warn(f"Scores are not being saved. {error}")

    def _read_or_set_aside(self) -> dict[str, Score]:
        try:
            return self._read()
        except _DamagedError:
            aside = next(unused_names(places.scores().with_stem("scores-damaged")))
            with blaming(places.scores(), "set it aside"):
                places.scores().rename(aside)
            self._warn(f"The scores file was damaged, and is set aside as {aside}")
            return {}

    def _read(self) -> dict[str, Score]:
        path = places.scores()
        if not os.path.lexists(path):
            return {}
        with blaming(path):
            require_file(path)
            data = path.read_bytes()
            try:
                stored = json.loads(data)
                if stored["format_version"] <= FORMAT_VERSION:
                    return {key: _score(**entry) for key, entry in stored["levels"].items()}
            except _DAMAGE:
                raise _DamagedError("it is damaged") from None
            raise MazeError("a newer version of mazegame wrote it: upgrade to add to it")


class _DamagedError(MazeError):
    pass


def _score(best: dict[str, str] | None, heats: int, beaten: list[str]) -> Score:
    run = None
    if best is not None:
        run = Run(best["actions"], int(best["seed"]), float(best["effort"]), int(best["stars"]))
        has_moves = run.actions and not run.actions.strip("0123")
        if not (has_moves and run.seed >= 0 and math.isfinite(run.effort) and 0 < run.stars < 4):
            raise ValueError("not a run")
    return Score(run, int(heats), [str(name) for name in beaten])
