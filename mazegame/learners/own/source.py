"""A user's class as an `Algorithm`: found in its file, checked, and handed its settings."""

import inspect
import runpy
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, cast

import numpy as np

from mazegame.errors import LearnerError
from mazegame.learners.learner import Task
from mazegame.learners.options import Given, Option
from mazegame.learners.own.adaptor import OwnLearner, Theirs
from mazegame.learners.own.faults import is_theirs, their_code
from mazegame.learners.schedules import ALPHA, EPSILON
from mazegame.world.actions import ACTIONS

_METHODS = {
    "act": ("state",),
    "learn": ("state", "action", "reward", "next_state", "terminated", "truncated"),
}
_SETTINGS = {"gamma", ALPHA.name, EPSILON.name}
_THEIR_STREAM = 1  # of random numbers; the world's slips use the seed alone


@dataclass(frozen=True)
class OwnClass:
    kind: Callable[..., Theirs]
    name: str  # `FILE.py:CLASS`, or for a class that was passed in, `module:CLASS`
    path: Path | None = None
    time_limit: float | None = None  # seconds for a call, where a screen would freeze

    @classmethod
    def of(cls, kind: type) -> Self:
        return cls(kind, f"{kind.__module__}:{kind.__name__}")

    @classmethod
    def load(cls, name: str, time_limit: float | None = None) -> Self:
        """Runs the file that `FILE.py:CLASS` names."""
        file, title = (name, "") if name.lower().endswith(".py") else name.rsplit(":", 1)
        with their_code(file):
            path = Path(file).expanduser().absolute()
            return cls(_class_in(path, title, file), name, path, time_limit)

    def reloaded(self) -> Self:
        """As its file now stands."""
        assert self.path is not None
        with their_code(self.path.name):
            return replace(self, kind=_class_in(self.path, self.title, self.path.name))

    def __reduce__(self) -> tuple[Callable[..., OwnClass], tuple[object, ...]]:
        """A worker process cannot import a class from a loose file, so it runs the file too."""
        return (OwnClass.load, (self.name,)) if self.path else (OwnClass.of, (self.kind,))

    @property
    def title(self) -> str:
        return self.name.rpartition(":")[2]

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(option for option in (ALPHA, EPSILON) if option.name in self._parameters)

    def create(self, task: Task, given: Given) -> OwnLearner:
        return OwnLearner(self, task, given)

    def guard(self) -> AbstractContextManager[None]:
        return their_code(self.title, self.time_limit)

    @property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        with their_code(self.title):
            return dict(inspect.signature(self.kind).parameters)

    def settings_for(self, task: Task, given: Given) -> Given:
        offered = {**given, "gamma": task.gamma}
        return {
            name: offered[name] for name in _SETTINGS & offered.keys() & self._parameters.keys()
        }

    def construct(self, task: Task, given: Given) -> Theirs:
        settings = self.settings_for(task, given)
        for option in self.options:
            has_default = self._parameters[option.name].default is not inspect.Parameter.empty
            if option.name not in given and not has_default:
                raise LearnerError(
                    f"{self.title} has no default for {option.name}:"
                    f" give it one, or add --{option.flag}"
                )
        named = dict.fromkeys(_SETTINGS & self._parameters.keys(), 0.0)
        self._require_call(self.kind, "__init__", ("states", "actions", "rng"), named)
        rng = np.random.default_rng([task.seed, _THEIR_STREAM])
        theirs = self.kind(task.states, ACTIONS, rng, **settings)
        for method, arguments in _METHODS.items():
            self._require_call(getattr(theirs, method, None), method, arguments, {})
        return theirs

    def _require_call(
        self, function: object, name: str, arguments: tuple[str, ...], settings: Given
    ) -> None:
        try:
            inspect.signature(function).bind(*arguments, **settings)  # type: ignore[arg-type]
        except TypeError:
            wanted = f"{name}(self, {', '.join(arguments)})"
            raise LearnerError(f"{self.title} needs a method {wanted}") from None


def _class_in(path: Path, title: str, shown: str) -> Callable[..., Theirs]:
    if not path.is_file():
        raise LearnerError(f"{shown}: there is no such file: write FILE.py:CLASS")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that their `random.py` cannot hide Python's
    found = _run_afresh(path)
    if not inspect.isclass(kind := found.get(title)):
        learners = [k for k, v in found.items() if inspect.isclass(v) and hasattr(v, "learn")]
        learners.sort(key=lambda name: name.lower() == title.lower())
        hint = f"try {shown}:{learners[-1]}" if learners else "it has none with a `learn` method"
        cause = f"there is no class {title} in it" if title else "name its class too"
        raise LearnerError(f"{shown}: {cause}: {hint}")
    return cast(Callable[..., Theirs], kind)


def _run_afresh(path: Path) -> dict[str, object]:
    """Their modules beside it may have been edited too, and within a cached file's second."""
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if inspect.ismodule(module) else None
        if file and name != "__main__" and Path(file).parent == path.parent and is_theirs(file):
            del sys.modules[name]
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return runpy.run_path(str(path), run_name="your_learner")
    finally:
        sys.dont_write_bytecode = before
