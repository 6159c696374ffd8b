from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.cli.screens import level_and_agent, open_game
from mazegame.storage import catalog


@click.command("play")
@click.argument("level", required=False)
@click.option("--agent", "file", type=options.FILE, help="Open a trained agent.")
@options.ascii_only
def command(level: str | None, file: Path | None, ascii_only: bool) -> int:
    """Open a level, with you in control.

    LEVEL is a built-in name, one of your own levels or a path.
    """
    from mazegame.tui.play.screen import continue_campaign, play

    if level is None and file is None:
        return open_game(continue_campaign, ascii_only)
    with busy("Solving"):
        solution, agent = level_and_agent(level, file, catalog.CAMPAIGN[0])
    return open_game(lambda game: play(game, solution, agent), ascii_only)
