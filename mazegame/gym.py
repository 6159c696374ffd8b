"""Any level as a Gymnasium environment: `gymnasium.make("mazegame.gym:Maze-v0", level=...)`."""

from typing import cast

from mazegame.api import LevelLike, solve
from mazegame.errors import MazeError
from mazegame.extras import missing_extra
from mazegame.training.settings import Settings
from mazegame.training.task import max_steps_of
from mazegame.world.actions import ACTIONS, DRAW_RANGE, direction_taken

try:
    import gymnasium
except ImportError:
    raise ImportError(missing_extra("gym", "Gymnasium")) from None


class MazeEnv(gymnasium.Env[int, int]):
    """Observations are states and actions are 0 up, 1 down, 2 left and 3 right."""

    metadata = {"render_modes": ["ansi"], "render_fps": 8}  # noqa: RUF012 - Gymnasium's form

    def __init__(
        self,
        level: LevelLike = "rat-maze",
        render_mode: str | None = None,
        max_steps: int | None = None,
    ) -> None:
        self.rules = solve(level).rules
        self.render_mode = render_mode
        self.max_steps = max_steps_of(self.rules, Settings(max_steps=max_steps).given)
        self.observation_space = _numbers_below(self.rules.states)
        self.action_space = _numbers_below(ACTIONS)
        self._state, self._moves = self.rules.start, 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[int, dict[str, object]]:
        super().reset(seed=seed)
        self._state, self._moves = self.rules.start, 0
        return self._state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, object]]:
        if not 0 <= action < ACTIONS:
            raise MazeError(f"an action is 0, 1, 2 or 3, not {action}")
        draw = int(self.np_random.random() * DRAW_RANGE)
        direction = direction_taken(int(action), self.rules.slip[self._state], draw)
        self._state, reward, terminated = self._result(self._state, direction)
        self._moves += 1
        truncated = not terminated and self._moves >= self.max_steps
        return self._state, reward, terminated, truncated, {"slipped": bool(direction != action)}

    def transitions(self, state: int, action: int) -> list[tuple[float, int, float, bool]]:
        """Chance, next state, reward and ending, as in the `P` of Gymnasium's toy worlds."""
        chances = self.rules.directions([state], [action])[0].tolist()
        return [(p, *self._result(state, way)) for way, p in enumerate(chances) if p]

    def render(self) -> str | None:
        if self.render_mode != "ansi":
            return None
        space = self.rules.space
        marks = {space.cell(self._state): "@"}
        return (
            "\n".join(space.level.lines(space.marks(space.situation(self._state)) | marks)) + "\n"
        )

    def _result(self, state: int, direction: int) -> tuple[int, float, bool]:
        rules = self.rules
        if not rules.standable[state]:
            return state, 0.0, True
        outcome = rules.outcome_of(state, direction)
        landed = int(rules.next_state[state, direction])
        return landed, rules.reward_for(outcome), outcome.terminates


def _numbers_below(count: int) -> gymnasium.Space[int]:
    return cast(gymnasium.Space[int], gymnasium.spaces.Discrete(count))


gymnasium.register("Maze-v0", entry_point="mazegame.gym:MazeEnv")
