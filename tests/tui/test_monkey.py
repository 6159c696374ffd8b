"""Seeded bursts of keys, clicks and resizes, on every screen. Nothing may crash."""

import asyncio
import copy
import random

import pytest
from textual import events
from textual.geometry import Size

from tests.helpers import EFFORT
from tests.tui.driving import game, key_event

SCREENS = {
    "play": "",
    "training": "t",
    "inspector": "i",
    "rules": "c",
    "planner": "p",
    "help": "question_mark",
    "palette": "ctrl+p",
    "menu": "escape",
    "new maze": "escape n",
    "editor": "escape e",
    "size form": "escape d",
    "race menu": "g",
    "heats": "g enter",
    "clock": "g down down enter",
    "school": "escape right right right enter",
    "scout": "escape left end enter t",
    "hint": "b",
    "tabs": "escape right",
}
KEYS = [
    *["enter", "escape", "space", "up", "down", "left", "right", "tab"] * 3,
    *"tvrnixcepgzuydobm&$#k12+-[]?",
    *["backspace", "pagedown", "pageup", "home", "end", "ctrl+p", "ctrl+s", "shift+tab"],
]
SIZES = (80, 24), (60, 18), (100, 33), (20, 5), (1, 1)
LEVELS = "lock-and-key", "thin-ice", "treasure-hunt", "the-spare-key", "leftovers"


def random_events(rng, size):
    if (roll := rng.random()) < 0.8:
        return [key_event(rng.choice(KEYS))]
    if roll < 0.95:
        x, y, button = rng.randrange(size.width), rng.randrange(size.height), rng.choice([1, 1, 3])
        kinds = events.MouseDown, events.MouseMove, events.MouseUp
        return [kind(None, x, y, 0, 0, button, False, False, False, x, y) for kind in kinds]
    return [events.Resize(size := Size(*rng.choice(SIZES)), size)]


@pytest.mark.parametrize("seed", range(EFFORT))
@pytest.mark.parametrize("screen", SCREENS)
async def test_no_burst_crashes_it(screen, seed):
    rng = random.Random(f"{screen} {seed}")
    async with game(rng.choice(LEVELS)) as g:
        await g.press(*SCREENS[screen].split())
        for _ in range(2):
            for _ in range(rng.randint(1, 8)):
                for event in random_events(rng, g.app.size) * rng.choice([1, 1, 1, 3]):
                    g.app.post_message(copy.copy(event))
            await asyncio.sleep(rng.choice([0, 0.01, 0.05]))
        await asyncio.sleep(0.05)
        await g.settled()
        assert g.app.is_running or g.app.return_code == 0  # the palette can quit
