from mazegame.engine.level import Level
from mazegame.engine.rules import Action


def level(rows, **numbers):
    """`S.#/..G` is a level of two rows."""
    return Level.from_array([list(row) for row in rows.split("/")], **numbers)


def actions(letters):
    return ["udlr".index(letter) for letter in letters]


def keys_of(solution):
    return [Action(action).name.lower() for action in solution.route.actions]


def ready(mode):
    for _ in mode.prepare():
        pass
    return mode.race


def state_of(agent):
    """Everything that must not depend on how a run was sliced."""
    history = {k: v.tolist() if hasattr(v, "tolist") else v for k, v in vars(agent.history).items()}
    progress = vars(agent.progress) | {"seconds": 0}
    return (
        agent.q.tobytes(),
        agent.visits.tobytes(),
        agent.position,
        agent.luck.state,
        history,
        progress,
    )
