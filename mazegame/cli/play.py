from pathlib import Path

import click

from mazegame.cli import options
from mazegame.cli.progress import busy
from mazegame.cli.screens import learner_for_screen, level_and_agent, open_game
from mazegame.storage.catalog import load_level
from mazegame.storage.chapters import CAMPAIGN
lazy from mazegame.setting_up import agent_for
lazy from mazegame.tui.play.screen import continue_campaign, play


@click.command("play")
@click.argument("level", required=False)
@click.option("--agent", "file", type=options.FILE, help="Open a trained agent, or a table.")
@options.action_order
@options.screen_learner
@options.ascii_only
def command(
    level: str | None, file: Path | None, actions: str | None, learner: str | None, ascii_only: bool
) -> int:
    """Open a level, with you in control.

    LEVEL is a built-in name, one of your own levels or a path.
    """
    if (level, file, actions, learner) == (None,) * 4:
        return open_game(continue_campaign, ascii_only)
    algorithm = None if learner is None else learner_for_screen(learner)
    with busy("Solving"):
        solution, agent = level_and_agent(level, file, actions, lambda: load_level(CAMPAIGN[0]))
        if agent and algorithm:
            agent = agent_for(agent, algorithm, None, {})
    return open_game(lambda game: play(game, solution, agent or algorithm), ascii_only)
