from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.cli.screens import learner_for_screen, level_and_agent, open_game
from mazegame.errors import MazeError
from mazegame.games.racing.mode import RaceRequest
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.rivals import PERSONAS, persona_named
from mazegame.storage.scouts import load_scout
from mazegame.training.trainer import new_seed
lazy from mazegame.tui.racing.choosing import race


@click.command("race")
@click.argument("level", required=False)
@click.option("--mode", type=click.Choice(list(MODES)), default="moves", help="Default: moves.")
@click.option("--rival", metavar="NAME", help=f"{', '.join(PERSONAS)}. Default: easy.")
@click.option(
    "--agent", "file", type=options.FILE, help="Race an agent or scout of yours, or a table."
)
@options.action_order
@options.screen_learner
@options.seed
@options.ascii_only
def command(
    level: str | None,
    mode: str,
    rival: str | None,
    file: Path | None,
    actions: str | None,
    learner: str | None,
    seed: int | None,
    ascii_only: bool,
) -> int:
    """Race an agent to the exit.

    \b
    moves  each move of yours gives the rival one
    heats  it learns from blank while you think; each puzzle won brings a harder one
    clock  it runs at its own pace, and you at yours
    fog    a descent through fresh mazes, against a scout (takes no LEVEL)
    ghost  your own best run
    """
    kind, persona = MODES[mode], None if rival is None else persona_named(rival)
    for option, given, is_taken in (
        ("--rival", rival, kind.takes_rival),
        ("--agent", file, kind.takes_agent or kind.takes_scout),
        ("--learner", learner, kind.takes_learner),
    ):
        if given is not None and not is_taken:
            raise MazeError(f"{mode} has a rival of its own: leave out {option}")
    if level and not kind.takes_level:
        raise MazeError(f"{mode} is played on a fresh maze: leave the level out, or share a --seed")
    if learner and file:
        raise MazeError("an agent is trained already: leave out --learner, or --agent")
    algorithm = None if learner is None else learner_for_screen(learner)
    resumes, seed = seed is None, new_seed() if seed is None else seed
    scout = load_scout(file) if file and kind.takes_scout else None
    file = None if scout else file
    with busy("Solving"):
        solution, agent = level_and_agent(level, file, actions, lambda: kind.usual_level(seed))
    request = RaceRequest(solution, seed, persona, agent, algorithm, scout, resumes)
    return open_game(lambda game: race(game, kind, request), ascii_only)
