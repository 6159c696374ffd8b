"""Scout files: one `.npz` with everything needed to go on, and no pickle."""

import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from mazegame.arrays import Array
from mazegame.errors import MazeError, require_count
from mazegame.scouting.scout import Exam, Score, Scout
from mazegame.storage import places
from mazegame.storage.archive import DAMAGE, Archive, opened, require
from mazegame.storage.files import Claim, claim_unused, newest_first, replacing, require_file

FORMAT_VERSION = 1

_COUNTS = "steps", "episodes", "goal"


def is_scout_file(path: Path) -> bool:
    with suppress(OSError, *DAMAGE):
        require_file(path)
        with zipfile.ZipFile(path) as file:
            return Archive(file).is_scout
    return False


def claim_new_scout_file(scout: Scout) -> Claim:
    return claim_unused(places.trained_agents() / f"scout-{scout.seed}.npz")


def save_scout(scout: Scout, path: Path) -> None:
    """The caller holds a claim on the path."""
    about = {name: getattr(scout, name) for name in ("seed", "mazes", "seconds", "exams", *_COUNTS)}
    about |= {"updates": scout.adam.updates, "random_state": scout.rng.bit_generator.state}
    header = {"format_version": np.array(FORMAT_VERSION), "scout": np.array(json.dumps(about))}
    with replacing(path, sole_writer=True) as file:
        np.savez(file, **header, **_arrays(scout))  # type: ignore[arg-type]


def load_scout(path: Path | str) -> Scout:
    with opened(Path(path), "a scout") as archive:
        if not archive.is_scout and "q" in archive.entries:
            raise MazeError("this is an agent for one level, and no scout: see `scout train`")
        if archive.version > FORMAT_VERSION:
            raise MazeError("a newer version of mazegame saved this scout: upgrade to open it")
        about = json.loads(archive.text("scout"), parse_constant=lambda _: require(False))
        scout = Scout(about["seed"], about["mazes"])
        for name, array in _arrays(scout).items():
            archive.fill(name, array)
            require(np.isfinite(array).all())
        require(scout.fog.is_sound)
        for name in (*_COUNTS, "updates"):
            require_count(name, about[name], 0)
        scout.steps, scout.episodes, scout.goal = (about[name] for name in _COUNTS)
        scout.adam.updates, scout.seconds = about["updates"], float(about["seconds"])
        scout.rng.bit_generator.state = about["random_state"]
        scout.exams = [
            Exam(int(steps), Score(*map(float, trained)), Score(*map(float, unseen)))
            for steps, trained, unseen in about["exams"]
        ]
        return scout


def _arrays(scout: Scout) -> dict[str, Array]:
    return {
        "weights": scout.network.parameters,
        "learning_weights": scout.adam.network.parameters,
        "moments": scout.adam.moments,
        **{f"fog.{name}": array for name, array in scout.fog.arrays.items()},
    }


class KeptScout:
    """The one that is trained on screen. A file that will not open is never written over."""

    def __init__(self, seed: int, warn: Callable[[str], object]) -> None:
        self._first = places.game_agents() / "scout.npz"
        self._path: Path | None = None
        for path in newest_first(self._first):
            try:
                self.scout, self._path = load_scout(path), path
                break
            except MazeError as error:
                warn(f"A kept scout cannot be opened. {error}")
        else:
            self.scout = Scout(seed)
        self._saved_steps = self.scout.steps

    def save(self) -> None:
        """Unless another game has meanwhile trained it further."""
        if self.scout.steps == self._saved_steps:
            return
        with Claim(self._path, wait=2) if self._path else claim_unused(self._first) as claim:
            if not claim.path.exists() or load_scout(claim.path).steps < self.scout.steps:
                save_scout(self.scout, claim.path)
            self._path, self._saved_steps = claim.path, self.scout.steps
