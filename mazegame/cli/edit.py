import click

from mazegame.cli import options
from mazegame.cli.screens import open_game
from mazegame.storage.document import Document
from mazegame.world.level import parse_size
lazy from mazegame.tui.screens.editor import edit


@click.command("edit")
@click.argument("file", required=False)
@click.option("--size", metavar="ROWSxCOLS", help="The size of a new level, or a new size.")
@options.ascii_only
def command(file: str | None, size: str | None, ascii_only: bool) -> int:
    """Draw a level, or change one.

    FILE is a level or a new file's name. Without it, the level is saved among your own.
    """
    document = Document.named(file, None if size is None else parse_size(size))
    return open_game(lambda game: edit(game, document), ascii_only)
