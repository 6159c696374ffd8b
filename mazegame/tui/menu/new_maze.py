"""The form that has a maze made."""

from functools import partial

from mazegame.errors import MazeError
from mazegame.generators.mazes import CAT_STYLE, STYLES, generate
from mazegame.solving.solver import Solution, solve
from mazegame.storage.document import Document
from mazegame.training.trainer import new_seed
from mazegame.tui.play.screen import play
from mazegame.tui.screens.dialogs import Form
from mazegame.tui.shell import Shell
from mazegame.world.level import parse_size
from mazegame.world.numbers import parse_number

_FIELDS = {
    "size": ("", "rows x columns: 15x23, or 8x8 with a cat"),
    "style": ("", ", ".join([*STYLES, CAT_STYLE])),
    "seed": ("", "any"),
    "traps": ("", "a share, such as 0.05"),
    "ice": ("", "a share, such as 0.15"),
    "keys": ("", "yes or no"),
}


def ask_for_new_maze(game: Shell) -> None:
    game.push_screen(Form("New maze", _FIELDS, _make_maze, partial(_keep_and_play, game)))


def _keep_and_play(game: Shell, solution: Solution) -> None:
    try:
        Document(solution.level).save(solution.level)
    except MazeError as error:  # it can be played unsaved, and its title has the seed
        game.complain(f"This maze is not added to your levels. {error}")
    play(game, solution)


def _make_maze(answers: dict[str, str]) -> Solution:
    style, seed = answers["style"].lower() or "corridors", answers["seed"] or str(new_seed())
    size = parse_size(answers["size"] or ("8x8" if style == CAT_STYLE else "15x23"))
    if not seed.isdecimal() or len(seed) > 19:
        raise MazeError("the seed must be a whole number")
    traps, ice = (parse_number(name, answers[name] or "0") for name in ("traps", "ice"))
    keys = answers["keys"].lower()
    if keys not in ("", "y", "yes", "n", "no"):
        raise MazeError("keys must be yes or no")
    return solve(generate(*size, int(seed), style, traps, ice, keys.startswith("y")))
