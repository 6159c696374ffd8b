"""Small windows over a screen: a question, a form, a choice, and help."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from mazegame.errors import MazeError
from mazegame.tui.background import LatestJob
from mazegame.world.level import DEFAULTS, Level
from mazegame.world.numbers import format_number, format_wind, parse_number, parse_wind


class Dialog(ModalScreen[None]):
    CSS_PATH = Path(__file__).with_suffix(".tcss")  # whole, or a subclass would look beside itself
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close"), ("q", "app.quit")]

    def box(
        self, title: str, keys: str, kind: type[Vertical | VerticalScroll] = Vertical
    ) -> Vertical | VerticalScroll:
        box = kind(classes="dialog")
        box.border_title, box.border_subtitle = Content(title), Content(keys)
        return box

    def close(self) -> bool:
        """False if it is closed already, or something else has opened over it."""
        if was_open := self.app.screen is self:
            self.dismiss()
        return was_open

    def action_close(self) -> None:
        self.close()


class Confirm(Dialog):
    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "agree"),
        ("n", "close"),
        ("left,right", "app.focus_next"),
    ]

    def __init__(self, question: str, then: Callable[[], None]) -> None:
        super().__init__()
        self._question, self._then = question, then

    def compose(self) -> ComposeResult:
        with self.box("Are you sure?", "y yes · n no"):
            yield Static(Content(self._question))
            with Horizontal(classes="answers"):
                yield Button("Yes", "error", action="screen.agree", compact=True)
                yield Button("No", id="no", action="screen.close", compact=True)

    def action_agree(self) -> None:
        if self.close():
            self._then()


class Form[Result](Dialog):
    """`work` gets the answers by label, off the screen's thread, and `then` gets its result.

    If it raises `MazeError`, the form stays as it was typed, and says why.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("down", "app.focus_next"),
        ("up", "app.focus_previous"),
    ]

    def __init__(
        self,
        title: str,
        fields: Mapping[str, tuple[str, str]],
        work: Callable[[dict[str, str]], Result],
        then: Callable[[Result], object],
    ) -> None:
        """Each field has its first value, and a hint that shows while it is empty."""
        super().__init__()
        self._title, self._work, self._then = title, work, then
        self._inputs = {
            label: Input(value, hint, compact=True) for label, (value, hint) in fields.items()
        }
        self._status = Static()
        self._background = LatestJob(self, self._show_problem)

    @property
    def holds_input(self) -> bool:
        return self._background.is_busy

    def compose(self) -> ComposeResult:
        with self.box(self._title, "enter done · tab next · esc cancel"):
            for label, field in self._inputs.items():
                yield Horizontal(Static(label), field, classes="field")
            yield self._status

    def on_input_submitted(self) -> None:
        answers = {label: field.value.strip() for label, field in self._inputs.items()}
        self._status.update("Working…")
        self._background.run(lambda: self._work(answers), self._finish)

    def _show_problem(self, problem: MazeError) -> None:
        self._status.update(Content.styled(str(problem), "$text-error"))

    def _finish(self, result: Result) -> None:
        if self.close():
            self._then(result)


def rules_form[Result](
    title: str,
    level: Level,
    work: Callable[[Level], Result],
    then: Callable[[Result], object],
    *,
    words: bool = False,
) -> Form[Result]:
    """The header of a level. An empty number takes its default."""
    fields = {"title": (level.title, ""), "about": (level.about, "")} if words else {}
    for key in ("slip", *DEFAULTS):
        given = format_number(level.numbers[key]) if key in level.numbers else ""
        fields[key] = given, "auto" if key in ("trap", "gamma") else format_number(DEFAULTS[key])

    fields["wind"] = format_wind(level.wind), "a number for each column"

    def submit(answers: dict[str, str]) -> Result:
        numbers = {
            k: parse_number(k, answers[k]) for k in [*level.numbers, *DEFAULTS] if answers[k]
        }
        name, about = answers.get("title", level.title), answers.get("about", level.about)
        wind = parse_wind(answers["wind"])
        return work(replace(level, title=name, about=about, numbers=numbers, wind=wind))

    return Form(title, fields, submit, then)


class Help(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [("question_mark", "close")]

    def __init__(self, guide: str, bindings: Sequence[Binding], tiles: Sequence[Content]) -> None:
        super().__init__()
        self._guide, self._keys, self._tiles = guide, bindings, tiles

    def compose(self) -> ComposeResult:
        rows = [(self.app.get_key_display(binding), binding.tooltip) for binding in self._keys]
        rows.append(("ctrl+z", "Suspend the game; `fg` brings it back"))
        rows.append(("ctrl+p", "Search every command, or change the theme"))
        keys = (Content.assemble((f"{key:>9}  ", "bold $text-accent"), does) for key, does in rows)
        with self.box("Help", "arrows scroll · esc close", VerticalScroll):
            yield Static(Content(self._guide + "\n"))
            yield Static(Content("\n").join([*keys, Content(""), *self._tiles]))
