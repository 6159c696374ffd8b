"""Runs one function over flat arrays either as plain Python or compiled by Numba.

Numba takes about a second to load, so it is left alone until a kernel has had enough work to
repay that. Both ways do the same arithmetic in the same order, and so agree bit for bit.
"""

import hashlib
import threading
from collections.abc import Callable, Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import numpy as np

Flat = Any  # a memoryview in plain Python, a one-dimensional array under Numba
Function = TypeVar("Function", bound=Callable[..., Any])

LONG_RUN = 1_000_000  # units of work, each about half a microsecond of plain Python

_unregistered: list[Callable[..., Any]] = []
_compiling = threading.Lock()


def compilable(function: Function) -> Function:
    """Mark a function as part of a kernel. It must keep to the Python that Numba supports."""
    _unregistered.append(function)
    return function


class Kernel:
    """Calls `function`, with `plugged_in`, another compilable function, as its first argument."""

    def __init__(
        self, function: Callable[..., Any], plugged_in: Callable[..., Any] | None = None,
        *, allocates: bool = False,
    ) -> None:  # fmt: skip
        self._function = function
        self._plugged_in = (plugged_in,) if plugged_in else ()
        self._allocates = allocates
        self._work = 0
        self._compiled: Callable[..., Any] | None = None
        self._compiler: threading.Thread | None = None

    @property
    def is_compiled(self) -> bool:
        return self._compiled is not None

    @property
    def is_compiling(self) -> bool:
        return self._compiler is not None and self._compiler.is_alive()

    @property
    def lacks_numba(self) -> bool:
        """The work has proved long, but Numba could not be loaded."""
        return self._compiler is not None and not self.is_compiling and not self.is_compiled

    def expect(self, work: int) -> None:
        """Say that this much is coming, so that compiling need not wait for proof."""
        if work >= LONG_RUN:
            self._work = max(self._work, work)

    def add_work(self, work: int) -> None:
        """For a call whose size is known only afterwards."""
        self._work += work

    def wait(self, seconds: float | None = None) -> None:
        """Stand aside for the compiler, which crawls if it must share the GIL."""
        if self._compiler is not None:
            self._compiler.join(seconds)

    def __call__(self, *arguments: Any, work: int, wait: bool = True) -> Any:
        self._work += work
        if self._work >= LONG_RUN and self._compiler is None:
            self._compiler = threading.Thread(target=self._compile, args=(arguments,))
            self._compiler.start()
        if wait:
            self.wait()
        if self._compiled is not None:
            return self._compiled(*arguments)
        return self._function(*self._plugged_in, *map(_as_views, arguments))

    def _compile(self, arguments: tuple[Any, ...]) -> None:
        with _compiling:
            try:
                import numba
                from numba.extending import register_jitable
            except Exception:  # a broken install can raise anything, and plain Python still works
                return
            if numba.config.DISABLE_JIT:  # it would run Python on arrays, whose integers overflow
                return
            while _unregistered:
                register_jitable(forceinline=True, error_model="numpy")(_unregistered.pop())
            try:
                self._compiled = self._build(numba, arguments, cache=True)
            except Exception:  # nowhere to cache, a full disk or a damaged cache file
                self._compiled = self._build(numba, arguments, cache=False)

    def _build(self, numba: Any, arguments: tuple[Any, ...], cache: bool) -> Callable[..., Any]:
        function, plugged_in = self._function, next(iter(self._plugged_in), None)
        signature = (numba.typeof(arguments),)

        def entry(*arguments: Any) -> Any:
            return function(*arguments) if plugged_in is None else function(plugged_in, *arguments)

        # Numba files its cache under this name. A save that is cut short can leave an index that
        # points at an older entry's code, so no two things that it compiles may share a name.
        name = (plugged_in or function).__name__
        entry.__qualname__ = f"{name}_{_digest(numba, function, plugged_in, signature)}"
        # Counting references to arrays, which _nrt does, costs more than a learning step.
        compiled: Callable[..., Any] = numba.njit(
            signature, cache=cache, nogil=True, _nrt=self._allocates
        )(entry)
        return compiled


def _digest(numba: Any, function: Any, plugged_in: Any, signature: object) -> str:
    """Of all that the machine code depends on."""
    from llvmlite.binding import get_host_cpu_name

    names = [f"{each.__module__}.{each.__name__}" for each in (function, plugged_in) if each]
    digest = hashlib.sha256(f"{names}{signature}{numba.__version__}{get_host_cpu_name()}".encode())
    for source in _sources(resources.files(__package__)):
        digest.update(source)
    return digest.hexdigest()[:16]


def _sources(folder: Traversable) -> Iterator[bytes]:
    for entry in sorted(folder.iterdir(), key=lambda each: each.name):
        if entry.name.endswith(".py"):
            yield entry.read_bytes()
        elif entry.is_dir():
            yield from _sources(entry)


def _as_views(argument: Any) -> Any:
    """Python indexes a memoryview about twice as fast as an array."""
    if isinstance(argument, np.ndarray):
        return argument.data
    if hasattr(argument, "_make"):
        return argument._make(map(_as_views, argument))
    return argument
