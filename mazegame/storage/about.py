"""The JSON in an agent file."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

Figures = Mapping[str, object]


class Header(TypedDict):
    title: str
    about: str
    numbers: dict[str, float]
    wind: NotRequired[tuple[int, ...]]


class About(TypedDict):
    level: Header
    learner: str
    settings: dict[str, float]
    seed: int
    steps: int
    seconds: float
    random_state: Figures
    episode: Figures
    checks: Figures
    goal: dict[str, int | None]
    history: Figures
    lesson: list[list[int]]
    switches: NotRequired[list[tuple[int, str]]]  # still to come: a step, and a level's text
    learnt: Figures  # the learner's own figures
    same_as_q: list[str]  # the learner's arrays that are stored only as `q`
