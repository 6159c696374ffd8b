from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.errors import MazeError
from mazegame.storage.agents import load_agent
from mazegame.storage.exports import write_history, write_q_table
from mazegame.storage.files import check_output, is_same_file


@click.command("export")
@click.argument("file", metavar="AGENT", type=options.FILE)
@click.option("--history", type=options.FILE, help="Write each episode's reward and moves here.")
@click.option("--q-table", type=options.FILE, help="Write each cell's Q-values here.")
@options.force
def command(file: Path, history: Path | None, q_table: Path | None, force: bool) -> None:
    """Write an agent's history or Q-table as CSV."""
    tables = (history, write_history), (q_table, write_q_table)
    wanted = {path: write for path, write in tables if path}
    if not wanted or (history and q_table and is_same_file(history, q_table)):
        raise MazeError("give --history FILE, --q-table FILE, or both with different files")
    for path in wanted:
        if is_same_file(path, file):
            raise MazeError(f"{path}: this is the agent itself: choose another name")
        check_output(path, force)
    with busy("Exporting"):
        agent = load_agent(file)
        for path, write in wanted.items():
            write(agent, path)
