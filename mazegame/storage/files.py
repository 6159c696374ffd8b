"""Reading and writing files safely, with faults told in one line."""

import errno
import itertools
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self
lazy import shutil
lazy import tempfile

lazy import filelock

from mazegame.errors import MazeError

_NO_LOCKS = (errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS)
_SWAP_TRIES, _SWAP_PAUSE = 10, 0.1


@contextmanager
def blaming(path: Path | str, doing: str = "read it") -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong."""
    try:
        yield
    except MazeError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise MazeError(f"{path}: cannot {doing}: {error.strerror or error}") from None


def require_file(path: Path) -> int:
    """The size of a regular file. A device or a pipe could block, or never end."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise MazeError(f"this is {kind}: name a regular file")
    return status.st_size


def real_path(path: Path) -> Path:
    """The file that a write would reach. Links that loop raise `OSError` on every Python."""
    try:
        return Path(os.path.realpath(path, strict=True))
    except FileNotFoundError:
        return Path(os.path.realpath(path))


def is_same_file(one: Path, other: Path) -> bool:
    """However the two are spelt, and whether or not the file exists yet."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def refuse_to_replace(path: Path, force: bool) -> None:
    with blaming(path, "write it"):
        if path.exists() and not force:
            raise MazeError("it already exists: choose another name, or add --force to replace it")


def check_output(path: Path, force: bool) -> None:
    """Before the work, so that none is wasted."""
    refuse_to_replace(path, force)
    require_folder_of(path)


def require_folder_of(path: Path) -> None:
    with blaming(path, "write it"):
        if not real_path(path).parent.is_dir():
            raise MazeError("its folder does not exist: create it first")


def unused_names(path: Path) -> Iterator[Path]:
    """`name.ext`, `name-2.ext` and so on, without those that exist."""
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    return (name for name in itertools.chain([path], numbered) if not os.path.lexists(name))


def make_folder(path: Path) -> None:
    with blaming(path, "create it"):
        path.mkdir(parents=True, exist_ok=True)


def require_writable(folder: Path) -> None:
    """Find out now, while there is no work to lose."""
    make_folder(folder)
    with blaming(folder, "write there"):
        tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def replacing(path: Path, *, sole_writer: bool = False) -> Iterator[BinaryIO]:
    """Write a whole new file, then swap it in: a crash or a full disk leaves the old one.

    A writer that holds a lock reuses one scratch name, so that killed saves do not pile up.
    """
    with blaming(path, "write it"):
        target = real_path(path)
        if target.exists():
            require_file(target)
            if not os.access(target, os.W_OK):
                raise MazeError("it is read-only: choose another name")
        scratch = target.with_name(f".{target.name}.{'' if sole_writer else os.getpid()}tmp")
        try:
            scratch.unlink(missing_ok=True)
            with scratch.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, scratch)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _swap_in(scratch, target)
        finally:
            with suppress(OSError):
                scratch.unlink()


def _swap_in(scratch: Path, target: Path) -> None:
    """Windows refuses for as long as anyone is reading the old file."""
    for _ in range(_SWAP_TRIES - 1):
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(_SWAP_PAUSE)
    scratch.replace(target)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


class Claim:
    """The sole right to write a file. The system takes it back if the process dies."""

    def __init__(self, path: Path, wait: float = 0) -> None:
        self.path = path
        require_folder_of(path)
        self._lock: filelock.BaseFileLock
        with blaming(path, "write it"):
            target = real_path(path)
            lock, marker = (target.with_name(f".{target.name}.{end}") for end in ("lock", "held"))
            try:
                self._lock = filelock.FileLock(lock, wait, thread_local=False)
                self._lock.acquire()
            except filelock.Timeout:
                raise InUseError("another run is writing it: stop that run first") from None
            except (OSError, NotImplementedError) as error:
                if isinstance(error, OSError) and error.errno not in _NO_LOCKS:
                    raise
                # Some network disks have no locks. There a marker names the process that holds it.
                self._lock = filelock.SoftFileLock(marker, max(wait, 0.2), thread_local=False)
                try:
                    self._lock.acquire()
                except filelock.Timeout:
                    raise InUseError(
                        f"another run is writing it: stop that run, or delete {marker}"
                    ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        self._lock.release()


class InUseError(MazeError):
    """Another process holds the claim."""


def claim_unused(first: Path) -> Claim:
    """The first name from `first` on that neither exists nor is claimed."""
    make_folder(first.parent)
    names = unused_names(first)
    while True:
        with suppress(InUseError):
            claim = Claim(next(names))
            if not claim.path.exists():
                return claim
            claim.release()


def newest_first(first: Path) -> list[Path]:
    """The files that `claim_unused` has named after `first`."""
    found = first.parent.glob(f"{first.stem}*{first.suffix}")
    return sorted(found, key=lambda path: -path.lstat().st_mtime_ns)
