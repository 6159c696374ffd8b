"""The training controls: what each shows, and where its arrows lead."""

import math

from mazegame.text import short
from mazegame.training.agent import Agent
from mazegame.training.background import BackgroundTraining
from mazegame.training.settings import takes

LABELS = {
    "speed": "Speed",
    "alpha": "Learning rate",
    "gamma": "Discount",
    "epsilon": "Epsilon",
    "learner": "Learner",
}
MEANINGS = {
    "speed": "How many steps it takes a second. Auto starts slowly, so that you can watch.",
    "alpha": "How far each step shifts its guess. At 1 it believes the latest one entirely.",
    "gamma": "How much the future counts. Below 1, it would rather be paid sooner.",
    "epsilon": "Its chance of a random move, by which it finds ways that it had not thought of.",
    "learner": "The rule that it learns by. Each learner has an agent of its own.",
}
_LADDERS = {
    "alpha": (0.01, 0.05, 0.1, 0.2, 0.5, 1.0),
    "gamma": (0.5, 0.8, 0.9, 0.95, 0.99, 1.0),
    "epsilon": (0.0, 0.01, 0.05, 0.1, 0.2, 0.5, 1.0),
}


def shown(training: BackgroundTraining, name: str) -> str:
    settings, speed = training.agent.settings, training.pace.speed
    if name == "learner":
        return settings.learner.title
    if name == "speed":
        return "auto" if speed is None else "flat out" if speed == math.inf else f"{short(speed)}/s"
    if name == "gamma":
        return f"{training.agent.rules.gamma:g}"
    if name in settings.given:
        return f"{_present(training.agent, name):.3g}"
    return "auto" if takes(settings.learner, name) else "-"


def next_value(agent: Agent, name: str, by: int) -> float | None:
    """Past either end is "auto", except for the discount, whose default is on the ladder."""
    now = _present(agent, name)
    rungs = (rung for rung in _LADDERS[name][::by] if (rung - now) * by > 0)
    return next(rungs, now if name == "gamma" else None)


def _present(agent: Agent, name: str) -> float:
    learner = agent.trainer.learner
    value = {"alpha": learner.alpha, "epsilon": learner.epsilon, "gamma": agent.rules.gamma}[name]
    return agent.settings.given.get(name, 0.0) if value is None else value
