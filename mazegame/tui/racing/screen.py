"""A race in any mode: getting ready, the countdown, the race, and the finish."""

from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

import numpy as np
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from mazegame.errors import MazeError
from mazegame.games.racing.mode import SideBySide
from mazegame.games.racing.race import Race, Verdict
from mazegame.learners.learner import Algorithm
from mazegame.learners.own.source import OwnClass
from mazegame.text import count, number
from mazegame.tui.background import LatestJob, work_a_while
from mazegame.tui.board.scene import Scene, figures_of
from mazegame.tui.cats import CatMotion
from mazegame.tui.clocks import Alarm
from mazegame.tui.explain import MEND_IT, last_move, stars, why_stars
from mazegame.tui.keys import RELOAD, ZOOM, key, leaving, movement
from mazegame.tui.overlays import VALUES, colour_scale
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.screens.dialogs import Confirm
from mazegame.tui.widgets.parts import Section
from mazegame.world.walk import Walk

COUNTDOWN_SECONDS = 0.7  # for each of three, two, one
_CELLS_READY_AT_ONCE = 5000  # a smaller level may be ready by the first frame


class Onward(NamedTuple):
    """Where a race can lead."""

    other_race: Callable[[], None]
    next_level: Callable[[], None]
    with_learner: Callable[[Algorithm], None]


