"""When a run is over."""

from dataclasses import dataclass

from mazegame.errors import require_count


@dataclass(frozen=True)
class Goal:
    """Train until this many episodes or steps in all; with neither, until solved."""

    episodes: int | None = None
    steps: int | None = None

    def __post_init__(self) -> None:
        for name, amount in vars(self).items():
            if amount is not None:
                require_count(name, amount, 0)
                object.__setattr__(self, name, int(amount))

    @property
    def is_solving(self) -> bool:
        return self.episodes is None and self.steps is None

    def counts(self, episodes: int, steps: int) -> list[tuple[int, int]]:
        """How many are done and how many wanted, for each limit that is set."""
        pairs = (episodes, self.episodes), (steps, self.steps)
        return [(done, wanted) for done, wanted in pairs if wanted is not None]
