"""Value iteration and policy iteration, sweep by sweep."""

import itertools
import time
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from mazegame.arrays import Ints
from mazegame.solving.solver import Solution
from mazegame.solving.sweeps import PLANNERS, Sweep
from mazegame.text import number
from mazegame.training.views import states_seen_from
from mazegame.tui.board.scene import Figure, Mark, Overlay, Scene
from mazegame.tui.clocks import Alarm
from mazegame.tui.keys import FASTER, SLOWER, ZOOM, key, leaving
from mazegame.tui.overlays import colour_scale
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.widgets.parts import Section

_SPEEDS = (1, 2, 4, 10, 30, 100)  # sweeps a second
_FRAME_SECONDS = 0.1  # when it sweeps flat out


class PlannerScreen(MazeScreen):
    guide = (
        "A planner is given the rules, so it never takes a step. Each sweep updates every cell's"
        " value from its neighbours'. The agent has to find all that out by trying."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t,space", "run", "Run", "Start or pause the sweeps", show=True),
        key("n", "sweep", "Sweep", "Make one sweep", show=True),
        key("p", "switch", "Next", "Go on to the next of three planners", show=True),
        key("e", "finish", "To the end", "Sweep flat out, until it has converged", show=True),
        key("r", "restart", "Restart", "Start again from zero", show=True),
        key("v", "layer", "Key", "Show the values with, or without, the key"),
        key(FASTER, "speed(1)", "Faster", "Sweep faster"),
        key(SLOWER, "speed(-1)", "Slower", "Sweep slower"),
        ZOOM,
        *leaving("Back"),
    ]

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution.level.title)
        self._solution = solution
        self._planner = next(iter(PLANNERS))
        self._figures, self._legend = Section("", id="sweeps"), Section("Values", id="notes")
        self._speed = 2
        self._situations = itertools.cycle(solution.rules.space.situations)
        self._situation = next(self._situations)
        self._clock = Alarm(self)
        self._is_flat_out = False
        self._count = 0
        self.board.show_whole(True)
        self._begin()

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield Vertical(self._figures, self._legend, id="panel")

    def on_mount(self) -> None:
        self.action_run()

    def redraw(self) -> None:
        solution, sweep = self._solution, self._sweep
        cats = dict.fromkeys(self._situation.cats, Figure.CAT)
        self.board.show(
            Scene.of(solution.rules.space, self._situation, figures=cats, overlay=self._overlay)
        )
        self.tally.set((f"Sweep {self._count}", "bold"), f"   Par {solution.par}")
        self._figures.head(self._planner)
        self._figures.set(
            f"{'Converged' if self._converged else sweep.doing}\n\n"
            f"Largest change  {number(sweep.change, 3)}\n"
            f"Start's value   {number(sweep.values[solution.rules.start], 6)}\n"
            f"Best possible   {number(solution.optimal_value, 6)}"
        )
        self._legend.set(
            colour_scale(self.board),
            "The reward to expect from each cell on, and the policy's move.",
        )
        self.prompt.say(
            "A planner is given the rules: it takes no steps, but sweeps every cell.",
            "[t] run or pause   [n] one sweep   [+] [-] speed   [e] to the end   [p] next planner",
        )

    def action_run(self) -> None:
        if self._clock.is_set or self._is_flat_out:
            self._pause()
        else:
            self._clock.every(1 / _SPEEDS[self._speed], self._advance)

    def action_sweep(self) -> None:
        self._pause()
        self._advance()

    def action_finish(self) -> None:
        self._clock.cancel()
        self._is_flat_out = True
        self._advance()

    def on_unmount(self) -> None:
        self.background.cancel()

    def action_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(_SPEEDS) - 1)
        self._pause()
        self.action_run()

    def action_switch(self) -> None:
        names = list(PLANNERS)
        self._planner = names[(names.index(self._planner) + 1) % len(names)]
        self.action_restart()

    def action_restart(self) -> None:
        self.background.cancel()
        self._begin()
        self.redraw()
        self.action_speed(0)

    def action_layer(self) -> None:
        self._situation = next(self._situations)
        self.redraw()

    def _begin(self) -> None:
        self._sweeps = PLANNERS[self._planner](self._solution)
        self._sweep = Sweep(np.zeros(self._solution.rules.states), None, 0.0, "Starting from zero")
        self._count = 0
        self._converged = False

    def _pause(self) -> None:
        self._clock.cancel()
        self._is_flat_out = False

    def _advance(self) -> None:
        sweeps, until = self._sweeps, time.monotonic() + _FRAME_SECONDS * self._is_flat_out

        def sweep_on() -> tuple[Sweep | None, int, bool]:
            """The latest sweep, how many were made, and whether that was the last."""
            latest, made = None, 0
            for made, latest in enumerate(sweeps, 1):
                if time.monotonic() >= until:
                    return latest, made, False
            return latest, made, True

        if not self.background.is_busy:
            self.background.run(sweep_on, lambda swept: self._show_sweeps(*swept))

    def _show_sweeps(self, latest: Sweep | None, made: int, converged: bool) -> None:
        self._sweep, self._count = latest or self._sweep, self._count + made
        self._converged = converged
        if converged:
            self._pause()
        elif self._is_flat_out:
            self.call_later(self._advance)
        self.redraw()

    def _overlay(self, cells: Ints) -> Overlay:
        rules = self._solution.rules
        start = rules.space.state(rules.level.start, self._situation)
        states = states_seen_from(rules, start)(cells)
        live, policy = self._solution.moves_left[states] > 0, self._sweep.policy
        arrows = None if policy is None else (Mark.ARROW + policy[states]) * live
        return Overlay(np.where(live, self._sweep.values[states], np.nan), arrows, labelled=True)
