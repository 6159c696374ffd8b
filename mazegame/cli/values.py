"""`solve --values`: a number for each cell."""

import math
from collections.abc import Iterator
from itertools import compress

import numpy as np

from mazegame.arrays import Floats, Ints
from mazegame.cli.drawing import ARROWS, WIDEST
from mazegame.solving.solver import NEVER_OUT, Solution
from mazegame.solving.sweeps import after_sweeps
from mazegame.text import count, number
from mazegame.training.views import boards
from mazegame.world.states import Situation
from mazegame.world.tiles import TILES, Effect, Tile

_TIE = 1e-9  # of the best move's worth


class ValueGrid:
    def __init__(self, solution: Solution, iterations: int | None, at_random: bool) -> None:
        self._rules = rules = solution.rules
        self._title = "Values of moving at random" if at_random else "Optimal values"
        if iterations is not None:
            values = after_sweeps(rules, iterations, at_random=at_random)
            self._title = (
                f"{self._title if at_random else 'Values'} after {count(iterations, 'sweep')}"
            )
        else:
            values = solution.evaluate("random") if at_random else solution.values
        self._values = np.where(rules.standable, values, np.nan)

    def rows(self) -> list[list[float | None]]:
        """At the start. None where no rat can be, or where it can never get out."""
        values = self._on_board(*next(boards(self._rules)))
        return [
            [each + 0.0 if each > NEVER_OUT else None for each in row] for row in values.tolist()
        ]

    def drawings(self) -> Iterator[str]:
        rules, level = self._rules, self._rules.level
        if max(level.grid.shape) > WIDEST:
            yield "\nThe maze is too large to draw here: add --json."
            return
        known = np.nan_to_num(self._values.clip(NEVER_OUT))
        for situation, states in boards(rules):
            worth = rules.action_values(known, states.ravel()).reshape(*states.shape, -1)
            is_best = np.isclose(worth, worth.max(axis=2, keepdims=True), rtol=_TIE, atol=0)
            values = self._on_board(situation, states)
            has_moves = rules.standable[states] & ~np.isnan(values)
            most = int(is_best[has_moves].sum(axis=1).max(initial=1))
            cells = [[mark.ljust(most) for mark in row] for row in level.lines()]
            for row, col in np.argwhere(has_moves):
                value = values[row, col] if values[row, col] > NEVER_OUT else -math.inf
                arrows = "".join(compress(ARROWS, is_best[row, col]))
                cells[row][col] = f"{number(round(value, 4), 5)} {arrows:<{most}}"
            width = max(len(cell) for row in cells for cell in row)
            lines = ("  ".join(cell.rjust(width) for cell in row).rstrip() for row in cells)
            caption = f"{situation.caption(self._title)}, and the best moves by them"
            yield "\n".join(["", caption, *lines])

    def _on_board(self, situation: Situation, states: Ints) -> Floats:
        """An ending is worth 0. A rat on the key has the key."""
        space, values = self._rules.space, self._values[states]
        tiles = space.tiles(situation)
        with_key = situation._replace(has_key=True)
        for row, col in np.argwhere(np.isnan(values) & (tiles == Tile.KEY)).tolist():
            values[row, col] = self._values[space.state((row, col), with_key)]
        ends = [tile for tile in Tile if TILES[tile].outcome.effect >= Effect.DEATH]
        return np.where(np.isin(tiles, ends), 0.0, values)
