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
    """Its argument says what, and where."""


def store(
    value: object, arrays: dict[str, Array], path: str = "self", in_collection: bool = False
) -> Stored:
    """Adds to `arrays`. In a collection there is nothing to restore onto, so no code may be."""
    member = partial(store, arrays=arrays, path=f"{path}.", in_collection=True)
    kind = type(value)
    if value is None or kind in (bool, int, str):
        return value
    if type(value) is float:
        return value if math.isfinite(value) else ["float", str(value)]
    if isinstance(value, np.number | np.bool_) and value.dtype.kind in "biuf":
        return ["number", value.dtype.str, member(value.item())]
    if type(value) is np.ndarray and not value.dtype.hasobject:
        if in_collection and value.ndim == 1 and value.dtype.kind in "biuf":  # perhaps thousands
            return ["row", value.dtype.str, list(map(member, value.tolist()))]
        arrays[name := str(len(arrays))] = value
        return ["array", name]
    if path.count(".") < _DEEPEST:
        if isinstance(value, list | tuple | set | frozenset | deque):
            if kind in _SEQUENCES.values():
                return [kind.__name__, list(map(member, value))]
        elif isinstance(value, dict):
            if kind is dict or not in_collection:
                return ["dict", kind.__name__, [[member(k), member(v)] for k, v in value.items()]]
        elif not in_collection and (stored := _store_object(value, arrays, path)):
            return stored
    raise UnstorableError(f"a {kind.__name__} in {path.rstrip('.')}")


def _store_object(value: object, arrays: dict[str, Array], path: str) -> Stored:
    if isinstance(value, np.random.Generator):
        return ["generator", store(dict(value.bit_generator.state), arrays)]
    if isinstance(value, random.Random):
        return ["random", store(value.getstate(), arrays)]
    if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
        return ["code"]
    if not all(map(_is_written_in_python, type(value).__mro__[:-1])):
        return None  # it may hold more than its attributes
    found = attributes_of(value).items()
    return ["object", {name: store(item, arrays, f"{path}.{name}") for name, item in found}]


def _is_written_in_python(kind: type) -> bool:
    return bool({"__module__", "__slots__"} & vars(kind).keys())


def attributes_of(owner: object) -> dict[str, object]:
    state = object.__getstate__(owner)  # a pair, if it has slots
    parts = state if isinstance(state, tuple) else (state,)
    return {name: item for part in parts if isinstance(part, dict) for name, item in part.items()}


def restored(stored: Stored, arrays: Mapping[str, Array], onto: object = None) -> object:
    """`onto` is filled in where it can be, so that whatever else refers to it still does."""
    member = partial(restored, arrays=arrays)
    match stored:
        case ["float", str(text)]:
            return float(text)
        case ["number", str(dtype), number]:
            return np.dtype(dtype).type(member(number))
        case ["row", str(dtype), list(numbers)]:
            return np.array(list(map(member, numbers)), dtype)
        case ["array", str(name)]:
            return _copied(arrays[name], onto)
        case ["dict", kind, list(pairs)] if kind in ("dict", type(onto).__name__):
            mapping = onto if isinstance(onto, dict) else {}
            mapping.clear()
            for key, item in pairs:
                mapping[member(key)] = member(item)
            return mapping
        case ["deque", list(items)]:
            return deque(map(member, items), getattr(onto, "maxlen", None))
        case [str(kind), list(items)] if kind in _SEQUENCES:
            return _SEQUENCES[kind](map(member, items))
        case ["generator", state] if isinstance(onto, np.random.Generator):
            onto.bit_generator.state = cast(dict[str, object], member(state))
            return onto
        case ["random", state] if isinstance(onto, random.Random):
            onto.setstate(cast(tuple[object, ...], member(state)))
            return onto
        case ["object", dict(attributes)] if onto is not None:
            for name, item in attributes.items():
                value = restored(item, arrays, attributes_of(onto).get(name))
                object.__setattr__(onto, name, value)
            return onto
        case ["code"]:
            return onto
        case ["dict", kind, _] | [kind, _]:
            raise LearnerError(f"to go on, its constructor must make the {kind} that was saved")
    return stored


def _copied(array: Array, onto: object) -> Array:
    if isinstance(onto, np.ndarray) and (onto.shape, onto.dtype) == (array.shape, array.dtype):
        onto[...] = array
        return onto
    return array.copy()
