"""Any level as a Gymnasium environment: `gymnasium.make("mazegame.gym:Maze-v0", level=...)`."""

from collections.abc import Callable
from functools import cached_property
from typing import cast

import numpy as np

from mazegame.arrays import Array
from mazegame.errors import MazeError, require_count
from mazegame.extras import missing_extra
from mazegame.pictures import Pixels, picture
from mazegame.scouting.fog import PLANES, WINDOW, Fog, Maze
from mazegame.setting_up import LevelLike, solve
from mazegame.storage.catalog import load_level
from mazegame.training.settings import Settings
from mazegame.training.task import max_steps_of
from mazegame.world.actions import ACTIONS, DRAW_RANGE, direction_taken
from mazegame.world.level import Level
from mazegame.world.rules import Rules
from mazegame.world.states import NO_STATE
from mazegame.world.tiles import Tile

try:
    import gymnasium
    from gymnasium import spaces
except ImportError:
    raise ImportError(missing_extra("gym", "Gymnasium")) from None

Observation = int | Array
Transition = tuple[float, int, float, bool]  # chance, next state, reward, terminated
Levels = LevelLike | Callable[[np.random.Generator], LevelLike]

OBSERVATIONS = "state", "grid", "view"

_ID = "Maze-v0"
_MOST_SENSED = 20.0


class MazeEnv(gymnasium.Env[Observation, int]):
    """Actions are 0 up, 1 down, 2 left and 3 right. `rules` are keys of a level's header."""

    metadata = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 8}  # noqa: RUF012

    _state: int
    _moves: int
    _fog: Fog | None

    def __init__(
        self,
        level: Levels = "rat-maze",
        render_mode: str | None = None,
        max_steps: int | None = None,
        observation: str = "state",
        scale: int = 1,
        **rules: float,
    ) -> None:
        if observation not in OBSERVATIONS:
            raise MazeError(f"unknown observation '{observation}': use {', '.join(OBSERVATIONS)}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise MazeError(f"unknown render_mode '{render_mode}': use ansi, rgb_array or human")
        require_count("scale", scale, 1, 64)
        self.render_mode, self._observation, self._scale = render_mode, observation, scale
        self._levels = level
        self._numbers = {key.removesuffix("_reward"): value for key, value in rules.items()}
        self.rules = self._new_rules(np.random.default_rng(0))
        self.max_steps: int | None = max_steps_of(self.rules, Settings(max_steps=max_steps).given)
        self.observation_space = self._space()
        self.action_space = cast(gymnasium.Space[int], spaces.Discrete(ACTIONS))
        self._begin(self.rules.start)

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[Observation, dict[str, object]]:
        super().reset(seed=seed)
        if unknown := (options or {}).keys() - {"start"}:
            raise MazeError(f"unknown option '{min(map(str, unknown))}': there is only start")
        if callable(self._levels):
            self.rules = self._new_rules(self.np_random)
            vars(self).pop("P", None)
            if self._space() != self.observation_space:
                raise MazeError(
                    f"for the observation {self._observation}, keep to one size of level"
                )
        self._begin(self._start_at(options["start"]) if options else self.rules.start)
        return self._observe(), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, object]]:
        if not 0 <= action < ACTIONS:
            raise MazeError(f"an action is 0, 1, 2 or 3, not {action}")
        draw = int(self.np_random.random() * DRAW_RANGE)
        direction = direction_taken(int(action), self.rules.slip[self._state], draw)
        self._state, reward, terminated = self._result(self._state, direction)
        self._moves += 1
        if self._fog:
            self._fog.move_to(0, self.rules.space.cell(self._state))
        truncated = not terminated and self.max_steps is not None and self._moves >= self.max_steps
        return (
            self._observe(),
            reward,
            terminated,
            truncated,
            {"slipped": bool(direction != action)},
        )

    def transitions(self, state: int, action: int) -> list[Transition]:
        chances = self.rules.directions([state], [action])[0].tolist()
        return [(p, *self._result(state, way)) for way, p in enumerate(chances) if p]

    @cached_property
    def P(self) -> dict[int, dict[int, list[Transition]]]:  # noqa: N802 - as in the toy worlds
        return {
            state: {action: self.transitions(state, action) for action in range(ACTIONS)}
            for state in range(self.rules.states)
        }

    def render(self) -> str | Pixels | None:
        space = self.rules.space
        rat, situation = space.cell(self._state), space.situation(self._state)
        if self.render_mode == "rgb_array":
            return picture(space.tiles(situation), rat, situation.cats)
        text = "\n".join(space.level.lines(space.marks(situation) | {rat: "@"})) + "\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def _new_rules(self, rng: np.random.Generator) -> Rules:
        level = self._levels(rng) if callable(self._levels) else self._levels
        level = level if isinstance(level, Level) else load_level(level)
        return solve(level.with_numbers(**self._numbers)).rules

    def _space(self) -> gymnasium.Space[Observation]:
        space: object = spaces.Discrete(self.rules.states)
        if self._observation == "grid":
            rows, cols = np.multiply(self.rules.level.grid.shape, self._scale)
            space = spaces.Box(0, 255, (len(Tile) + 1, rows, cols), np.uint8)
        elif self._observation == "view":
            space = spaces.Box(0, _MOST_SENSED, (WINDOW, WINDOW, len(PLANES)), np.float32)
        return cast(gymnasium.Space[Observation], space)

    def _start_at(self, start: object) -> int:
        cell, space = np.asarray(start), self.rules.space
        is_whole = cell.shape == (2,) and cell.dtype.kind in "iu"
        if is_whole and ((cell >= 0) & (cell < space.level.grid.shape)).all():
            state = space.state(tuple(cell.tolist()), space.opening)
            if state != NO_STATE and self.rules.standable[state]:
                return state
        raise MazeError(f"a rat cannot start at {start}: give the row and column of an open cell")

    def _begin(self, state: int) -> None:
        self._state, self._moves = state, 0
        maze = Maze(self.rules.level.grid, self.rules.space.cell(state))
        self._fog = Fog([maze]) if self._observation == "view" else None

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        if self._fog:
            return self._fog.senses().reshape(WINDOW, WINDOW, len(PLANES))
        return self._state if self._observation == "state" else self._planes()

    def _planes(self) -> Array:
        """One for each tile, in order, and then one for the rat."""
        space = self.rules.space
        situation = space.situation(self._state)
        planes = space.tiles(situation) == np.arange(len(Tile) + 1)[:, None, None]
        planes[(-1, *space.cell(self._state))] = True
        for cat in situation.cats:
            planes[(Tile.CAT, *cat)] = True
        scaled: Array = (planes * np.uint8(255)).repeat(self._scale, 1).repeat(self._scale, 2)
        return scaled

    def _result(self, state: int, direction: int) -> tuple[int, float, bool]:
        rules = self.rules
        if not rules.standable[state]:
            return state, 0.0, True
        outcome = rules.outcome_of(state, direction)
        landed = int(rules.next_state[state, direction])
        return landed, rules.reward_for(outcome), outcome.terminates


def _make(**options: object) -> MazeEnv:
    """An environment cannot see the `max_episode_steps` that `make` was given. So the level's
    usual limit becomes the default that `make` falls back on, which it reads after this call."""
    env = MazeEnv(**options)  # type: ignore[arg-type]
    has_own_limit = options.get("max_steps") is not None
    gymnasium.spec(_ID).max_episode_steps = None if has_own_limit else env.max_steps
    env.max_steps = env.max_steps if has_own_limit else None
    return env


vars(_make)["metadata"] = MazeEnv.metadata
gymnasium.register(_ID, entry_point="mazegame.gym:_make")
