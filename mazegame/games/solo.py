"""All that the play screen shows: one level, the person's rat, and the agents that learn there."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto

from mazegame.errors import LearnerError, MazeError
from mazegame.games.attempt import Attempt
from mazegame.games.hints import Adviser
from mazegame.games.level_agents import LevelAgents
from mazegame.games.stars import BEST_RUN
from mazegame.learners.learner import Algorithm
from mazegame.learners.naming import is_built_in
from mazegame.learners.step import Step
from mazegame.solving.solver import Solution, solve
from mazegame.storage.scores import Scores
from mazegame.training.agent import Agent
from mazegame.training.background import BackgroundTraining
from mazegame.training.settings import Settings
from mazegame.training.trainer import new_seed
from mazegame.world.actions import OFFSETS
from mazegame.world.level import Cell, Level
from mazegame.world.tiles import Tile
from mazegame.world.walk import Walk
lazy from mazegame.games.pilot import Manner, Pilot
lazy from mazegame.learners.own.source import OwnClass

_LONG_RUN = 5000  # steps
_FASTEST_VISIBLE = 400  # steps a second, beyond which the agent's rat is only flicker


class Control(Enum):
    """What the arrow keys do, or who else has the rat."""

    STEER = auto()
    TEACH = auto()  # they steer, and the agent learns from each move
    POINT = auto()  # they move the pointer
    AGENT = auto()


class Solo:
    def __init__(
        self, solution: Solution, first: Agent | Algorithm | None, scores: Scores | None
    ) -> None:
        """Without `scores` it is a trial, and nothing is kept."""
        self.agents = LevelAgents(solution, first, keep=scores is not None)
        self.attempt = Attempt(solution, new_seed())
        self.control = Control.STEER
        self.pointer: Cell | None = None
        self.step: Step | None = None  # the one that is being explained
        self.adviser = Adviser(solution)
        self.scores = scores
        self.has_steered = False  # since the agent last set to work
        self.original = solution.level
        self._has_got_out = False  # in an earlier run

    @property
    def agent(self) -> Agent:
        return self.agents.current

    @property
    def training(self) -> BackgroundTraining:
        return self.agents.training

    @property
    def solution(self) -> Solution:
        return self.attempt.solution

    @property
    def walk(self) -> Walk:
        return self.attempt.walk

    @property
    def own_class(self) -> OwnClass | None:
        """The learner, if it is the user's own."""
        learner = self.agent.settings.learner
        if is_built_in(learner):  # which spares the first frame the loading of `OwnClass`
            return None
        return learner if isinstance(learner, OwnClass) else None

    @property
    def is_trial(self) -> bool:
        return self.scores is None

    @property
    def is_changed(self) -> bool:
        return self.solution.level != self.original

    @property
    def may_go_on(self) -> bool:
        """To the next level: a run is over, or the rat has been out and not set off again."""
        return self.walk.terminated or (self._has_got_out and not self.walk.moves)

    @property
    def has_training_to_lose(self) -> bool:
        agent = self.agent
        return agent.steps >= _LONG_RUN or bool(agent.shown_route) or agent.has_been_solved

    @property
    def is_practising(self) -> bool:
        return self.attempt.pilot is not None and self.attempt.pilot.manner is Manner.PRACTISING

    @property
    def watched_agent(self) -> Agent:
        return self.attempt.pilot.agent if self.attempt.pilot else self.agent

    @property
    def agent_state(self) -> int | None:
        """Where the agent's own rat is, while it can be followed by eye."""
        if practice := self.adviser.practice:
            return practice.rat_state
        if pilot := self.attempt.pilot:
            return pilot.practice.rat_state if pilot.practice and self.is_practising else None
        is_stepping = self.step is not None and self.control is not Control.TEACH
        is_slow = self.training.is_running and self.training.steps_per_second <= _FASTEST_VISIBLE
        return self.agent.trainer.episode.state if is_stepping or is_slow else None

    @property
    def watched_state(self) -> int:
        """That of the rat whose cats, crumbs and key the board shows."""
        state = self.agent_state
        return self.walk.state if state is None or self.has_steered else state

    def press(self, action: int) -> None:
        """An arrow key."""
        if self.control is Control.POINT and self.pointer is not None:
            (row, col), (down, right) = self.pointer, OFFSETS[action]
            self.point_at(self.solution.level.nearest_cell(row + down, col + right))
        elif not self.walk.terminated:
            self.take_back()
            self._steer(action)

    def undo(self) -> None:
        self.take_back()
        self.attempt.undo()
        self.step, self.has_steered = None, True
        advice = self.adviser.advice
        if advice is None or self.walk.moves < advice.after_moves:
            self.adviser.dismiss()

    def ask(self) -> Iterator[float]:
        """Returns the agent's learning, in slices."""
        self.take_back()
        self.training.pause()
        self.attempt.hinted, self.step, self.has_steered = True, None, False
        return self.adviser.ask(self.walk)

    def hand_over(self) -> Iterator[float]:
        """Returns the agent's getting ready, in slices."""
        self._require_sound_learner()
        if self.walk.terminated:
            self.restart()
        if not self.solution.can_escape[self.walk.state]:
            raise MazeError("There is no way out from here, even for the agent: press u to undo.")
        self.training.pause()
        self.adviser.dismiss()
        self.control, self.step, self.has_steered = Control.AGENT, None, False
        self.attempt.pilot = Pilot(self.agent)
        return self.attempt.pilot.get_ready(self.walk.state)

    def agent_moves(self, moves: int) -> None:
        pilot = self.attempt.pilot
        if pilot and pilot.is_worth_keeping and pilot.agent is not self.agent:
            self.training.replace_agent(pilot.agent)
        for _ in range(moves):
            if self.control is Control.AGENT:
                self.attempt.agent_move()
                if self.walk.terminated:
                    self.take_back()

    def take_back(self) -> None:
        self.attempt.pilot = None
        if self.control is Control.AGENT:
            self.control = Control.STEER

    def restart(self) -> None:
        self.take_back()
        self.adviser.dismiss()
        self._has_got_out |= self.walk.escaped
        self.attempt, self.step = Attempt(self.solution, new_seed()), None

    def toggle_teaching(self) -> None:
        self._require_sound_learner()
        self.agent.require_learner()
        self.take_back()
        self.control = Control.STEER if self.control is Control.TEACH else Control.TEACH
        self.pointer = self.step = None

    def toggle_pointer(self) -> None:
        if self.pointer is None:
            self.take_back()
            self.control = Control.POINT
        elif self.control is Control.POINT:
            self.control = Control.STEER
        self.point_at(self.walk.cell if self.pointer is None else None)

    def point_at(self, cell: Cell | None) -> None:
        self.pointer, self.step = cell, None

    def start_training(self) -> None:
        self._require_sound_learner()
        self.agent.require_learner()
        self._make_way_for_training()
        self.training.start()

    def take_one_step(self) -> None:
        self._require_sound_learner()
        self.training.pause()
        self._make_way_for_training()
        self.step = self.agent.step()

    def start_afresh(self, settings: Settings) -> None:
        self.take_back()
        self.agents.start_afresh(settings)
        self.step = None

    def start_again_with(self, learner: Algorithm) -> None:
        """A mended learner of the user's own: it starts blank, and trains at once."""
        self.start_afresh(self.agent.settings.for_learner(learner))
        self.start_training()

    def fail(self, error: LearnerError) -> None:
        """The agent rests until it is replaced, but the person can play on."""
        self.training.pause()
        self.training.failure = error
        self._make_way_for_training()

    def shift_learner(self, by: int) -> None:
        self.take_back()
        self.agents.shift_learner(by, self.solution)
        self.step = None

    def change_settings(self, changes: Mapping[str, float | None], solution: Solution) -> None:
        self.take_back()
        with self.training.lock:
            self.agent.change(solution=solution, changes=changes)

    def with_wall_toggled(self, cell: Cell) -> Level:
        level = self.solution.level
        opposite = {Tile.WALL: Tile.FLOOR, Tile.FLOOR: Tile.WALL}.get(Tile(level.grid[cell]))
        if opposite is None or cell == self.walk.cell:
            raise MazeError("Only a wall or empty floor can be changed: point at another cell.")
        return level.with_tile(cell, opposite)

    def solve_change(self, level: Level) -> tuple[Solution, Solution]:
        """For the person, and under the agent's own discount and rewards. It changes nothing."""
        in_force = self.agent.settings.apply_to(level)
        try:
            yours = solve(level)
            return yours, yours if in_force == level else solve(in_force)
        except MazeError as error:
            raise MazeError(f"Not changed: {error}") from None

    def change_world(self, yours: Solution, in_force: Solution) -> None:
        if yours.level == self.solution.level:
            return
        self.take_back()
        self.agents.leave_kept_agents()
        with self.training.lock:
            self.agent.change(yours.level, in_force)
        if yours.rules.space.is_numbered_like(self.solution.rules.space):
            self.attempt.change_world(yours)
        else:
            self.attempt = Attempt(yours, new_seed())
        self.adviser = Adviser(yours)
        if not (self.is_changed or self.is_trial):
            self.agents.keep_again()
        if not yours.moves_left[self.walk.state]:
            self.restart()

    def close(self) -> list[str]:
        """Returns anything that is still to be told."""
        self.take_back()
        self.training.pause()
        return self.agents.stop_keeping()

    def _require_sound_learner(self) -> None:
        if self.training.failure is not None:
            raise self.training.failure

    def _steer(self, action: int) -> None:
        self.step, self.has_steered = None, True
        self.adviser.dismiss()
        if self.control is Control.TEACH:
            with self.training.lock:
                self.step = self.attempt.teach(self.agent, action)
        else:
            self.walk.move(action)
        if self.scores is not None and self.walk.terminated and not self.is_changed:
            self._keep_score(self.scores)

    def _keep_score(self, scores: Scores) -> None:
        """The person's own move has ended a run."""
        if run := self.attempt.run:
            scores.add(BEST_RUN, self.original.fingerprint, run)

    def _make_way_for_training(self) -> None:
        self.take_back()
        self.adviser.dismiss()
        self.step, self.has_steered = None, False
        if self.control is Control.TEACH:
            self.control = Control.STEER
        if self.walk.terminated:
            self.restart()
