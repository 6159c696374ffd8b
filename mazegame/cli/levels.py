import click

from mazegame.cli import options
from mazegame.cli.output import say, say_json, table, tell
from mazegame.errors import MazeError
from mazegame.storage import catalog, places
from mazegame.text import printable


@click.command("levels")
@options.as_json
def command(as_json: bool) -> None:
    """List the built-in levels and your own."""
    found = []
    for entry in catalog.entries():
        try:
            found.append((entry, entry.load()))
        except MazeError as error:
            tell(f"mazegame: skipped {error}")
    if as_json:
        say_json(
            [
                {
                    "name": entry.name,
                    "title": level.title,
                    "rows": level.rows,
                    "cols": level.cols,
                    "about": level.about,
                    "built_in": entry.built_in,
                }
                for entry, level in found
            ]
        )
        return
    rows = [[printable(e.name), f"{level.rows}x{level.cols}", level.title] for e, level in found]
    say(table([["name", "size", "title"], *rows], left=3))
    say(f"\nYour own levels go in {printable(places.user_levels())}")