class RaceScreen(MazeScreen):
    tab = "Races"
    guide = (
        "Both rats live by the same rules, and get the same luck where moves slip. The first one"
        " out wins, and a trap loses. Mud costs reward and stars, but no time. Each rat has its own"
        " cats and crumbs, and you see yours. In fog each win leads a floor down, and each loss"
        " costs one of three lives."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move your rat; WASD and hjkl work too"),
        key("r", "again", "Again", "Race again; in fog, on a fresh floor", show=True),
        key("g", "other_race", "Other race", "Choose another mode or rival", show=True),
        key("enter", "onward", "Next", "After a race: the next level, or floor"),
        key("space,p", "pause", "Pause", "Pause a race against the clock, or go on"),
        ZOOM,
        RELOAD,
        *leaving(),
    ]

    def __init__(self, mode: SideBySide, onward: Onward) -> None:
        super().__init__("")
        self.mode, self._onward = mode, onward
        self.race: Race | None = None  # None while the rival gets ready
        self._yours, self._theirs = Section("You", id="you"), Section("Rival", id="rival")
        self._notes = Section(mode.title, id="notes")
        self._clock = Alarm(self)
        self._countdown = 0
        self._cats = CatMotion(self, self.redraw)
        self._failure: MazeError | None = None
        self.background = LatestJob(self, self._fail)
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
        return self.mode.pace is not None and not self._clock.is_set

    def action_move(self, action: int) -> None:
        race = self.race
        if self._typed_ahead is not None:
            self._typed_ahead.append(action)
        elif race and race.verdict is None and not self._is_paused and not self._countdown:
            try:
                race.move(action)
                self._cats.start(race.you)
            except MazeError as error:
                self._fail(error)
            self._after_move(race)

    def action_again(self) -> None:
        if self.race and self.race.verdict is None and (cost := self.mode.cost_of_giving_up):
            self.app.push_screen(Confirm(f"Give up this race? That costs {cost}.", self._get_ready))
        elif self.race:
            self._get_ready()

    def action_onward(self) -> None:
        if self.race and self.race.verdict and self.mode.leads_to_next_level:
            self._onward.next_level()
        elif self.race and self.race.verdict:
            self._get_ready()

    def action_other_race(self) -> None:
        self._onward.other_race()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "reload" or isinstance(self.mode.request.learner, OwnClass)

    def action_reload(self) -> None:
        if isinstance(own := self.mode.request.learner, OwnClass):
            self.background.run(own.reloaded, self._onward.with_learner)

    def _fail(self, error: MazeError) -> None:
        self._stop_clock()
        self.race, self._failure = None, error
        self.redraw()

    def action_pause(self) -> None:
        if self.race and self.race.verdict is None and self._is_paused:
            self._count_down(3)
        else:
            self._stop_clock()
            self.redraw()

    def _get_ready(self) -> None:
        self._stop_clock()
        self.race, work = None, self.mode.prepare()

        self.board.show_whole(True)
        is_small = self.mode.solution.level.grid.size < _CELLS_READY_AT_ONCE
        try:
            if is_small and work_a_while(work):
                self._start()
            else:
                self.background.run_in_slices(work, self.redraw, self._start)
        except MazeError as error:
            self._fail(error)
        self.redraw()

    def _start(self) -> None:
        self.race = self.mode.race
        while self.mode.problems:
            self.complain(self.mode.problems.pop())
        self.board.show_whole(False)
        if self.mode.pace and self.is_active:
            self._count_down(3)
        typed, self._typed_ahead = self._typed_ahead or [], None
        for action in typed:
            self.action_move(action)

    def _count_down(self, left: int) -> None:
        self._countdown, race = left, self.race
        if left:
            self._clock.after(COUNTDOWN_SECONDS, lambda: self._count_down(left - 1))
        elif race and self.mode.pace:
            self._clock.every(1 / self.mode.pace, lambda: self._tick(race))
        self.redraw()

    def _tick(self, race: Race) -> None:
        if race.verdict is None:
            race.move_rival()
            self._after_move(race)

    def _stop_clock(self) -> None:
        self._clock.cancel()
        self._countdown = 0

    def _after_move(self, race: Race) -> None:
        if race.verdict is not None:
            self._stop_clock()
            self.mode.record()
            if self.mode.sight is not None:
                self.board.show_whole(True)  # the fog lifts
        self.redraw()

    def redraw(self) -> None:
        mode, race = self.mode, self.race
        self.heading.set(mode.solution.level.title)
        moves = f"Moves {race.you.moves}" if race else ""
        is_hidden = mode.sight is not None and not (race and race.verdict)
        par = "" if is_hidden else f"   Par {mode.solution.par}"  # in fog it would be a clue
        self.tally.set(f"{mode.title}   ", (moves, "bold"), par)
        if race is None:
            self._show_training()
            return
        you, them, over = race.you, race.them, race.verdict is not None
        rats = figures_of(race.solution.level.grid, you.cell, them.cell, you.is_hurt)
        self.board.show(
            Scene.of(
                you.rules.space,
                you.situation,
                focus=you.cell,
                figures=rats | self._cats.figures(you),
                trail=you.visited,
                their_trail=them.visited if over else None,
                seen=None if over or mode.sight is None else race.seen(mode.sight),
                eyes=race.rival.face,
            )
        )
        self._yours.set(self._card("you", ("()_()", "••"), you, "", over))
        self._theirs.head(race.rival.name)
        self._theirs.set(
            self._card("agent", ("O___O", race.rival.face), them, race.rival.handicap, over)
        )
        best = mode.run if over else None
        judged = f"{stars(best.stars)} {why_stars(best, race.solution)}\n" if best else ""
        standing = f"{mode.standing}\n" if mode.standing else ""
        self._notes.set(
            (judged + standing, "bold"), "+ is where both went." if over else mode.rules
        )
        self._show_prompt(race)

    def _card(
        self, colour: str, face: tuple[str, str], walk: Walk, about: str, over: bool
    ) -> Content:
        ears, eyes = face
        eyes = "xx" if walk.died else eyes
        ink = (
            "bold" if colour == "you" else f"bold {self.board.painter.palette.hues[colour].ink.hex}"
        )
        held = ", has the key" if walk.situation.has_key else ""
        trail = f"  route {'∙' if colour == 'you' else '×'}" if over else ""
        return Content.assemble(
            (ears, ink),
            f"  {count(walk.moves, 'move')}{held}\n",
            (f"({eyes[0]}.{eyes[1]})", ink),
            f"  reward {number(walk.reward)}",
            (trail, ink),
            f"\n{about}",
        )

    def _show_prompt(self, race: Race) -> None:
        mode = self.mode
        if race.verdict is not None:
            won = stars(mode.run.stars) if mode.run else ""
            keys = (
                f"[r] {mode.again}   [enter] next level"
                if mode.leads_to_next_level
                else f"[enter] {mode.again}"
            )
            self.prompt.say(
                mode.finale or f"{race.verdict.value}: {race.margin}. {won}",
                f"{keys}   [g] other race",
                {Verdict.WIN: "good", Verdict.LOSE: "bad"}.get(race.verdict, ""),
            )
        elif self._countdown:
            self.prompt.say(f"Get ready: {self._countdown}", "[space] pauses.")
        elif self._is_paused:
            self.prompt.say("Paused.", "[space] goes on.")
        else:
            hint = "[space] pauses." if mode.pace else f"{race.rival.name} moves when you do."
            if race.you.situation.cats:
                hint += " It has a cat of its own, which you do not see."
            go = "" if race.you.moves else "Go! "
            self.prompt.say(last_move(race.you) or f"{go}Get to the cheese first.", hint)

    def _show_training(self) -> None:
        pupil, level = self.mode.pupil, self.mode.solution.level
        overlay = VALUES.of(pupil, pupil.rules.start) if pupil else None
        seen = None if self.mode.sight is None else np.zeros(level.grid.shape, bool)
        space = self.mode.solution.rules.space
        self.board.show(
            Scene.of(space, space.opening, focus=level.start, overlay=overlay, seen=seen)
        )
        self._yours.set("Waiting")
        self._theirs.set(self.mode.preparing)
        self._notes.set(
            *([colour_scale(self.board), VALUES.legend] if pupil else [self.mode.rules])
        )
        lights = "Cells light up as it learns the way out from them." if pupil else ""
        self.prompt.say("Your rival is training…", lights)
        if self._failure:
            self._notes.set(MEND_IT)
            self.prompt.tell(self._failure, "bad")
