"""Drives the game with Textual's Pilot."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key, key_to_character

from mazegame import solve
from mazegame.tui.app import MazeApp
from mazegame.tui.play.screen import play


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, key_to_character(key))


class Game:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """Pilot's own waits for an idle process after each key, which training never is."""
        for key in keys:
            self.app.post_message(key_event(key))
            await asyncio.sleep(0)
            await self.pilot.pause(0)
            await self.settled()

    async def settled(self):
        while not self.app.input_queue.is_idle and self.app.is_running:
            await asyncio.sleep(0.005)

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    async def sees(self, *phrases):
        deadline = time.monotonic() + 30
        while not all(phrase in self.text for phrase in phrases):
            assert time.monotonic() < deadline, f"never saw {phrases} on:\n{self.text}"
            await asyncio.sleep(0.02)

    def board(self):
        board = self.screen.board
        lines = (board.render_line(y).text.strip() for y in range(board.size.height))
        return [line for line in lines if line]

    def spot(self, cell):
        """Where a cell is on the board."""
        region = self.screen.board._camera.region(cell[0], cell[1] + 1)
        return region.right - 1, region.y


@asynccontextmanager
async def game(first, size=(80, 24), **options):
    """`first` is a level to play, or a function that opens a screen."""
    app = MazeApp(first if callable(first) else lambda app: play(app, solve(first)), **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Game(pilot)
        await driver.sees("Quit")
        try:
            yield driver
        finally:
            app.close_work()
