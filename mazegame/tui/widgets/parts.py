"""Small widgets. None of them reads markup, so users' text stays text."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget


class Words(Widget):
    """Text in a box. If that has a fixed size, only the lines that change are sent."""

    ALLOW_SELECT = False

    def __init__(self, text: str | Content = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._content = Content.assemble(text)

    def set(self, *parts: str | Content | tuple[str, str]) -> None:
        old, self._content = self._content, Content.assemble(*parts)
        if old.is_same(self._content):
            return
        if self.styles.height and self.styles.height.is_auto:
            self.refresh(layout=True)
            return
        before, after = (each.split(allow_blank=True) for each in (old, self._content))
        width = self.size.width
        if len(before) != len(after) or any(line.cell_length > width for line in before + after):
            self.refresh()  # lines may wrap or move
            return
        changed = (y for y, line in enumerate(after) if not line.is_same(before[y]))
        self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render(self) -> Content:
        return self._content


class Section(Words):
    """Words under a heading."""

    def __init__(self, heading: str, *, id: str) -> None:
        super().__init__(id=id)
        self._heading = ""
        self.head(heading)

    def head(self, heading: str) -> None:
        if heading != self._heading:
            self._heading, self.border_title = heading, Content(heading)


class Prompt(Words):
    """Two lines under the maze: what is happening, and what to do next."""

    def say(self, news: str, hint: str = "", mood: str = "") -> None:
        """In a hint, a word in [brackets] is a key."""
        parts = hint.replace("]", "[").split("[")
        keys = [
            (part, "bold $text-accent" if place % 2 else "") for place, part in enumerate(parts)
        ]
        self.set((news, "bold"), "\n", *keys)
        self.set_classes(mood)

    def tell(self, news: object, mood: str = "") -> None:
        """On both lines."""
        self.set((str(news), "bold" if mood else ""))
        self.set_classes(f"{mood} wrapped")


class PushButton(Words):
    """It runs an action of its screen. Textual's own would delay the first frame."""

    def __init__(self, label: str, *, action: str) -> None:
        super().__init__(label, id=action)

    async def on_click(self) -> None:
        await self.screen.run_action(str(self.id))


class Stepper(Words, can_focus=True):
    """A value between two arrows. It leaves the arrow keys to the rat."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left_square_bracket,comma", "shift(-1)", "Less", show=False, key_display="["),
        Binding(
            "right_square_bracket,full_stop,decimal",
            "shift(1)",
            "More",
            show=False,
            key_display="]",
        ),
    ]
    _LABEL = 14

    @dataclass
    class Shifted(Message):
        setting: str
        by: int

    def __init__(self, label: str, *, id: str, room: int = 10) -> None:
        """A value that needs more than its room takes some of the label's."""
        super().__init__(id=id)
        self._label, self._room = label, room

    def show(self, value: str) -> None:
        arrow = "bold $text-accent"
        value = value[: self._LABEL + self._room - len(self._label) - 1]
        self.set(
            self._label.ljust(self._LABEL - max(len(value) - self._room, 0)),
            ("‹ ", arrow),
            value.center(self._room),
            (" ›", arrow),
        )

    def action_shift(self, by: int) -> None:
        self.post_message(self.Shifted(str(self.id), by))

    def on_click(self, event: events.Click) -> None:
        if event.x >= self._LABEL - 1:
            self.action_shift(1 if event.x >= self._LABEL + 2 + self._room // 2 else -1)
