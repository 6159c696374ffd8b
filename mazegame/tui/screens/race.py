"""A race in any mode: getting ready, the countdown, the race, and the finish."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from mazegame.engine.racing.mode import Mode
from mazegame.engine.racing.race import Race, Verdict
from mazegame.engine.walk import Walk
from mazegame.text import count, number
from mazegame.tui.background import work_a_while
from mazegame.tui.board.scene import Scene, figures_of
from mazegame.tui.explain import last_move, stars, why_stars
from mazegame.tui.keys import ZOOM, key, leaving, movement
from mazegame.tui.overlays import VALUES, colour_scale
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.widgets.parts import Section

COUNTDOWN_SECONDS = 0.7  # for each of three, two, one


class RaceScreen(MazeScreen):
    guide = (
        "Both rats live by the same rules, and get the same luck where moves slip. The first one"
        " out wins, and a trap loses. Mud costs reward and stars, but no time."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move your rat; WASD and hjkl work too"),
        key("r", "again", "Rematch", "Race again, or go on to the next round", show=True),
        key("g", "other_race", "Other race", "Choose another mode or rival", show=True),
        key("enter", "onward", "Next", "After a race: the next round or level"),
        key("space,p", "pause", "Pause", "Pause a race against the clock, or go on"),
        ZOOM,
        *leaving(),
    ]

    def __init__(self, mode: Mode) -> None:
        super().__init__("")
        self.mode = mode
        self.race: Race | None = None  # None while the rival gets ready
        self._yours, self._theirs = Section("You", id="you"), Section("Rival", id="rival")
        self._notes = Section(mode.title, id="notes")
        self._clock: Timer | None = None
        self._countdown = 0
        self._typed_ahead: list[int] | None = []  # before the first race; later, keys may be held

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield Vertical(self._yours, self._theirs, self._notes, id="panel")

    def on_mount(self) -> None:
        self._get_ready()

    def hold_still(self) -> None:
        self._stop_clock()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def _is_paused(self) -> bool:
        return self.mode.pace is not None and self._clock is None

    def action_move(self, action: int) -> None:
        race = self.race
        if self._typed_ahead is not None:
            self._typed_ahead.append(action)
        elif race and race.verdict is None and not self._is_paused and not self._countdown:
            race.move(action)
            self._after_move(race)

    def action_again(self) -> None:
        if self.race:
            self._get_ready()

    def action_onward(self) -> None:
        if self.race and self.race.verdict and self.mode.leads_to_next_level:
            self.game.race_on(self.game.level_after(self.mode.solution.level), self.mode)
        elif self.race and self.race.verdict:
            self._get_ready()

    def action_other_race(self) -> None:
        self.game.choose_race(self.mode.entry.solution)

    def action_pause(self) -> None:
        if self.race and self.race.verdict is None and self._is_paused:
            self._count_down(3)
        else:
            self._stop_clock()
            self.redraw()

    def _get_ready(self) -> None:
        self._stop_clock()
        self.race, work = None, self.mode.prepare()

        def carry_on(ready: bool) -> None:
            if not ready:
                self.board.show_whole(True)
                self.background.run(lambda: work_a_while(work), carry_on)
            else:
                self.race = self.mode.race
                self.board.show_whole(False)
                if self.mode.pace and self.is_active:
                    self._count_down(3)
                typed, self._typed_ahead = self._typed_ahead or [], None
                for action in typed:
                    self.action_move(action)
            self.redraw()

        is_small = self.mode.solution.level.grid.size < 5000  # it may be ready by the first frame
        carry_on(is_small and work_a_while(work))

    def _count_down(self, left: int) -> None:
        self._countdown, race = left, self.race
        if left:
            self._clock = self.set_timer(COUNTDOWN_SECONDS, lambda: self._count_down(left - 1))
        elif race and self.mode.pace:
            self._clock = self.set_interval(1 / self.mode.pace, lambda: self._tick(race))
        self.redraw()

    def _tick(self, race: Race) -> None:
        if race.verdict is None:
            race.move_rival()
            self._after_move(race)

    def _stop_clock(self) -> None:
        if self._clock is not None:
            self._clock.stop()
        self._clock, self._countdown = None, 0

    def _after_move(self, race: Race) -> None:
        if race.verdict is not None:
            self._stop_clock()
            self.game.record(race.solution.level, self.mode.score())
        self.redraw()

    def redraw(self) -> None:
        mode, race = self.mode, self.race
        self.heading.set(mode.solution.level.title)
        moves = race.you.moves if race else 0
        self.tally.set(
            f"{mode.title}   ", (f"Moves {moves}", "bold"), f"   Par {mode.solution.par}"
        )
        if race is None:
            self._show_training()
            return
        you, them, over = race.you, race.them, race.verdict is not None
        self.board.show(
            Scene(
                race.solution.level.grid, you.cell,
                figures_of(race.solution.level.grid, you.cell, them.cell, you.is_hurt),
                you.visited, them.visited if over else None, you.has_key,
                seen=None if over or mode.sight is None else race.seen(mode.sight),
                eyes=race.rival.face,
            )
        )  # fmt: skip
        self._yours.set(self._card("you", ("()_()", "••"), you, "", over))
        self._theirs.head(race.rival.name)
        self._theirs.set(
            self._card("agent", ("/\\_/\\", race.rival.face), them, race.rival.handicap, over)
        )
        best = mode.score().best if over else None
        judged = f"{stars(best.stars)} {why_stars(best, race.solution)}\n" if best else ""
        standing = f"{mode.standing}\n" if mode.standing else ""
        self._notes.set((judged + standing, "bold"), mode.rules)
        self._show_prompt(race)

    def _card(
        self, colour: str, face: tuple[str, str], walk: Walk, about: str, over: bool
    ) -> Content:
        ears, eyes = face
        eyes = "xx" if walk.ending == "trap" else eyes
        ink = (
            "bold" if colour == "you" else f"bold {self.board.painter.palette.hues[colour].ink.hex}"
        )
        trail = f"  route {'∙' if colour == 'you' else '×'}" * over
        return Content.assemble(
            (ears, ink), f"  {count(walk.moves, 'move')}{', has the key' * walk.has_key}\n",
            (f"({eyes[0]}.{eyes[1]})", ink), f"  reward {number(walk.reward)}", (trail, ink),
            f"\n{about}",
        )  # fmt: skip

    def _show_prompt(self, race: Race) -> None:
        mode = self.mode
        if race.verdict is not None:
            best = mode.score().best
            onward = "[enter] next level   " * mode.leads_to_next_level
            self.prompt.say(
                f"{race.verdict.value}: {race.margin}. {stars(best.stars) if best else ''}",
                f"{mode.summary}[r] {mode.again}   {onward}[g] other race",
                {Verdict.WIN: "good", Verdict.LOSE: "bad"}.get(race.verdict, ""),
            )
        elif self._countdown:
            self.prompt.say(f"Get ready: {self._countdown}", "[space] pauses.")
        elif self._is_paused:
            self.prompt.say("Paused.", "[space] goes on.")
        else:
            hint = "[space] pauses." if mode.pace else f"{race.rival.name} moves when you do."
            self.prompt.say(last_move(race.you) or "Go! Get to the cheese first.", hint)

    def _show_training(self) -> None:
        pupil, level = self.mode.pupil, self.mode.solution.level
        overlay = VALUES.of(pupil, False) if pupil else None
        self.board.show(Scene(level.grid, level.start, overlay=overlay))
        self._yours.set("Waiting")
        trained = (
            f"Episode {pupil.episodes}\n{count(pupil.steps, 'step')}"
            if pupil and pupil.steps
            else ""
        )
        self._theirs.set(trained or "Warming up")
        self._notes.set(colour_scale(self.board), VALUES.legend)
        self.prompt.say(
            "Your rival is training…", "Cells light up as it learns the way out from them."
        )
