"""Best results. Each change re-reads the file under a lock, so that games can share it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
lazy import json
lazy import shutil

from mazegame.errors import MazeError
from mazegame.storage import places
from mazegame.storage.files import (
    Claim,
    blaming,
    make_folder,
    require_file,
    unused_names,
    write_text,
)

FORMAT_VERSION = 2  # format 1 is the same, but had just three records, and all of them always

_DAMAGE = ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError

Stored = dict[str, dict[str, object]]  # by subject, and then by record


@dataclass(frozen=True)
class Record[Value]:
    """One kind of result. Each game defines its own."""

    name: str
    blank: Value
    read: Callable[..., Value]  # from its JSON; it raises an error if that is damaged
    better: Callable[[Value, Value], Value]


class Scores:
    """A subject is what a result is for: a level's fingerprint, or a game's name.

    Trouble with the file never stops play: it is only passed to `warn`.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._stored: Stored = {}
        self._unsaved: list[Callable[[Stored], bool]] = []
        try:
            self._stored = _read()
        except MazeError:
            self._save()

    def get[Value](self, record: Record[Value], subject: str) -> Value:
        return _value(self._stored, record, subject)[0]

    def add[Value](self, record: Record[Value], subject: str, value: Value) -> None:
        """It is kept if it is better."""
        change = partial(_improve, record=record, subject=subject, value=value)
        change(self._stored)
        self._unsaved.append(change)
        self._save()

    def _save(self) -> None:
        try:
            make_folder(places.data())
            with Claim(places.scores(), wait=2):
                self._merge()
        except MazeError as error:
            self._warn(f"Scores are not being saved. {error}")

    def _merge(self) -> None:
        try:
            stored, is_sound = _read(), True
        except _DamagedError:
            stored, is_sound = self._stored, False
        for change in self._unsaved:
            is_sound &= change(stored)
        if not is_sound:
            aside = next(unused_names(places.scores().with_stem("scores-damaged")))
            with blaming(places.scores(), "set it aside"):
                shutil.copyfile(places.scores(), aside)
            self._warn(f"The scores file was damaged, and is set aside as {aside}")
        contents = {"format_version": FORMAT_VERSION, "levels": stored}
        write_text(places.scores(), json.dumps(contents))
        self._stored, self._unsaved = stored, []


class _DamagedError(MazeError):
    pass


def _read() -> Stored:
    path = places.scores()
    if not os.path.lexists(path):
        return {}
    with blaming(path):
        require_file(path)
        data = path.read_bytes()
        try:
            contents = json.loads(data)
            if contents["format_version"] <= FORMAT_VERSION:
                return {subject: {**records} for subject, records in contents["levels"].items()}
        except _DAMAGE:
            raise _DamagedError("it is damaged") from None
        raise MazeError("a newer version of mazegame wrote it: upgrade to add to it")


def _value[Value](stored: Stored, record: Record[Value], subject: str) -> tuple[Value, bool]:
    """And whether what is stored is sound."""
    found = stored.get(subject, {}).get(record.name)
    try:
        return record.blank if found is None else record.read(found), True
    except _DAMAGE:
        return record.blank, False


def _improve[Value](stored: Stored, record: Record[Value], subject: str, value: Value) -> bool:
    old, is_sound = _value(stored, record, subject)
    as_json = json.dumps(record.better(old, value), default=vars)
    stored.setdefault(subject, {})[record.name] = json.loads(as_json)
    return is_sound
