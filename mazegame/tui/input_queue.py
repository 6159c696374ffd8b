"""Makes keys and clicks that arrive together act as if they had come one by one.

Textual aims each event at whatever has the focus when it is read. Over a slow line that sends
the second of two enters to a dialog that the first is about to close.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App, ScreenStackError
from textual.dom import DOMNode
from textual.errors import NoWidget

_LONGEST_WAIT = 1.0  # seconds, for one event: slow work must not lock the keys
_POLL = 0.005
_ROUNDS = 2  # a key bubbles up to its binding, and then so does the message that this posts


class InputQueue:
    """A screen whose `holds_input` is true is waited for too."""

    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[events.Event] = deque()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return self._task is None or self._task.done()

    async def put(self, event: events.Event) -> None:
        if not self.is_idle:
            self._waiting.append(event)
            return
        await self._pass_on(event)
        if not isinstance(event, events.MouseMove):
            self._task = asyncio.create_task(self._work_through(event))

    async def _pass_on(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in ("pageup", "pagedown"):
            lists = self._app.screen.query("OptionList")
            if not all(each.scrollable_content_region for each in lists):
                return  # Textual crashes if it pages a list that it has not yet laid out
        await self._deliver(event)

    async def _work_through(self, event: events.Event) -> None:
        with suppress(ScreenStackError):  # the game has closed
            await self._settle(event)
            while self._waiting:
                event = self._waiting.popleft()
                self._app.call_later(self._pass_on, event)
                if not isinstance(event, events.MouseMove) or not self._waiting:
                    await self._settle(event)

    async def _settle(self, event: events.Event) -> None:
        app, screen = self._app, self._app.screen
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                await _caught_up(app)
                for _ in range(_ROUNDS):
                    for node in self._target_of(event).ancestors_with_self:
                        await _caught_up(node)
                while getattr(app.screen, "holds_input", False):
                    await asyncio.sleep(_POLL)
                if app.screen is not screen:
                    await _caught_up(app.screen)
                    await app.screen.wait_for_refresh()
                    await _caught_up(app)

    def _target_of(self, event: events.Event) -> DOMNode:
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                return self._app.screen.get_widget_at(event.screen_x, event.screen_y)[0]
        return self._app.focused or self._app.screen


async def _caught_up(node: DOMNode) -> None:
    """Until the node has handled every message that it has now, or is removed."""
    done = asyncio.Event()
    if not node.call_later(done.set):
        return
    while not done.is_set() and node.is_attached:
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _POLL)
