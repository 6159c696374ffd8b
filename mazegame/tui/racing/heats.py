"""Heats: the person's board, and beside it that of a rival who is learning."""

import time
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from mazegame.arrays import Ints
from mazegame.errors import MazeError
from mazegame.games.racing.heats import Heats
from mazegame.games.racing.race import Verdict
from mazegame.learners.own.source import OwnClass
from mazegame.solving.solver import Solution
from mazegame.text import count
from mazegame.training.views import mean_by_cell
from mazegame.tui import explain
from mazegame.tui.background import LatestJob
from mazegame.tui.board.scene import Overlay, Scene, figures_of
from mazegame.tui.board.widget import Board
from mazegame.tui.cats import CAT_RULE, CatMotion, cat_figures, fatal_badges, fatal_words
from mazegame.tui.clocks import Alarm, seconds_to_next_frame
from mazegame.tui.keys import MARKS, RELOAD, UNDO, key, leaving, movement
from mazegame.tui.racing.screen import Onward
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.widgets.parts import Words

_LONGEST_TICK = 1.0  # seconds; a longer gap was a stall, which the rival does not get back


class HeatsScreen(MazeScreen):
    tab = "Races"
    guide = (
        "Your rival starts blank, and learns by trial and error while you think. It has no"
        " handicap but its pace. The first to the cheese wins, and being caught costs only time."
        " Its colours show what it expects from each cell, on average: purple is low, and"
        " green is hopeful."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move your rat; WASD and hjkl work too", show=False),
        UNDO,
        key("r", "again", "Restart", "Go back to the start; after a heat, go on", show=True),
        key("enter", "go_on", "Next", "After a heat: the next one, or a new series"),
        MARKS,
        key("space,p", "pause", "Pause", "Pause, with the puzzle hidden, or go on", show=True),
        key("g", "other_race", "Other race", "Choose another mode or rival", show=True),
        RELOAD,
        *leaving(),
    ]

    def __init__(self, heats: Heats, onward: Onward) -> None:
        super().__init__("")
        self.heats, self._onward = heats, onward
        self.their_board = Board(ascii_only=self.game.ascii_only)
        self.their_board.show_whole(True)
        self._yours, self._theirs = Words(id="your-side"), Words(id="their-side")
        self._cats, self._clock = CatMotion(self, self._show_your_side), Alarm(self)
        self._marks_fatal = False
        self._is_paused = False
        self._last_tick, self._steps_owed = 0.0, 0.0
        self._failure: MazeError | None = None
        self.background = LatestJob(self, self._fail)

    def middle(self) -> Iterator[Widget]:
        yield Vertical(self._yours, self.board, classes="side")
        yield Vertical(self._theirs, self.their_board, classes="side")

    @property
    def holds_input(self) -> bool:
        return self.background.is_busy

    def on_screen_resume(self) -> None:
        self._set_off()

    def hold_still(self) -> None:
        self._clock.cancel()
        self._is_paused = self.heats.heat.verdict is None
        self.redraw()

    def release(self) -> list[str]:
        self._clock.cancel()
        return []

    def action_move(self, action: int) -> None:
        heat = self.heats.heat
        if heat.verdict is None and not (self._is_paused or heat.you.terminated):
            heat.move(action)
            self._cats.start(heat.you)
            if heat.verdict:
                self.heats.record()
            self._show_your_side()

    def action_undo(self) -> None:
        self.heats.heat.undo()
        self._show_your_side()

    def action_again(self) -> None:
        if self.heats.heat.verdict:
            self.action_go_on()
        else:
            self.heats.heat.start_again()
            self._show_your_side()

    def action_go_on(self) -> None:
        if self.heats.heat.verdict and not self.background.is_busy:
            self.background.run(self.heats.next_puzzle, self._begin)
            self.prompt.say("Making the next puzzle…")

    def action_mark_fatal(self) -> None:
        self._marks_fatal = not self._marks_fatal
        self._show_your_side()

    def action_pause(self) -> None:
        if self._is_paused:
            self._is_paused = False
            self._set_off()
        else:
            self.hold_still()

    def action_other_race(self) -> None:
        self._onward.other_race()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "reload" or isinstance(self.heats.request.learner, OwnClass)

    def action_reload(self) -> None:
        if isinstance(own := self.heats.request.learner, OwnClass):
            self.background.run(own.reloaded, self._onward.with_learner)

    def _begin(self, puzzle: Solution) -> None:
        self.heats.go_on(puzzle)
        self._is_paused = not self.is_active
        self._set_off()

    def _set_off(self) -> None:
        self._last_tick = time.monotonic()
        self._tick()

    def _tick(self) -> None:
        heat, pace = self.heats.heat, self.heats.persona.learning_pace
        is_running = not (self._is_paused or self._failure or heat.verdict)
        if is_running:
            now = time.monotonic()
            self._steps_owed += pace * min(now - self._last_tick, _LONGEST_TICK)
            steps, self._steps_owed = divmod(self._steps_owed, 1)
            self._last_tick = now
            try:
                heat.let_rival_learn(int(steps))
            except MazeError as error:
                self._failure = error
        sent = self.redraw()
        if is_running:
            wait = seconds_to_next_frame(sent, self.size.area, pace)
            self._clock.after(min(wait, _LONGEST_TICK / 2), self._tick)

    def _fail(self, error: MazeError) -> None:
        self._failure = error
        self.redraw()

    def redraw(self) -> int:
        self._show_your_side()
        return self._show_their_side()

    def _show_your_side(self) -> None:
        heats, walk = self.heats, self.heats.heat.you
        space, par = walk.rules.space, heats.heat.solution.par
        grid = space.tiles(walk.situation)
        self.heading.set(f"Heat {heats.number}  ", (space.level.title, "not bold"))
        moves = f"Moves {walk.moves}"
        self.tally.set(explain.holdings(walk), (moves, "bold"), f"   Par {par}")
        self._yours.set(("You", "bold"), f"\nHeats won {heats.won}   Best {heats.best}")
        self.board.show(
            Scene.of(
                space,
                walk.situation,
                focus=walk.cell,
                figures=figures_of(grid, walk.cell) | self._cats.figures(walk),
                trail=walk.visited,
                badges=fatal_badges(walk) if self._marks_fatal else {},
                seen=np.zeros(grid.shape, bool) if self._is_paused else None,
            )
        )
        self._show_prompt()

    def _show_their_side(self) -> int:
        heats, heat = self.heats, self.heats.heat
        rules, state, trainer = heat.solution.rules, heat.rival_state, heat.rival
        situation = rules.space.situation(state)
        grid, pink = rules.space.tiles(situation), self.board.painter.palette.hues["agent"].ink.hex
        self._theirs.set(
            (heats.rival_name, f"bold {pink}"),
            f" {Heats.about_rival(heats.persona)}",
            f"\nEpisode {trainer.history.episodes}   Deaths {heat.deaths}",
            f"   Steps {trainer.steps:,}",
        )

        def values(cells: Ints) -> Overlay:
            """Means only: arrows, or one situation's values, could give the way away."""
            means = mean_by_cell(trainer.learner.snapshot().values(), rules)[cells]
            return Overlay(means, bright=np.zeros(cells.shape, bool))

        return self.their_board.show(
            Scene.of(
                rules.space,
                situation,
                figures=figures_of(grid, None, rules.space.cell(state)) | cat_figures(rules, state),
                overlay=values,
                seen=np.zeros(grid.shape, bool) if self._is_paused else None,
                eyes=heats.persona.face,
            )
        )

    def _show_prompt(self) -> None:
        heats, heat, name = self.heats, self.heats.heat, self.heats.rival_name
        episodes = heat.rival.history.episodes
        if self._failure:
            self.prompt.tell(self._failure, "bad")
        elif heat.verdict is Verdict.WIN:
            so_far = f"{name} was in episode {episodes + 1:,}"
            news = f"You win: out in {count(heat.you.moves, 'move')}, while {so_far}."
            self.prompt.say(news, "[enter] next heat, on a fresh puzzle   [g] other race", "good")
        elif heat.verdict is Verdict.LOSE:
            won = count(heats.won, "heat")
            news = f"You lose: {name} got out in episode {episodes:,}. You won {won}."
            self.prompt.say(news, "[enter] a new series   [g] other race", "bad")
        elif self._is_paused:
            self.prompt.say("Paused.", "[space] goes on.")
        elif heat.you.died:
            self.prompt.say(explain.death(heat.you), "[u] undo   [r] restart", "bad")
        else:
            fatal = fatal_words(heat.you) if self._marks_fatal else ""
            remark = f"{explain.last_move(heat.you)} {fatal}".strip()
            news = remark or f"Go! Get to the cheese before {name} learns the way."
            has_cats = bool(heat.you.situation.cats)
            self.prompt.say(
                news, CAT_RULE if has_cats else "A trap costs only time: [u] undoes it."
            )
