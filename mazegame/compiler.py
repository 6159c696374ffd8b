"""The only file that imports Numba. It turns a kernel's dataclasses into what Numba knows.

A frozen dataclass becomes a named tuple. Any other becomes a record, which is copied back.
"""

import hashlib
import threading
from collections import namedtuple
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from inspect import Parameter, Signature
from typing import Any

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_name
from numba.extending import overload, overload_method

Function = Callable[..., Any]
Lent = list[tuple[Any, Any]]  # each dataclass that a kernel may assign to, and its record

_OPTIONS = {"forceinline": True, "error_model": "numpy"}
_compiling = threading.Lock()


def compile_kernel[Result](
    function: Callable[..., Result],
    arguments: tuple[object, ...],
    helpers: list[Function],
    identity: Function,
    *,
    allocates: bool,
) -> Callable[..., Result] | None:
    """`helpers` are what it may call. A call of `identity` is compiled to its argument."""
    if numba.config.DISABLE_JIT:  # it would run Python on arrays, whose integers overflow
        return None
    with _compiling:
        _register(identity, lambda array: array)
        for helper in list(helpers):
            if "." in helper.__qualname__:
                _register_method(helper.__name__, helper.__code__.co_argcount)
            else:
                _register(helper, helper)
        signature = (numba.typeof(tuple(_native(each, []) for each in arguments)),)
        try:
            compiled = _build(function, signature, allocates, cache=True)
        except Exception:  # nowhere to cache, a full disk or a damaged cache file
            compiled = _build(function, signature, allocates, cache=False)

    def call(*arguments: object) -> Result:
        lent: Lent = []
        result: Result = compiled(*[_native(each, lent) for each in arguments])
        for owner, record in lent:
            for name, value in zip(record.dtype.names, record.item(), strict=True):
                setattr(owner, name, value)
        return result

    return call


def _build(function: Function, signature: object, allocates: bool, cache: bool) -> Any:
    def entry(*arguments: Any) -> Any:
        return function(*arguments)

    # Numba files its cache under this name. A save that is cut short can leave an index that
    # points at an older entry's code, so no two things that it compiles may share a name.
    entry.__qualname__ = f"{function.__name__}_{_digest(function, signature)}"
    # Counting references to arrays, which _nrt does, costs more than a learning step.
    return numba.njit(signature, cache=cache, nogil=True, _nrt=allocates)(entry)


_class_of_twin: dict[type, type] = {}
_registered: set[Function] = set()


def _register(function: Function, implementation: Function) -> None:
    if function not in _registered:
        _registered.add(function)
        overload(function, jit_options=_OPTIONS, strict=False)(lambda *_: implementation)


@cache
def _register_method(name: str, arguments: int) -> None:
    """Numba finds a method by name alone, so all of one name must take as many arguments."""

    def method_of(self: Any, *_: Any) -> Any:
        return getattr(_class_of_twin[self.instance_class], name)

    parameters = [
        Parameter(f"_{place}", Parameter.POSITIONAL_OR_KEYWORD) for place in range(arguments)
    ]
    vars(method_of)["__signature__"] = Signature(parameters)
    overload_method(numba.types.BaseNamedTuple, name, jit_options=_OPTIONS, strict=False)(method_of)


def _native(argument: Any, lent: Lent) -> Any:
    names, form = _native_form(argument.__class__)
    if form is None:
        return argument
    if isinstance(form, np.dtype):
        record = np.array([tuple([getattr(argument, name) for name in names])], form)[0]
        lent.append((argument, record))
        return record
    return form._make([_native(getattr(argument, name), lent) for name in names])


@cache
def _native_form(kind: Any) -> tuple[list[str], Any]:
    if not is_dataclass(kind):
        return [], None
    names = [field.name for field in fields(kind)]
    if not vars(kind)["__dataclass_params__"].frozen:
        return names, np.dtype([(field.name, field.type) for field in fields(kind)], align=True)
    return names, _named_tuple_for(kind, names)


def _named_tuple_for(kind: Any, names: list[str]) -> Any:
    twin = namedtuple(kind.__name__, names, module=kind.__module__)  # type: ignore[misc]
    # The cache pickles it, by a name under which it must be found again.
    twin.__qualname__, kind._twin = f"{kind.__qualname__}._twin", twin
    _class_of_twin[twin] = kind
    return twin


def _digest(function: Function, signature: object) -> str:
    """Of all that the machine code depends on."""
    facts = function.__module__, signature, numba.__version__, get_host_cpu_name()
    digest = hashlib.sha256(str(facts).encode())
    for source in _sources(resources.files(__package__)):
        digest.update(source)
    return digest.hexdigest()[:16]


def _sources(folder: Traversable) -> Iterator[bytes]:
    for entry in sorted(folder.iterdir(), key=lambda each: each.name):
        if entry.name.endswith(".py"):
            yield entry.read_bytes()
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _sources(entry)
