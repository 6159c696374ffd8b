"""The line of keys at the foot of a screen."""

from textual.app import ComposeResult
from textual.widgets import Footer

_ALWAYS_SHOWN = 3  # back, help and quit come last


class KeyLine(Footer):
    """Where it is too narrow, keys drop out of the middle."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._composed_for = 0

    def compose(self) -> ComposeResult:
        keys, self._composed_for = list(super().compose()), self.app.size.width
        # Footer makes only `FooterKey`s here, which is a class that Textual keeps private.
        widths = [len(f"{key.key_display} {key.description} ") for key in keys]  # type: ignore[attr-defined]
        while len(keys) > _ALWAYS_SHOWN and sum(widths) > self._composed_for:
            del keys[-_ALWAYS_SHOWN - 1], widths[-_ALWAYS_SHOWN - 1]
        yield from keys

    async def on_resize(self) -> None:
        if self.app.size.width != self._composed_for:
            await self.recompose()
