"""Training on the play screen: the controls, the views, and the live picture."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.timer import Timer
from textual.widget import Widget

from mazegame.engine.agent import Agent, Step
from mazegame.engine.learning.learners import LEARNERS
from mazegame.engine.level import Cell
from mazegame.engine.pilot import Manner
from mazegame.engine.solver import Solution, solve
from mazegame.runs.coach import Coach
from mazegame.runs.extras import faster_with_numba
from mazegame.text import count
from mazegame.tui import explain
from mazegame.tui.board.scene import Scene, figures_of
from mazegame.tui.keys import FASTER, SLOWER, key
from mazegame.tui.overlays import PLAIN, VALUES, VIEWS, colour_scale
from mazegame.tui.screens.play import PlayScreen
from mazegame.tui.widgets.agent_panel import AgentPanel
from mazegame.tui.widgets.parts import Stepper

_FRAME_SECONDS = 0.1
_FLAT_OUT_FRAME_SECONDS = 0.25  # drawing holds the GIL, which training needs between slices
_BYTES_A_SECOND = 28_000  # for the board at 80x24; a larger terminal gets more
_FASTEST_VISIBLE = 400  # steps a second, beyond which the agent's rat is only flicker
_LONG_RUN = 5000  # steps
_LADDERS = {
    "alpha": (0.01, 0.05, 0.1, 0.2, 0.5, 1.0),
    "gamma": (0.5, 0.8, 0.9, 0.95, 0.99, 1.0),
    "epsilon": (0.0, 0.01, 0.05, 0.1, 0.2, 0.5, 1.0),
}


class TrainingScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "train", "Train", "Start or pause training", show=True),
        key("v", "view", "View", "Next view: maze, values, arrows, visits, mistakes", show=True),
        key("r", "restart", "Restart", "Put the rat back at the start", show=True),
        key(FASTER, "speed(1)", "Faster", "Train faster, up to flat out"),
        key(SLOWER, "speed(-1)", "Slower", "Train slower, down to a step a second"),
        key("n", "step", "Step", "Take one learning step, and show its sums"),
        key("tab", "app.focus_next", "Settings", "Pick a setting; then [ and ] change it"),
        key("backspace,delete", "reset", "Reset", "Make the agent forget everything"),
    ]

    def __init__(self, solution: Solution, coach: Coach, *, trial: bool = False) -> None:
        super().__init__(solution, coach, trial=trial)
        self.panel = AgentPanel(coach, self.show_run)
        self.view = PLAIN
        self.explained: str | None = None
        self.pointer: Cell | None = None
        self.is_taught = False
        self._chose_view = self._hinted = self._zoomed_out_to_watch = False
        self._frame: Timer | None = None

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield self.panel

    def keep(self) -> None:
        self.coach.save()

    def release(self) -> list[str]:
        self.take_back()
        self.coach.pause()
        return self.coach.stop_keeping()

    def tell_problems(self) -> None:
        while self.coach.problems:
            self.complain(self.coach.problems.pop())

    def redraw(self) -> int:
        walk, learner, pilot = self.play.walk, self._visible_learner(), self.play.pilot
        view = VALUES if self._is_practising and self.view is PLAIN else self.view
        scene = Scene(
            self.play.solution.level.grid,
            self.pointer or (learner if learner and self.explained else walk.cell),
            figures_of(self.play.solution.level.grid, walk.cell, learner, self.bumped),
            walk.visited if view is PLAIN else None,
            has_key=self.shows_key,
            overlay=view.of(pilot.agent if pilot else self.agent, self.shows_key),
            pointer=self.pointer,
        )
        sent = self.board.show(scene)
        self.panel.show()
        self.show_run()
        self.show_notes()
        self.coach.check_folder()
        self.tell_problems()
        return sent

    @property
    def _is_practising(self) -> bool:
        return self.play.pilot is not None and self.play.pilot.manner is Manner.PRACTISING

    @property
    def shows_key(self) -> bool:
        """Values depend on whether the key is held: they are shown for the rat being watched."""
        if self._visible_learner() is not None and not self.play.walk.moves:
            return self.agent.rules.has_key(self.agent.position.state)
        return self.play.walk.has_key

    def show_notes(self) -> None:
        notes = self.panel.notes
        view = VALUES if self._is_practising and self.view is PLAIN else self.view
        if self.explained:
            notes.head("One step")
            notes.set(self.explained)
        elif view is PLAIN:
            notes.head("This level")
            notes.set(self.play.solution.level.about or "Get the rat to the cheese.")
        else:
            notes.head(view.name + ", with the key" * self.shows_key)
            notes.set(colour_scale(self.board) if view.has_scale else "", view.legend)

    def advice(self) -> tuple[str, str]:
        if self.remark:
            return super().advice()
        if self.panel.says_solved:
            hint = "[space] watch it walk   [v] see what it knows   [i] inspect a cell   [g] race"
            return "The agent has learnt the best way out.", hint
        if self.coach.is_training:
            hint = "[+] faster   [-] slower   [n] one step, explained   [v] next view   [t] pause"
            return "The agent is learning by trial and error, from its rewards alone.", hint
        return super().advice()

    def action_move(self, action: int) -> None:
        self.explained = None
        if self._zoomed_out_to_watch:
            self._zoomed_out_to_watch = False
            self.board.show_whole(False)
        super().action_move(action)

    def action_train(self) -> None:
        if self.coach.is_training:
            self.coach.pause()
        else:
            self._watch_learning()
            self.board.show_whole(True)
            self._zoomed_out_to_watch = True
            self.coach.start()
        self._next_frame()

    def action_speed(self, by: int) -> None:
        self.coach.shift_speed(by)
        self.redraw()

    def action_step(self) -> None:
        self.coach.pause()
        self._watch_learning()
        with self.coach.lock:
            self.explain(self.agent.step())
        self.redraw()

    def explain(self, step: Step, *, taught: bool = False) -> None:
        self.explained = explain.step_facts(self.agent, step, taught)
        self.news = explain.step_sums(self.agent, step)

    def action_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]
        self._chose_view, self.explained = True, None
        self.redraw()

    def action_reset(self) -> None:
        def forget() -> None:
            old = self.agent
            self.take_back()
            self.coach.replace_agent(Agent(old.level, old.settings, solved=old.solution))
            self.explained = self.news = None
            self.redraw()

        agent = self.agent
        if agent.steps < _LONG_RUN and not (agent.lesson or agent.has_been_solved):
            forget()
            return
        from mazegame.tui.screens.dialogs import Confirm

        episodes, steps = count(agent.episodes, "episode"), count(agent.steps, "step")
        self.app.push_screen(Confirm(f"Throw away {episodes} ({steps}) of training?", forget))

    def on_stepper_shifted(self, event: Stepper.Shifted) -> None:
        agent, name = self.agent, event.setting
        if name == "speed":
            self.action_speed(event.by)
        elif name == "learner":
            names = list(LEARNERS)
            learner = names[(names.index(agent.learner.name) + event.by) % len(names)]
            self.take_back()
            self.coach.switch_learner(learner, self.play.solution)
            self.explained = self.news = None
            self.redraw()
        else:
            now = {"alpha": agent.position.alpha, "gamma": agent.rules.gamma}.get(
                name, agent.epsilon
            )
            rungs = [r for r in _LADDERS[name][:: event.by] if (r - now) * event.by > 0]
            # Past either end is "auto", except for the discount, whose default is on the ladder.
            self._change(**{name: next(iter(rungs), now if name == "gamma" else None)})

    def _change(self, **changes: Any) -> None:
        agent = self.agent

        def apply(solution: Solution) -> None:
            self.take_back()
            with self.coach.lock:
                self.agent.change(solved=solution, **changes)
            self.redraw()

        in_force = agent.settings.changed(**changes).apply_to(agent.level)
        if "gamma" in changes:
            self.background.run(lambda: solve(in_force), apply)
        else:
            apply(agent.solution)

    def _watch_learning(self) -> None:
        self.take_back()
        if self.play.walk.ended:
            self.action_restart()
        self.explained, self.news, self.remark = None, None, ""
        if not self._chose_view:
            self.view = VALUES

    def _visible_learner(self) -> Cell | None:
        coach, agent = self.coach, self.agent
        stepping = self.explained and self.pointer is None and not self.is_taught
        moving = coach.is_training and coach.pace <= _FASTEST_VISIBLE
        pilot = self.play.pilot
        if pilot and self._is_practising and pilot.practice_state is not None:
            return agent.rules.cell(pilot.practice_state)
        if pilot is None and (stepping or moving):
            return agent.rules.cell(agent.position.state)
        return None

    def _next_frame(self) -> None:
        """No timer runs while nothing moves, and a busy picture is drawn less often."""
        if self._frame is not None:
            self._frame.stop()
        sent = self.redraw()
        if self.agent.learner.loop.lacks_numba and not self._hinted:
            self._hinted = True
            self.notify(faster_with_numba(), markup=False, timeout=10)
        if self.coach.is_training:
            allowed = _BYTES_A_SECOND * self.size.area / (80 * 24)
            least = _FLAT_OUT_FRAME_SECONDS if self.coach.pace == math.inf else _FRAME_SECONDS
            self._frame = self.set_timer(max(least, sent / allowed), self._next_frame)
