"""A scout explores a level, with what it sees and what it makes of that."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from mazegame.arrays import Ints
from mazegame.games.expedition import Expedition
from mazegame.learners.network import Tensor
from mazegame.scouting.scout import Scout
from mazegame.text import bars, count
from mazegame.tui.board.scene import Mark, Overlay, Scene, figures_of
from mazegame.tui.clocks import Alarm
from mazegame.tui.keys import ZOOM, key, leaving, movement
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.shell import Shell
from mazegame.tui.widgets.parts import Section
from mazegame.world.actions import ARROWS, OFFSETS
from mazegame.world.level import Level

_MOVE_SECONDS = 0.12
_REST_MOVES = 8  # at the exit, before it sets off again


def watch_scout(game: Shell, level: Level, scout: Scout | None = None) -> None:
    game.go_to(lambda: ScoutScreen(Expedition(level, level.start, scout, game.complain)))


class ScoutScreen(MazeScreen):
    tab = "Lab"
    guide = (
        "A scout is a neural network. It is told only of the lit window: which cells it has seen"
        " to be wall or exit, and how often and how lately it stood on each. It trains on other"
        " mazes, and never on this one."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move its rat yourself, and see what it makes of that"),
        key("space", "walk", "Scout", "Hand the rat to the scout, or take it back", show=True),
        key("t", "train", "Train", "Start or pause its training", show=True),
        key("n", "step", "Step", "Let it make one move", show=True),
        key("r", "restart", "Restart", "Back to the start, with nothing seen", show=True),
        ZOOM,
        *leaving("Back"),
    ]

    def __init__(self, expedition: Expedition) -> None:
        super().__init__(expedition.level.title)
        self.expedition = expedition
        self._figures = Section("Scout: a neural network", id="scout")
        self._values, self._notes = (
            Section("Its four values", id="values"),
            Section("Runs here", id="notes"),
        )
        self._walking, self._is_training, self._rested = Alarm(self), False, 0

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield Vertical(self._figures, self._values, self._notes, id="panel")

    def keep(self) -> None:
        self.expedition.keep()

    def release(self) -> list[str]:
        self.background.cancel()
        return []

    def action_move(self, action: int) -> None:
        self._walking.cancel()
        self.expedition.move(action)
        self.redraw()

    def action_step(self) -> None:
        self._walking.cancel()
        self.expedition.move()
        self.redraw()

    def action_walk(self) -> None:
        if self._walking.is_set:
            self._walking.cancel()
        else:
            if self.expedition.is_over:
                self.expedition.restart()
            self._walking.every(_MOVE_SECONDS, self._walk_on)
        self.redraw()

    def action_restart(self) -> None:
        self.expedition.restart()
        self.redraw()

    def action_train(self) -> None:
        self._is_training = not self._is_training
        if self._is_training:
            self.background.run_in_slices(self.expedition.train(), self._show_figures, self.redraw)
            self._walking.every(_MOVE_SECONDS, self._walk_on)
        else:
            self.background.cancel()
        self.redraw()

    def _walk_on(self) -> None:
        expedition = self.expedition
        expedition.move()
        if not self._is_training and expedition.is_over:
            self._walking.cancel()
        elif expedition.is_over:
            self._rested = (self._rested + 1) % _REST_MOVES
            if not self._rested:
                expedition.restart()
        self.redraw()

    def redraw(self) -> None:
        expedition, values = self.expedition, self.expedition.outing.values
        grid, cell = expedition.level.grid, expedition.cell
        self.board.show(
            Scene(
                grid=grid,
                focus=cell,
                figures=figures_of(grid, None, cell),
                trail=expedition.trail,
                overlay=self._overlay,
                seen=expedition.outing.fog.seen(0),
                spotlight=expedition.window,
                eyes="==",
            )
        )
        self.tally.set((f"Moves {expedition.moves}", "bold"))
        self._values.set(*(_value_line(action, values) for action in range(len(values))))
        runs = (f"{run.moves}" if run.out else "lost" for run in expedition.runs[-12:])
        self._notes.set(", ".join(runs) or "None yet.")
        self._show_figures()
        self._show_prompt()

    def _overlay(self, cells: Ints) -> Overlay:
        """Each value is drawn on the cell that its move leads to."""
        expedition, cols = self.expedition, self.expedition.level.cols
        shown, marks = np.full(cells.shape, np.nan), np.zeros_like(cells)
        for action, value in enumerate(expedition.outing.values):
            if value > -np.inf and not expedition.is_out:
                row, col = np.add(expedition.cell, OFFSETS[action])
                shown[cells == row * cols + col] = value
                marks[cells == row * cols + col] = Mark.ARROW + action
        return Overlay(shown, marks, labelled=True)

    def _show_figures(self) -> None:
        scout = self.expedition.scout
        lines = [f"{count(scout.steps, 'step')}", f"in {count(scout.mazes, 'maze')}"]
        if exams := scout.exams:
            lines.append(f"{'out':>15}{'moves':>7}")
            lines += [
                f"{name:<11}{score.share_out:>4.0%}{score.median_moves:>7,.0f}"
                for name, score in (("Trained on", exams[-1].trained), ("Unseen", exams[-1].unseen))
            ]
            lines += bars(-np.log([exam.unseen.median_moves for exam in exams[-28:]]))
        self._figures.set("\n".join(lines))

    def _show_prompt(self) -> None:
        expedition = self.expedition
        training = "pause" if self._is_training else "train it"
        hint = f"[space] hand it the rat   [n] one move   [t] {training}"
        if expedition.is_out:
            self.prompt.say(f"Out in {count(expedition.moves, 'move')}.", hint, "good")
        elif expedition.is_over:
            self.prompt.say("It is lost.", hint, "bad")
        elif self._is_training:
            self.prompt.say("It is training in other mazes, while it tries this one.", hint)
        elif not expedition.scout.steps:
            self.prompt.say("This scout knows nothing yet. Press t, and watch it learn.", hint)
        else:
            self.prompt.say("It sees only the lit window, and has never trained here.", hint)


def _value_line(action: int, values: Tensor) -> tuple[str, str]:
    told = f"{values[action]:6.2f}" if values[action] > -np.inf else "  wall"
    return f"{ARROWS[action]} {told}\n", "bold $text-accent" if action == values.argmax() else ""
