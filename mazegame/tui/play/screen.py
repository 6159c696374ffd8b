"""The play screen. It passes keys to a `Solo`, and draws what that holds."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.widget import Widget

from mazegame.errors import LearnerError, MazeError
from mazegame.games.campaign import (
    chapter_ending_with,
    first_unplayed,
    level_after,
    starts_with_marks,
)
from mazegame.games.solo import Control, Solo
from mazegame.learners.learner import Algorithm
from mazegame.solving.solver import Solution, solve
from mazegame.text import count
from mazegame.training.agent import Agent
from mazegame.tui.background import LatestJob
from mazegame.tui.board.widget import Board
from mazegame.tui.cats import CatMotion, fatal_words
from mazegame.tui.clocks import Alarm, seconds_to_next_frame, walking_pace
from mazegame.tui.explain import holdings, last_move
from mazegame.tui.keys import FASTER, MARKS, RELOAD, SLOWER, UNDO, ZOOM, key, leaving, movement
from mazegame.tui.overlays import PLAIN, VALUES, ViewChoice
from mazegame.tui.play import controls
from mazegame.tui.play.panel import AgentPanel
from mazegame.tui.play.picture import notes_on, scene_of
from mazegame.tui.play.prompts import Saying, saying
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.shell import Shell
from mazegame.tui.widgets.parts import Stepper
from mazegame.world.level import Level
lazy from mazegame.games.expedition import Expedition
lazy from mazegame.tui.play.chapter import ChapterResult
lazy from mazegame.tui.racing.choosing import choose_race
lazy from mazegame.tui.screens.dialogs import Confirm, rules_form
lazy from mazegame.tui.screens.planner import PlannerScreen
lazy from mazegame.tui.screens.scout import ScoutScreen

_BUMP_SECONDS = 0.35


def play(
    game: Shell, solution: Solution, first: Agent | Algorithm | None = None, caption: str = ""
) -> None:
    game.level = solution.level
    game.go_to(lambda: PlayScreen(Solo(solution, first, game.scores), caption))


def continue_campaign(game: Shell) -> None:
    if level := first_unplayed(game.scores):
        play(game, solve(level))
    else:
        game.open_menu()


def _go_on_from(game: Shell, level: Level) -> None:
    following = level_after(level, game.scores)

    def go_on() -> None:
        if following:
            play(game, solve(following))
        else:
            game.open_menu()

    if chapter := chapter_ending_with(level):
        game.push_screen(ChapterResult(chapter, game.scores, go_on))
    else:
        go_on()


def try_out(game: Shell, solution: Solution) -> None:
    game.open_above(PlayScreen(Solo(solution, None, None)))


class PlayScreen(MazeScreen):
    guide = (
        "Get the rat to the cheese. Par is the number of moves on the best route. The pink rat"
        " is the agent: a program that starts knowing nothing, and learns from the reward of each"
        " move. Each of its tries is an episode, and epsilon is its chance of a random move. Its"
        " plan is the route that it thinks best, and it is solved once that truly is the best."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move the rat; WASD and hjkl work too", show=False),
        UNDO,
        key("r", "restart", "Restart", "Put the rat back at the start", show=True),
        MARKS,
        key("b", "ask", "Hint", "Ask the agent for the best move; two stars at most"),
        key("space", "hand_over", "Agent", "Hand the rat to the agent, or take it back", show=True),
        key("enter", "next_level", "Next level", "Go on to the next level, after a run"),
        ZOOM,
        key("t", "train", "Train", "Start or pause training", show=True),
        key("v", "view", "View", "Next view: maze, values, arrows, visits, mistakes", show=True),
        key("g", "race", "Race", "Race an agent on this level", show=True),
        key(FASTER, "speed(1)", "Faster", "Train faster, up to flat out"),
        key(SLOWER, "speed(-1)", "Slower", "Train slower, down to a step a second"),
        key("n", "step", "Step", "Take one learning step, and show its sums"),
        key("tab", "app.focus_next", "Settings", "Pick a setting; then [ and ] change it"),
        key("backspace,delete", "reset", "Reset", "Make the agent forget everything"),
        key("i", "inspect", "Inspect", "Point at a cell, or click one, to see its Q-values"),
        key("x", "toggle_wall", "Wall", "Open or close the wall that is pointed at"),
        key("c", "change_rules", "Change rules", "Change slip or a reward under the agent"),
        key("e", "teach", "Teach", "Let the agent learn from your moves, or stop"),
        key("p", "planners", "Planners", "Watch value and policy iteration solve the level"),
        key("o", "scout", "Scout", "Hand the rat to a neural network that explores in fog"),
        RELOAD,
        *leaving(),
    ]

    def __init__(self, solo: Solo, caption: str = "") -> None:
        super().__init__(solo.solution.level.title)
        self.solo = solo
        self._panel = AgentPanel(solo.training, self._show_prompt)
        self._caption = caption or solo.original.about or "Get the rat to the cheese."
        self._views = ViewChoice()
        self._remark = ""  # on the last move
        self._readying = LatestJob(self, self._show_failure)
        self._marks_fatal = bool(solo.walk.situation.cats) and starts_with_marks(solo.original)
        self._explained: str | None = None  # a setting
        self._cats = CatMotion(self, self.redraw)
        self._asking = LatestJob(self, self._show_failure)
        self._reloading = LatestJob(self, self._show_failure)
        self._next_frame, self._walking, self._bump = Alarm(self), Alarm(self), Alarm(self)

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield self._panel

    @property
    def holds_input(self) -> bool:
        return self.background.is_busy or self._reloading.is_busy

    def keep(self) -> None:
        self.solo.agents.save()

    def release(self) -> list[str]:
        self._readying.cancel()
        self._asking.cancel()
        return self.solo.close()

    def hold_still(self) -> None:
        self.solo.take_back()
        self._stop_the_pilot()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        solo, view = self.solo, self._views.view
        if solo.control is not Control.AGENT:
            self._stop_the_pilot()
        if solo.is_practising and view is PLAIN:
            view = VALUES
        if solo.adviser.practice is None:
            self._asking.cancel()
        scene = scene_of(
            solo, view, self._cats, bumped=self._bump.is_set, marks_fatal=self._marks_fatal
        )
        sent = self.board.show(scene)
        self._panel.show()
        heading, notes = notes_on(solo, view, self.board, self._caption)
        if self._explained:
            heading, notes = controls.LABELS[self._explained], controls.MEANINGS[self._explained]
        self._panel.notes.head(heading)
        self._panel.notes.set(notes)
        self._show_top_line()
        self._show_prompt()
        self._tell_of_saving_problems()
        if solo.training.is_running and not self._next_frame.is_set:
            seconds = seconds_to_next_frame(sent, self.size.area, solo.training.steps_per_second)
            self._next_frame.after(seconds, self.redraw)

    def action_move(self, action: int) -> None:
        moves = self.solo.walk.moves
        self.board.stop_glancing()
        self._guarded(lambda: self.solo.press(action))
        if self.solo.walk.moves != moves:
            self._note_the_move()
        self.redraw()

    def action_undo(self) -> None:
        self.solo.undo()
        self._remark = ""
        self._bump.cancel()
        self.redraw()

    def action_mark_fatal(self) -> None:
        self._marks_fatal = not self._marks_fatal
        self._remark = f"Fatal moves are {'now' if self._marks_fatal else 'no longer'} marked."
        self.redraw()

    def action_ask(self) -> None:
        if not (self.solo.walk.escaped or self.solo.adviser.practice):
            self._asking.run_in_slices(self.solo.ask(), self.redraw, self.redraw)
            self.redraw()

    def action_hand_over(self) -> None:
        if self.solo.control is Control.AGENT:
            self.solo.take_back()
        else:
            self._guarded(
                lambda: self._readying.run_in_slices(
                    self.solo.hand_over(), self.redraw, self._set_off
                )
            )
        self.board.stop_glancing()
        self.redraw()

    def action_restart(self) -> None:
        self.solo.restart()
        self._remark = ""
        self._bump.cancel()
        self.redraw()

    def action_next_level(self) -> None:
        if self.solo.may_go_on and self.solo.is_trial:
            self.game.back()
        elif self.solo.may_go_on:
            _go_on_from(self.game, self.solo.original)

    def action_race(self) -> None:
        if not self.solo.is_trial:
            choose_race(self.game, self.solo.solution)

    def action_train(self) -> None:
        if self.solo.training.is_running:
            self.solo.training.pause()
        else:
            self._show_learning(self.solo.start_training)
            self.board.glance_at_whole()
        self.redraw()

    def action_step(self) -> None:
        self._show_learning(self.solo.take_one_step)
        self.redraw()

    def action_speed(self, by: int) -> None:
        self.solo.training.pace.shift(self.solo.agent, by)
        self.redraw()

    def action_view(self) -> None:
        self._views.choose_next()
        self.solo.step = None
        self.redraw()

    def action_reset(self) -> None:
        def forget() -> None:
            self._guarded(lambda: self.solo.start_afresh(self.solo.agent.settings))
            self.redraw()

        agent = self.solo.agent
        if self.solo.has_training_to_lose:
            episodes, steps = count(agent.episodes, "episode"), count(agent.steps, "step")
            self.app.push_screen(Confirm(f"Throw away {episodes} ({steps}) of training?", forget))
        else:
            forget()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "reload" or self.solo.own_class is not None

    def action_reload(self) -> None:
        def start(learner: Algorithm) -> None:
            self._show_learning(lambda: self.solo.start_again_with(learner))
            self.redraw()

        if own := self.solo.own_class:
            self._reloading.run(own.reloaded, start)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explained = event.widget.id
        self.redraw()

    def on_key(self) -> None:
        self._explained = None

    def on_stepper_shifted(self, event: Stepper.Shifted) -> None:
        self._explained = event.setting
        if event.setting == "speed":
            self.solo.training.pace.shift(self.solo.agent, event.by)
        elif event.setting == "learner":
            self._guarded(lambda: self.solo.shift_learner(event.by))
            self.refresh_bindings()
        else:
            self._guarded(lambda: self._shift_setting(event.setting, event.by))
        self.redraw()

    def action_inspect(self) -> None:
        self.solo.toggle_pointer()
        self.redraw()

    def on_board_pointed(self, event: Board.Pointed) -> None:
        self.solo.point_at(event.cell)
        self.redraw()

    def action_back(self) -> None:
        if self.solo.pointer is None:
            super().action_back()
        else:
            self.action_inspect()

    def action_teach(self) -> None:
        self._guarded(self.solo.toggle_teaching)
        self.redraw()

    def action_planners(self) -> None:
        self.solo.training.pause()
        self.app.push_screen(PlannerScreen(self.solo.agent.solution))

    def action_scout(self) -> None:
        def hand_over() -> None:
            level, walk = self.solo.solution.level, self.solo.walk
            start = level.start if walk.terminated else walk.cell
            screen = ScoutScreen(Expedition(level, start, None, self.complain))
            self.solo.training.pause()
            self.game.open_above(screen)

        self._guarded(hand_over)

    def action_toggle_wall(self) -> None:
        solo = self.solo
        if (cell := solo.pointer) is None:
            self.action_inspect()
        else:
            self.background.run(
                lambda: solo.solve_change(solo.with_wall_toggled(cell)), self._change_world
            )

    def action_change_rules(self) -> None:
        level, solve_change = self.solo.solution.level, self.solo.solve_change
        self.app.push_screen(
            rules_form("Change the rules", level, solve_change, self._change_world)
        )

    def _change_world(self, solutions: tuple[Solution, Solution]) -> None:
        self._guarded(lambda: self.solo.change_world(*solutions))
        self.redraw()

    def _shift_setting(self, name: str, by: int) -> None:
        agent = self.solo.agent
        changes = {name: controls.next_value(agent, name, by)}
        in_force = agent.settings.changed(**changes).apply_to(agent.level)

        def apply(solution: Solution) -> None:
            self._guarded(lambda: self.solo.change_settings(changes, solution))
            self.redraw()

        if in_force == agent.solution.level:
            apply(agent.solution)
        else:
            self.background.run(lambda: solve(in_force), apply)

    def _guarded(self, change: Callable[[], None]) -> None:
        try:
            change()
        except MazeError as error:
            self._show_failure(error)

    def _show_failure(self, error: MazeError) -> None:
        if isinstance(error, LearnerError):
            self.solo.fail(error)
        else:
            self.solo.take_back()
            self.complain(error)
        self.redraw()

    def _show_learning(self, learning: Callable[[], None]) -> None:
        self._remark = ""
        self._views.suggest(VALUES)
        self._guarded(learning)

    def _set_off(self) -> None:
        seconds, moves = walking_pace(self.solo.solution.par, bool(self.solo.walk.situation.cats))

        def walk_on() -> None:
            self._guarded(lambda: self.solo.agent_moves(moves))
            self._note_the_move()
            self.redraw()

        self._walking.every(seconds, walk_on)

    def _stop_the_pilot(self) -> None:
        self._readying.cancel()
        self._walking.cancel()

    def _note_the_move(self) -> None:
        self._remark = last_move(self.solo.walk)
        self._cats.start(self.solo.walk)
        self._bump.cancel()
        if self.solo.walk.is_hurt:
            self._bump.after(_BUMP_SECONDS, self.redraw)

    def _tell_of_saving_problems(self) -> None:
        self.solo.agents.check_folder()
        while self.solo.agents.problems:
            self.complain(self.solo.agents.problems.pop())

    def _show_top_line(self) -> None:
        solo = self.solo
        changed = " (changed, unsaved)" if solo.is_changed else ""
        self.heading.set(solo.solution.level.title, (changed, "not bold"))
        held = holdings(solo.walk)
        driver = "Agent steers   " if solo.control is Control.AGENT else "You steer   "
        moves = f"Moves {solo.walk.moves}"
        self.tally.set(held or driver, (moves, "bold"), f"   Par {solo.solution.par}")

    def _show_prompt(self) -> None:
        if self.solo.training.failure and not self.solo.walk.terminated:
            self.prompt.tell(self.solo.training.failure, "bad")
        else:
            self.prompt.say(*self.saying())

    def saying(self) -> Saying:
        fatal = fatal_words(self.solo.walk) if self._marks_fatal else ""
        return saying(self.solo, f"{self._remark} {fatal}".strip(), self._panel.says_solved)
