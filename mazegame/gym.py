"""Any level as a Gymnasium environment: `gymnasium.make("mazegame.gym:Maze-v0", level=...)`."""

from typing import Any

from mazegame.engine.errors import MazeError
from mazegame.engine.luck import SCALE, slide
from mazegame.engine.rules import FIRST_ENDING
from mazegame.engine.settings import Settings, tune
from mazegame.runs.api import LevelLike, solve
from mazegame.runs.extras import missing_extra

try:
    import gymnasium
except ImportError:
    raise ImportError(missing_extra("gym", "Gymnasium")) from None


class MazeEnv(gymnasium.Env[int, int]):
    """Observations are states and actions are 0 up, 1 down, 2 left and 3 right."""

    metadata = {"render_modes": ["ansi"], "render_fps": 8}  # noqa: RUF012 - Gymnasium's form

    def __init__(
        self, level: LevelLike = "rat-maze", render_mode: str | None = None,
        max_steps: int | None = None,
    ) -> None:  # fmt: skip
        self.rules = solve(level).rules
        self.render_mode = render_mode
        self.max_steps = tune(Settings(max_steps=max_steps), self.rules).plan.max_steps
        self.observation_space: Any = gymnasium.spaces.Discrete(self.rules.states)
        self.action_space: Any = gymnasium.spaces.Discrete(4)
        self._state, self._moves = self.rules.start, 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self._state, self._moves = self.rules.start, 0
        return self._state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < 4:
            raise MazeError(f"an action is 0, 1, 2 or 3, not {action}")
        word = int(self.np_random.random() * SCALE)
        direction = slide(int(action), self.rules.slip[self._state], word)
        self._state, reward, terminated = self._result(self._state, direction)
        self._moves += 1
        truncated = not terminated and self._moves >= self.max_steps
        return self._state, reward, terminated, truncated, {"slipped": bool(direction != action)}

    def transitions(self, state: int, action: int) -> list[tuple[float, int, float, bool]]:
        """Chance, next state, reward and ending, as in the `P` of Gymnasium's toy worlds."""
        chances = self.rules.directions([state], [action])[0].tolist()
        return [(p, *self._result(state, way)) for way, p in enumerate(chances) if p]

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        return "\n".join(self.rules.level.lines({self.rules.cell(self._state): "@"})) + "\n"

    def _result(self, state: int, direction: int) -> tuple[int, float, bool]:
        rules = self.rules
        if not rules.standable[state]:
            return state, 0.0, True
        outcome = int(rules.outcome[state, direction])
        landed = int(rules.next_state[state, direction])
        return landed, float(rules.rewards[outcome]), outcome >= FIRST_ENDING


gymnasium.register("Maze-v0", entry_point="mazegame.gym:MazeEnv")
