"""Stores the attributes of a user's object as JSON and arrays, so that no pickle is needed.

They are restored onto a newly made object, which supplies whatever is code.
"""

import inspect
import math
import random
from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import cast

import numpy as np

from mazegame.arrays import Array
from mazegame.errors import LearnerError

Stored = object  # JSON: a plain value, or a list of a kind's name and its contents

_SEQUENCES = {kind.__name__: kind for kind in (list, tuple, set, frozenset, deque)}
_DEEPEST = 20


class UnstorableError(Exception):
    """Its argument is the name of the type."""


def store(value: object, arrays: dict[str, Array], depth: int = 0, lone: bool = True) -> Stored:
    """Adds to `arrays`. An object can be restored only if it is `lone`: in no collection."""
    member = partial(store, arrays=arrays, depth=depth + 1, lone=False)
    if value is None or type(value) in (bool, int, str):
        return value
    if type(value) is float:
        return value if math.isfinite(value) else ["float", str(value)]
    if isinstance(value, np.number | np.bool_) and value.dtype.kind in "biuf":
        return ["number", value.dtype.str, member(value.item())]
    if type(value) is np.ndarray and not value.dtype.hasobject:
        if not lone and value.ndim == 1 and value.dtype.kind in "biuf":  # there may be thousands
            return ["row", value.dtype.str, list(map(member, value.tolist()))]
        arrays[name := str(len(arrays))] = value
        return ["array", name]
    if depth < _DEEPEST:
        if isinstance(value, list | tuple | set | frozenset | deque):
            if type(value) in _SEQUENCES.values():
                return [type(value).__name__, list(map(member, value))]
        elif isinstance(value, dict):
            if lone or type(value) is dict:
                return ["dict", [[member(key), member(item)] for key, item in value.items()]]
        elif lone:
            return _store_object(value, arrays, depth)
    raise UnstorableError(type(value).__name__)


def _store_object(value: object, arrays: dict[str, Array], depth: int) -> Stored:
    if isinstance(value, np.random.Generator):
        return ["generator", store(dict(value.bit_generator.state), arrays)]
    if isinstance(value, random.Random):
        return ["random", store(value.getstate(), arrays)]
    if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
        return ["code"]
    if any(map(_is_built_in, type(value).__mro__[:-1])):  # it may hold more than its attributes
        raise UnstorableError(type(value).__name__)
    found = attributes_of(value)
    return ["object", {name: store(item, arrays, depth + 1) for name, item in found.items()}]


def _is_built_in(kind: type) -> bool:
    return not {"__module__", "__slots__"} & vars(kind).keys()


def attributes_of(owner: object) -> dict[str, object]:
    state = object.__getstate__(owner)  # a pair, if it has slots
    parts = state if isinstance(state, tuple) else (state,)
    return {name: value for part in parts if isinstance(part, dict) for name, value in part.items()}


def restored(stored: Stored, arrays: Mapping[str, Array], new: object = None) -> object:
    """`new` is filled in where it can be, so that whatever else refers to it still does."""
    member = partial(restored, arrays=arrays)
    match stored:
        case ["float", str(text)]:
            return float(text)
        case ["number", str(dtype), number]:
            return np.dtype(dtype).type(member(number))
        case ["row", str(dtype), list(numbers)]:
            return np.array(list(map(member, numbers)), dtype)
        case ["array", str(name)]:
            array = arrays[name]
            if isinstance(new, np.ndarray) and (new.shape, new.dtype) == (array.shape, array.dtype):
                new[...] = array
                return new
            return array.copy()
        case ["dict", list(pairs)]:
            new = new if isinstance(new, dict) else {}
            new.clear()
            dict.update(new, [(member(key), member(item)) for key, item in pairs])
        case ["deque", list(items)]:
            return deque(map(member, items), getattr(new, "maxlen", None))
        case [str(kind), list(items)] if kind in _SEQUENCES:
            return _SEQUENCES[kind](map(member, items))
        case ["generator", state] if isinstance(new, np.random.Generator):
            new.bit_generator.state = cast(dict[str, object], member(state))
        case ["random", state] if isinstance(new, random.Random):
            new.setstate(cast(tuple[object, ...], member(state)))
        case ["object", dict(attributes)] if new is not None:
            for name, item in attributes.items():
                value = restored(item, arrays, attributes_of(new).get(name))
                object.__setattr__(new, name, value)
        case ["code"]:
            pass
        case [kind, _]:
            raise LearnerError(f"its constructor no longer makes the {kind} that was saved")
        case _:
            return stored
    return new
