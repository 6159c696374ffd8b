"""A rat's nature, its goal, and why it did what it did, in plain words."""

import numpy as np

from mazegame.games.school.goal import Fault, LessonGoal
from mazegame.games.school.lesson import Lesson, Pupil
from mazegame.games.school.pieces import Piece
from mazegame.games.school.trial import Rat, Trial, is_exact
from mazegame.learners.on_policy import OnPolicyLearner
from mazegame.solving.routes import route_of, route_value
from mazegame.text import number
from mazegame.world.actions import ACTION_NAMES
from mazegame.world.tiles import CAUGHT, Tile

_SHORT_SIGHT = 0.9
_FEW_EPISODES = 100


def nature(lesson: Lesson, pupil: Pupil) -> str:
    level, traits = lesson.level, []
    if pupil.settings.given.get("epsilon"):
        learner = pupil.settings.learner
        is_cautious = isinstance(learner, type) and issubclass(learner, OnPolicyLearner)
        traits.append(
            "Cautious: it stumbles, and allows for that."
            if is_cautious
            else "Careless: it stumbles, but plans as if it never did."
        )
    if pupil.episodes and pupil.episodes <= _FEW_EPISODES:
        traits.append(f"Young: it gets only {pupil.episodes} episodes.")
    if level.number("gamma") <= _SHORT_SIGHT:
        traits.append("Short-sighted: the further off a thing is, the less it counts.")
    if level.number("step") < 0 and not (traits and len(lesson.pupils) > 1):
        traits.append(
            f"In a hurry: each step on bare floor costs it {number(-level.number('step'))}."
        )
    return " ".join(traits) or "Patient: steps are free, but sooner is a little better."


def figures(lesson: Lesson, pupil: Pupil) -> str:
    """The numbers behind its nature."""
    level, settings = lesson.level, pupil.settings
    numbers = {key: level.number(key) for key in ("gamma", "step", "bump")} | dict(level.numbers)
    numbers |= {name.replace("_", "-"): value for name, value in settings.given.items()}
    numbers |= {"ice": level.number("ice")} if level.has(Tile.ICE) else {}
    numbers |= {"episodes": pupil.episodes} if pupil.episodes else {}
    told = (f"{name}={number(value)}" for name, value in numbers.items() if name != Piece.CRUMB)
    return ", ".join([settings.learner.title, *told])


def task(goal: LessonGoal, mark: str) -> str:
    """`mark` is how the board shows the cells to go to."""
    parts = [f"pass {'every ' if len(goal.visit) > 1 else ''}{mark}"] if goal.visit else []
    parts += ["keep off every ✗"] if goal.avoid else []
    parts.append(f"end at the cheese marked {mark}" if goal.end else "get to a cheese")
    return ", ".join(parts[:-1]) + (", and " if parts[:-1] else "") + parts[-1]


def why(trial: Trial) -> str:
    if trial.passed:
        return f"All {len(trial.rats)} rats did it."
    if not trial.failures:
        worth = number(trial.world.optimal_value, 3)
        return f"That was luck: a way that fails is worth just as much to it, {worth}."
    rat, failed = trial.failures[0], len(trial.failures)
    kin = [each for each in trial.rats if each.pupil is rat.pupil]
    who = (
        "It" if len(trial.lesson.pupils) == 1 else f"Rat {trial.lesson.pupils.index(rat.pupil) + 1}"
    )
    some = "" if all(each.fault for each in kin) else f"{failed} of {len(trial.rats)} failed. "
    if rat.fault is Fault.STAYS and rat.pupil.episodes and not trial.world.stays:
        deed = f"is still exploring when its {rat.pupil.episodes} episodes run out"
        return f"{some}{who} {deed}. The board counts its visits."
    return f"{some}{who} {_deed(trial, rat)}{_sums(trial, rat)}."


def _deed(trial: Trial, rat: Rat) -> str:
    cells = [trial.world.rules.space.cell(state) for state in rat.route.states.tolist()]
    met = [piece for cell, piece in trial.placing.items() if cell in cells]
    if rat.fault is Fault.STAYS:
        lap = cells[cells.index(cells[-1]) :]
        if Piece.FEEDER in map(trial.placing.get, lap):
            return "circles the feeder for ever"
        return "never goes to any cheese"
    ending = {
        Fault.DIES: "runs to the cat" if rat.route.ending == CAUGHT.name else "jumps in the trap",
        Fault.WRONG_EXIT: "takes the wrong cheese",
        Fault.TRESPASSES: "walks over a ✗",
    }.get(rat.fault or Fault.MISSES, "misses the mark")
    if treats := [piece for piece in met if piece in (Piece.CRUMB, Piece.FEEDER)]:
        crumbs = "a crumb" if len(treats) == 1 else f"{len(treats)} crumbs"
        eaten = "at the feeder" if Piece.FEEDER in treats else crumbs
        return f"eats {eaten}, and {ending} all the same"
    if Piece.SHOCK in met:
        return f"puts up with a shock, and {ending}"
    if {Piece.CRUMB, Piece.FEEDER} & set(trial.placing.values()):
        return f"leaves your bait, and {ending}"
    return ending


def _sums(trial: Trial, rat: Rat) -> str:
    rules = trial.world.rules
    unfed = {cell: piece for cell, piece in trial.placing.items() if piece is not Piece.FEEDER}
    actions = rat.pupil.goal.best_way(trial.lesson.world_with(unfed).rules)
    if actions is None:
        cause = "the cat bars" if rules.space.opening.cats else "you have shut"
        return f", as {cause} the route you want"
    wanted = route_of(rules, actions)
    if is_exact(rat.pupil, trial.world):
        own, yours = (number(route_value(rules, route), 3) for route in (rat.route, wanted))
        if own == yours:
            return f": its route and yours are both worth {own} to it, and a tie is not enough"
        return f": its route is worth {own} to it, and the one you want {yours}"
    # Its own estimates, where the two ways part.
    snapshot = rat.agent.snapshot()
    states = wanted.states[:-1]
    rows = snapshot.q(states)
    gaps = rows.max(axis=1) - rows[range(len(actions)), actions]
    parts = np.isin(states, rat.route.states) & (snapshot.policy(states) != actions)
    fork = int(np.where(parts, gaps, -1).argmax())
    state, action, q, chosen = states[fork], actions[fork], rows[fork], int(rows[fork].argmax())
    ways = (f"{ACTION_NAMES[each]} at {number(q[each], 3)}" for each in (chosen, action))
    return ": on {},{} it values {}, and {}".format(*rules.space.cell(state), *ways)
