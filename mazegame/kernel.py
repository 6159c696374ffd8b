"""Runs one function over arrays either as plain Python or compiled by Numba.

Numba takes about a second to load, so it is left alone until a kernel has had enough work to
repay that. Both ways do the same arithmetic in the same order, and so agree bit for bit.

A kernel's arguments are numbers, arrays, and dataclasses of two kinds. A frozen one holds any
of these, and may have `@compilable` methods. Any other holds only numbers, which the kernel
may assign to. Numba finds a method by its name alone, so methods that share a name must take as
many arguments, and no field may have a method's name.
"""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from functools import cache
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

LONG_RUN = 1_000_000  # units of work, each about half a microsecond of plain Python
_SLOW_UNIT_SECONDS = 1e-6
# Masking with this shows Numba that an index is not negative, which spares a test at each use.
ANY_INDEX = (1 << 48) - 1

_marked: list[Callable[..., object]] = []


def compilable[Function: Callable[..., object]](function: Function) -> Function:
    """Mark a function or method as part of a kernel. It must keep to what Numba supports."""
    _marked.append(function)
    return function


def rows_of(array: NDArray[np.uint32]) -> Iterable[tuple[int, ...]]:
    """For a kernel to loop over. Plain Python is quickest this way, and Numba skips this step."""
    return zip(*np.transpose(array).tolist(), strict=True)


class Kernel[Result]:
    """Every call must pass arguments of the same types."""

    def __init__(self, function: Callable[..., Result], *, allocates: bool = False) -> None:
        self._function = function
        self._allocates = allocates
        self._work = 0
        self._compiled: Callable[..., Result] | None = None
        self._compiler: threading.Thread | None = None

    @property
    def is_compiled(self) -> bool:
        return self._compiled is not None

    @property
    def lacks_numba(self) -> bool:
        """The work has proved long, but Numba could not be loaded."""
        return self._compiler is not None and not self._compiler.is_alive() and not self.is_compiled

    def expect(self, work: int) -> None:
        """Say that this much is coming, so that compiling need not wait for proof."""
        if work >= LONG_RUN:
            self._work = max(self._work, work)

    def wait(self, seconds: float | None = None) -> None:
        """Stand aside for the compiler, which crawls if it must share the GIL."""
        if self._compiler is not None:
            self._compiler.join(seconds)

    def __call__(self, *arguments: object, work: int, wait: bool = True) -> Result:
        self._work += work
        if self._work >= LONG_RUN and self._compiler is None:
            self._compiler = threading.Thread(target=self._compile, args=(arguments,))
            self._compiler.start()
        if wait:
            self.wait()
        if self._compiled is not None:
            return self._compiled(*arguments)
        began = time.thread_time()
        result = run_plain(self._function, *arguments)
        # Some work cannot be counted beforehand, or proves dearer than its count.
        self._work += max(int((time.thread_time() - began) / _SLOW_UNIT_SECONDS) - work, 0)
        return result

    def _compile(self, arguments: tuple[object, ...]) -> None:
        try:
            from mazegame import compiler
        except Exception:  # a broken install can raise anything, and plain Python still works
            return
        self._compiled = compiler.compile_kernel(
            self._function, arguments, _marked, rows_of, allocates=self._allocates
        )


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


def run_plain[Result](function: Callable[..., Result], *arguments: object) -> Result:
    return function(*map(_with_memoryviews, arguments))


def is_record(value: object) -> bool:
    """Is it a dataclass that a kernel may assign to?"""
    return is_dataclass(value) and not _frozen_fields(value)


def classes_in(value: object) -> tuple[object, ...]:
    """Frozen dataclasses that differ in this need kernels of their own."""
    return type(value), *(type(getattr(value, name)) for name in _frozen_fields(value))


def _with_memoryviews(argument: object) -> object:
    """Python indexes a memoryview about twice as fast as an array."""
    if isinstance(argument, np.ndarray):
        return argument.data
    if names := _frozen_fields(argument):
        return type(argument)(*[_with_memoryviews(getattr(argument, name)) for name in names])
    return argument


def _frozen_fields(value: object) -> Iterable[str]:
    parameters = getattr(value, "__dataclass_params__", None)
    return vars(value) if parameters and parameters.frozen else ()
