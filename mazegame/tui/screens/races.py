"""Choosing a race, and starting it."""

from dataclasses import replace
from functools import partial

from textual.content import Content

from mazegame.errors import MazeError
from mazegame.games.campaign import level_after
from mazegame.games.racing.mode import Entry, Mode
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.rivals import PERSONAS, Persona
from mazegame.solving.solver import Solution, solve
from mazegame.tui.screens.dialogs import Choice
from mazegame.tui.screens.race import Onward, RaceScreen
from mazegame.tui.shell import Shell


def race(game: Shell, kind: type[Mode], entry: Entry) -> None:
    """Raises `MazeError`, and leaves the present screen up, if that race cannot be run."""
    mode = kind(entry, game.scores)
    onward = Onward(
        other_race=partial(choose_race, game, entry.solution),
        next_level=partial(_race_on, game, mode),
        with_learner=lambda learner: race(game, kind, replace(entry, learner=learner)),
    )
    game.level = entry.solution.level
    game.go_to(lambda: RaceScreen(mode, onward))


def choose_race(game: Shell, solution: Solution) -> None:
    def start(kind: type[Mode], persona: Persona | None) -> None:
        try:
            race(game, kind, Entry(solution, persona=persona))
        except MazeError as error:
            game.complain(str(error))

    choices = []
    for kind in sorted(MODES.values(), key=lambda kind: kind.takes_rival):
        for persona in PERSONAS.values() if kind.takes_rival else [None]:
            about = kind.pitch
            if persona:
                about = f"({persona.face[0]}.{persona.face[1]}) {persona.name}, {persona.key}"
            if progress := kind.progress(game.scores, solution.level, persona):
                about += f", {progress}"
            label = Content.assemble((f"{kind.title:<19}", "bold"), about)
            choices.append((label, partial(start, kind, persona)))
    game.push_screen(Choice(f"Race on {solution.level.title}", choices))


def _race_on(game: Shell, mode: Mode) -> None:
    solution = solve(level_after(mode.solution.level, game.scores))
    race(game, type(mode), replace(mode.entry, solution=solution, agent=None))
