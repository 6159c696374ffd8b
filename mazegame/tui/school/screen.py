"""A lesson: place pieces, train, and watch."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from mazegame.errors import MazeError
from mazegame.games.school import words
from mazegame.games.school.desk import Desk, lesson_stars
from mazegame.games.school.lesson import Lesson
from mazegame.games.school.lesson_file import SYLLABUS, find_lesson
from mazegame.games.school.pieces import Piece
from mazegame.games.school.trial import Trial
from mazegame.text import count
from mazegame.tui.board.sprites import BADGE_GLYPHS
from mazegame.tui.board.widget import Board
from mazegame.tui.explain import stars
from mazegame.tui.keys import key, leaving, movement
from mazegame.tui.school.picture import goal_marks, scene_of
from mazegame.tui.school.showing import Phase, Showing
from mazegame.tui.school.tray import Tray
from mazegame.tui.screens.base import MazeScreen
from mazegame.tui.shell import Shell
from mazegame.tui.widgets.parts import Section
from mazegame.world.actions import OFFSETS

_RIGHT_BUTTON = 3


def go_to_school(game: Shell, lesson: Lesson | None) -> None:
    """With no lesson, the first that has not been passed."""
    unpassed = (each for each in map(find_lesson, SYLLABUS) if not lesson_stars(game.scores, each))
    chosen = lesson or next(unpassed, None) or find_lesson(SYLLABUS[0])
    game.lesson_name = chosen.name
    game.go_to(lambda: SchoolScreen(Desk(chosen, game.scores)))


class SchoolScreen(MazeScreen):
    tab = "School"
    guide = (
        "You cannot steer this rat. Place a few pieces, and a litter of five learns the maze from"
        " blank: each does whatever pays best, and all five must meet the goal. A crumb pays once"
        " a run, a feeder on every entry, and a shock costs on every entry. Stars are for using"
        " few pieces."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *movement("Move", "Move the cursor; or click a cell", show=False),
        key("space", "place", "Place", "Put a piece here, or lift it", show=True),
        key("t", "train", "Train", "Train a litter; again to skip ahead", show=True),
        key("enter", "onward", "Go on", "Train; or after a pass, the next lesson"),
        key("tab", "take_next", "Piece", "Take another kind of piece; or 1 to 4"),
        *(Binding(str(place + 1), f"take({place})", show=False) for place in range(len(Piece))),
        key("backspace,delete,x", "lift", "Lift", "Lift the piece that is here"),
        key("u", "undo", "Undo", "Undo", show=True),
        key("r", "clear", "Clear", "Lift every piece"),
        key("b", "hint", "Hint", "Show one piece of an answer; two stars at most", show=True),
        key("i", "numbers", "Numbers", "Show the numbers behind the rat's nature"),
        key("n", "next", "Next", "Go on to the next lesson"),
        *leaving(),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__("")
        self.desk, self.cursor = desk, desk.lesson.level.start
        self.showing: Showing | None = None
        self._goal, self._rat = Section("Goal", id="goal"), Section("The rat", id="nature")
        self._tray, self._notes = (
            Tray(desk, self.board, self.action_take),
            Section("", id="notes"),
        )
        self._shows_numbers = False
        self._why = ""  # of the last try
        self._remark = ""

    def middle(self) -> Iterator[Widget]:
        yield self.board
        yield Vertical(self._goal, self._rat, self._tray, self._notes, id="panel")

    def release(self) -> list[str]:
        self.background.cancel()
        return []

    @property
    def holds_input(self) -> bool:
        return self._is_trying and bool(self.showing and self.showing.is_skipped)

    @property
    def _is_trying(self) -> bool:
        return self.showing is not None and self.showing.phase is not Phase.OVER

    @property
    def _result(self) -> Trial | None:
        """The last try, while the pieces stand as they did in it."""
        if self.showing and not self._is_trying and self.showing.trial.placing == self.desk.placing:
            return self.showing.trial
        return None

    def action_move(self, action: int) -> None:
        level, (down, right) = self.desk.lesson.level, OFFSETS[action]
        self.cursor = level.nearest_cell(self.cursor[0] + down, self.cursor[1] + right)
        self.redraw()

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if not event.dragged:
            self.cursor = event.cell
            (self.action_lift if event.button == _RIGHT_BUTTON else self.action_place)()

    def action_place(self) -> None:
        self._change(lambda: self.desk.toggle(self.cursor))

    def action_lift(self) -> None:
        self._change(lambda: self.desk.lift(self.cursor))

    def action_undo(self) -> None:
        self._change(self.desk.undo)

    def action_clear(self) -> None:
        self._change(self.desk.clear)

    def action_take(self, place: int) -> None:
        self.desk.in_hand = dict(enumerate(self.desk.lesson.offer)).get(place, self.desk.in_hand)
        self.redraw()

    def action_take_next(self) -> None:
        offer = list(self.desk.lesson.offer)
        self.action_take((offer.index(self.desk.in_hand) + 1) % len(offer))

    def action_hint(self) -> None:
        self.desk.ask()
        self._remark = "This lesson's file gives no answer."
        if self.desk.hint:
            self._remark = f"One answer has a {self.desk.hint[1]} on the ?. Two stars at most."
        self.redraw()

    def action_numbers(self) -> None:
        self._shows_numbers = not self._shows_numbers
        self.redraw()

    def action_next(self) -> None:
        name = self.desk.lesson.name
        if name in SYLLABUS[:-1]:
            go_to_school(self.game, find_lesson(SYLLABUS[SYLLABUS.index(name) + 1]))
        else:
            self.game.open_menu()

    def action_onward(self) -> None:
        if self._result and self._result.passed:
            self.action_next()
        else:
            self.action_train()

    def action_train(self) -> None:
        if self.showing and self._is_trying:
            self.showing.is_skipped = True
        elif not (self._result and self._result.passed):
            self._remark = ""
            showing = self.showing = Showing(Trial(self.desk.lesson, self.desk.placing))
            self.background.run_in_slices(showing.run(), self.redraw, lambda: self._judge(showing))
            self.redraw()

    def _judge(self, showing: Showing) -> None:
        showing.phase, self._why = Phase.OVER, words.why(showing.trial)
        self.desk.record(showing.trial)

    def _change(self, change: Callable[[], None]) -> None:
        """While a try is shown, the key only skips to its end."""
        if self.showing and self._is_trying:
            self.showing.is_skipped = True
            return
        self._remark = ""
        try:
            change()
        except MazeError as error:
            self._remark = f"Not there: {error}."
        self.redraw()

    def redraw(self) -> None:
        lesson = self.desk.lesson
        place = f"Lesson {SYLLABUS.index(lesson.name) + 1}: " if lesson.name in SYLLABUS else ""
        self.heading.set((place, "not bold"), lesson.level.title)
        fewest = "" if lesson.answer is None else f"   Fewest {len(lesson.answer)}"
        best = stars(lesson_stars(self.game.scores, lesson))
        self.tally.set((f"Placed {len(self.desk.placing)}", "bold"), f"{fewest}   {best}")
        is_passed = bool(self._result and self._result.passed)
        self.board.show(scene_of(self.desk, None if is_passed else self.cursor, self.showing))
        self._show_panel(lesson, is_passed and bool(lesson.idea) and not self._shows_numbers)
        self._show_prompt()

    def _show_panel(self, lesson: Lesson, is_passed: bool) -> None:
        names = [""] if len(lesson.pupils) == 1 else ["Rat 1: ", "Rat 2: "]
        cast = list(zip(names, lesson.pupils, goal_marks(lesson), strict=True))
        describe = words.figures if self._shows_numbers else words.nature
        tasks = (name + words.task(pupil.goal, BADGE_GLYPHS[mark]) for name, pupil, mark in cast)
        self._goal.set(("\n".join(f"{task[0].upper()}{task[1:]}." for task in tasks), "bold"))
        self._rat.set("\n".join(name + describe(lesson, pupil) for name, pupil, _ in cast))
        self._tray.show()
        self._rat.display = self._goal.display = not is_passed
        self._notes.head("The idea" if is_passed else "This lesson")
        self._notes.set((lesson.idea, "bold") if is_passed else lesson.level.about)

    def _show_prompt(self) -> None:
        showing, result = self.showing, self._result
        if showing and self._is_trying:
            rats, rat = showing.trial.rats, showing.rat
            news = "This is the way that it has learnt."
            if showing.phase is Phase.LEARNING:
                episodes = rat.agent.episodes
                news = f"Rat {rats.index(rat) + 1} of {len(rats)} is learning. Episode {episodes}"
            self.prompt.say(news, "[t] skips ahead.")
        elif self._remark:
            self.prompt.say(self._remark, "[space] places a piece, and [t] trains the rat.")
        elif result and result.passed:
            used = count(len(result.placing), "piece")
            used += " and a hint" if self.desk.hint else ""
            news = f"{stars(self.desk.stars_for(result))} Passed with {used}. {self._why}"
            is_last = self.desk.lesson.name not in SYLLABUS[:-1]
            onward = "That was the last. [enter] the menu" if is_last else "[enter] next lesson"
            self.prompt.say(news, f"{onward}   [r] clear the board", "good")
        elif result:
            self.prompt.tell(self._why, "bad")
        elif self._why and showing and not showing.trial.passed:
            self.prompt.tell(f"Last time: {self._why}")
        else:
            news = "You cannot steer this rat. Move the cursor with the arrow keys, or click."
            others = "   [tab] another piece" if len(self.desk.lesson.offer) > 1 else ""
            self.prompt.say(
                news, f"[space] place a {self.desk.in_hand}{others}   [t] train the rat"
            )
