"""Opens agent files of format 1, by reading them as format 2."""

import json

from mazegame.storage.about import About
from mazegame.storage.archive import Archive
from mazegame.world.actions import ACTIONS, NO_ACTION

_RENAMED = {
    "best": "max_q",
    "ended": "terminated",
    "hope": "prior",
    "tried": "tried.moves",
    "heap": "queue.heap",
    "urgency": "queue.priority",
    "place": "queue.place",
}
_RENAMED_BY_LEARNER = {
    "dyna-q": {"size": "tried.count"},
    "prioritized-sweeping": {"size": "queue.size", "model": "backup.model"},
}


def upgrade(archive: Archive) -> About:
    """Gives the archive's entries their present names too."""
    old = json.loads(archive.text("about"))
    settings, position, progress = old["settings"], old["position"], old["progress"]
    learner = settings.pop("learner")
    renamed = _RENAMED | _RENAMED_BY_LEARNER.get(learner, {})
    paths = {f"memory.{name}": name for name in archive.names_after("memory.")}
    for entry, path in (paths | {"best": "table.best", "ties": "table.ties"}).items():
        name = ".".join(renamed.get(word, word) for word in path.split("."))
        archive.entries[f"learner.{name}"] = archive.entries[entry]
    return {
        "level": old["level"],
        "learner": learner,
        "settings": settings,
        "seed": old["seed"],
        "steps": progress["steps"],
        "seconds": progress["seconds"],
        "random_state": old["random_state"],
        "episode": {
            **{name: position[name] for name in ("state", "moves", "reward")},
            "forced_action": NO_ACTION if position["choice"] < 0 else position["choice"] % ACTIONS,
            "is_practice": False,
            "last_start": 0,
        },
        "checks": {
            "next_step": progress["next_check"],
            "passed": progress["passed_check"],
            **{name: progress[name] for name in ("solved_at_step", "solved_at_episode")},
        },
        "goal": old["goal"],
        "history": old["history"],
        "lesson": [],
        "learnt": {
            "rates.alpha": position["alpha"],
            "rates.epsilon": position["epsilon"],
            "chosen.state": -1,  # SARSA's next action is the episode's `forced_action`
            "chosen.action": 0,
        },
        "same_as_q": ["table.q"],
    }
