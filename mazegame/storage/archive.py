"""Reading an `.npz` that may be damaged, or be something else altogether."""

import math
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy

from mazegame.arrays import Array
from mazegame.errors import MazeError
from mazegame.storage.files import blaming, require_file

DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    tokenize.TokenError,
    SyntaxError,
    EOFError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RuntimeError,
)
_MOST_BYTES_OF_TEXT = 200_000_000


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self.entries = {name.removesuffix(".npy"): name for name in file.namelist()}

    @property
    def version(self) -> int:
        return int(self.array("format_version", 8))

    @property
    def is_scout(self) -> bool:
        return "scout" in self.entries

    def names_after(self, prefix: str) -> list[str]:
        return [name.removeprefix(prefix) for name in self.entries if name.startswith(prefix)]

    def array(self, name: str, most_bytes: float = math.inf) -> Array:
        info = self._file.getinfo(self.entries[name])
        with self._file.open(info) as entry:
            return read_array(entry, min(most_bytes, info.file_size))

    def text(self, name: str) -> str:
        return str(self.array(name, _MOST_BYTES_OF_TEXT))

    def fill(self, name: str, array: Array) -> None:
        np.copyto(array, self.array(name, array.nbytes).reshape(array.shape), casting="equiv")


@contextmanager
def opened(path: Path, kind: str = "an agent") -> Iterator[Archive]:
    with blaming(path):
        require_file(path)
        try:
            with zipfile.ZipFile(path) as file:
                yield Archive(file)
        except MazeError:
            raise
        except DAMAGE:
            raise MazeError(
                f"this is not {kind} file, or it is damaged: copy it again, or train a new one"
            ) from None


def read_array(file: IO[bytes], most_bytes: float) -> Array:
    """NumPy sets aside whatever memory a header claims, so the claim is checked first."""
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, kind = read_header(file)
    require(0 <= math.prod(shape) * kind.itemsize <= most_bytes)
    file.seek(0)
    return npy.read_array(file, allow_pickle=False)


def require(sound: object) -> None:
    if not sound:
        raise ValueError("not something that training leaves")
