"""Choosing a race, and starting it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from mazegame.errors import MazeError
from mazegame.games.campaign import level_after
from mazegame.games.racing.heats import Heats
from mazegame.games.racing.mode import Mode, RaceRequest, SideBySide
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.rivals import PERSONAS, Persona
from mazegame.solving.solver import Solution, solve
from mazegame.storage.scores import Scores
from mazegame.training.trainer import new_seed
from mazegame.tui.racing.heats import HeatsScreen
from mazegame.tui.racing.screen import Onward, RaceScreen
from mazegame.tui.screens.dialogs import Dialog
from mazegame.tui.shell import Shell, Workspace
from mazegame.tui.widgets.parts import Stepper
from mazegame.world.level import Level


def race(game: Shell, kind: type[Mode], request: RaceRequest) -> None:
    """Raises `MazeError`, and leaves the present screen up, if that race cannot be run."""
    mode = kind(request, game.scores)
    onward = Onward(
        other_race=partial(choose_race, game, request.solution, kind),
        next_level=partial(_race_on, game, mode),
        with_learner=lambda learner: _try_race(game, kind, replace(request, learner=learner)),
    )
    game.level = request.solution.level
    game.go_to(partial(_screen_for, mode, onward))


def choose_race(game: Shell, solution: Solution | None, kind: type[Mode] = Heats) -> None:
    start = partial(start_race, game, solution)
    game.push_screen(RaceChooser(solution.level if solution else None, kind, game.scores, start))


def start_race(
    game: Shell, solution: Solution | None, kind: type[Mode], persona: Persona | None = None
) -> None:
    """With no level, each mode has its usual one."""
    seed = new_seed()
    request = RaceRequest(solution or solve(kind.usual_level(seed)), seed, persona, resumes=True)
    _try_race(game, kind, request)


def _try_race(game: Shell, kind: type[Mode], request: RaceRequest) -> None:
    try:
        race(game, kind, request)
    except MazeError as error:
        game.complain(str(error))


def _screen_for(mode: Mode, onward: Onward) -> Workspace:
    if isinstance(mode, SideBySide):
        return RaceScreen(mode, onward)
    assert isinstance(mode, Heats)
    return HeatsScreen(mode, onward)


def _race_on(game: Shell, mode: Mode) -> None:
    if level := level_after(mode.solution.level, game.scores):
        _try_race(game, type(mode), replace(mode.request, solution=solve(level), agent=None))
    else:
        game.open_menu()


class RaceChooser(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,a,h", "shift(-1)", priority=True),
        Binding("right,d,l", "shift(1)", priority=True),
    ]

    def __init__(
        self,
        level: Level | None,
        kind: type[Mode],
        scores: Scores,
        start: Callable[[type[Mode], Persona | None], None],
    ) -> None:
        super().__init__()
        self._level, self._scores, self._start = level, scores, start
        self._kinds, self._personas = list(MODES.values()), list(PERSONAS.values())
        self._modes = OptionList(*(each.title for each in self._kinds), compact=True)
        self._modes.highlighted = self._kinds.index(kind)
        self._rival, self._about = Stepper("Rival", id="opponent", room=26), Static(id="about")
        self._rival.can_focus = False

    def compose(self) -> ComposeResult:
        title = f"Race on {self._level.title}" if self._level else "Race"
        with self.box(title, ""):
            yield from (self._modes, self._rival, self._about)

    def on_mount(self) -> None:
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def on_option_list_option_selected(self) -> None:
        if self.close():
            self._start(self._kind, self._personas[0] if self._kind.takes_rival else None)

    def on_stepper_shifted(self, event: Stepper.Shifted) -> None:
        self.action_shift(event.by)

    def action_shift(self, by: int) -> None:
        self._personas = self._personas[by:] + self._personas[:by]
        self._show()

    @property
    def _kind(self) -> type[Mode]:
        return self._kinds[self._modes.highlighted or 0]

    def _show(self) -> None:
        kind, persona = self._kind, self._personas[0]
        self._rival.visible = kind.takes_rival
        keys = f"↑↓ mode{' · ←→ rival' * kind.takes_rival} · enter race · esc cancel"
        self.query_one(".dialog").border_subtitle = Content(keys)
        self._rival.show(f"({persona.face[0]}.{persona.face[1]}) {persona.name}, {persona.key}")
        rival = f"{persona.name} {kind.about_rival(persona)}. " if kind.takes_rival else ""
        progress = kind.progress(self._scores, self._level, persona).capitalize()
        self._about.update(
            Content.assemble(rival, (progress, "bold $text-accent"), "\n", kind.rules)
        )
