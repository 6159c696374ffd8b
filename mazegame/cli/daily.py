from datetime import date

import click

from mazegame.cli import options
from mazegame.cli.output import say
from mazegame.cli.screens import open_game
from mazegame.games.daily import parse_day, puzzle_of
from mazegame.solving.solver import solve
from mazegame.storage.formats.writer import level_text
lazy from mazegame.tui.play.daily import play_daily


@click.command("daily")
@click.option("--date", "day", metavar="YYYY-MM-DD", help="Default: today, where you are.")
@click.option("--print", "as_text", is_flag=True, help="Write it as a level, with no screen.")
@options.ascii_only
def command(day: str | None, as_text: bool, ascii_only: bool) -> int:
    """Play the day's cat puzzle, the same for everyone."""
    chosen = date.today() if day is None else parse_day(day)
    level = puzzle_of(chosen)
    if as_text:
        say(level_text(level), newline=False)
        return 0
    return open_game(lambda game: play_daily(game, chosen, solve(level)), ascii_only)
