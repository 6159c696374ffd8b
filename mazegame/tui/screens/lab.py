"""The lab on the play screen: the inspector, teaching, and changing the world."""

from typing import ClassVar

from textual.binding import BindingType

from mazegame.engine.errors import MazeError
from mazegame.engine.level import Cell, Level, Tile
from mazegame.engine.rules import OFFSETS
from mazegame.engine.solver import Solution, solve
from mazegame.tui import explain
from mazegame.tui.board.widget import Board
from mazegame.tui.keys import key, leaving
from mazegame.tui.screens.training import TrainingScreen


class LabScreen(TrainingScreen):
    guide = (
        "Get the rat to the cheese. Par is the number of moves on the best route. The agent"
        " starts knowing nothing, and learns from the reward of each move. A try from start to"
        " end is an episode; epsilon is its chance of a random move; its greedy route is the one"
        " it thinks best."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("i", "inspect", "Inspect", "Point at a cell, or click one, to see its Q-values"),
        key("x", "toggle_wall", "Wall", "Open or close the wall that is pointed at"),
        key("c", "change_rules", "Change rules", "Change slip or a reward under the agent"),
        key("e", "teach", "Teach", "Let the agent learn from your moves, or stop"),
        key("p", "planners", "Planners", "Watch value and policy iteration solve the level"),
        *leaving(),
    ]

    _keys_point = False  # after a click, the arrow keys still move the rat

    def show_notes(self) -> None:
        if self.pointer is None or self.explained:
            super().show_notes()
            return
        self.panel.notes.head("Inspector")
        self.panel.notes.set(explain.cell_facts(self.agent, self.pointer, self.shows_key))

    def advice(self) -> tuple[str, str]:
        if self.pointer is not None:
            how = "The arrow keys or a click move" if self._keys_point else "Click to move"
            return (
                f"{how} the pointer.",
                "[x] open or close a wall here   [c] change the rules   [i] stop inspecting",
            )
        if self.is_taught:
            return "Teaching: the agent learns from each move that you make.", "[e] stops teaching."
        return super().advice()

    def action_move(self, action: int) -> None:
        if self.pointer is None or not self._keys_point:
            super().action_move(action)
            return
        level, (down, right) = self.agent.level, OFFSETS[action]
        row, col = self.pointer[0] + down, self.pointer[1] + right
        if 0 <= row < level.rows and 0 <= col < level.cols:
            self._point((row, col))

    def action_inspect(self) -> None:
        self._keys_point = self.pointer is None
        self._point(self.play.walk.cell if self._keys_point else None)

    def on_board_pointed(self, event: Board.Pointed) -> None:
        self._point(event.cell)

    def action_back(self) -> None:
        if self.pointer is None:
            super().action_back()
        else:
            self.action_inspect()

    def _point(self, cell: Cell | None) -> None:
        self.pointer, self.explained, self.news = cell, None, None
        self.redraw()

    def action_teach(self) -> None:
        self.is_taught, self.explained, self.news = not self.is_taught, None, None
        self.redraw()

    def steer(self, action: int) -> None:
        if not self.is_taught:
            super().steer(action)
            return
        with self.coach.lock:
            self.explain(self.play.teach(self.agent, action), taught=True)
        if self.play.walk.ended:
            self.news = None  # the result matters more

    def action_planners(self) -> None:
        from mazegame.tui.screens.planner import PlannerScreen

        self.coach.pause()
        self.app.push_screen(PlannerScreen(self.agent.solution))

    def action_toggle_wall(self) -> None:
        if self.pointer is None:
            self.action_inspect()
            return
        level = self.agent.level
        opposite = {Tile.WALL: Tile.FLOOR, Tile.FLOOR: Tile.WALL}.get(
            Tile(level.grid[self.pointer])
        )
        if opposite is None or self.pointer == self.play.walk.cell:
            self.complain("Only a wall or empty floor can be changed: point at another cell.")
        else:
            changed = level.with_tile(self.pointer, opposite)
            self.background.run(lambda: self._solve_both(changed), self._change_world)

    def action_change_rules(self) -> None:
        from mazegame.tui.screens.dialogs import rules_form

        level = self.agent.level
        self.app.push_screen(
            rules_form("Change the rules", level, self._solve_both, self._change_world)
        )

    def _solve_both(self, level: Level) -> tuple[Solution, Solution]:
        """For the person, and under the agent's own discount and rewards."""
        in_force = self.agent.settings.apply_to(level)
        try:
            yours = solve(level)
            return yours, yours if in_force == level else solve(in_force)
        except MazeError as error:
            raise MazeError(f"Not changed: {error}") from None

    def _change_world(self, solutions: tuple[Solution, Solution]) -> None:
        yours, agents = solutions
        if yours.level == self.play.solution.level:
            return
        self.take_back()
        self.coach.leave_kept_agents()
        with self.coach.lock:
            self.agent.change(yours.level, solved=agents)
        self.play.change_world(yours)
        is_original = yours.level == self.original
        self.is_scored = is_original and not self.is_trial
        self.heading.set(
            yours.level.title, ("" if is_original else " (changed, unsaved)", "not bold")
        )
        if is_original and not self.is_trial:
            self.coach.keep_again()
        if not yours.moves_left[self.play.walk.state]:
            self.action_restart()
        self.redraw()
