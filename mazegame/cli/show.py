from pathlib import Path

import click

from mazegame.cli import options, report, scout_report
from mazegame.cli.drawing import CURVE_COLUMNS, draw_curve, draw_policy, spelt
from mazegame.cli.output import say, say_json
from mazegame.cli.progress import busy
from mazegame.errors import MazeError
from mazegame.storage.agents import load_agent
from mazegame.storage.scouts import is_scout_file, load_scout


@click.command("show", short_help="Report on a saved agent or scout.")
@click.argument("file", metavar="AGENT", type=options.FILE)
@click.option("--q-table", is_flag=True, help="Add the Q-values of every cell.")
@click.option("--walk", is_flag=True, help="Add the greedy walk, move by move.")
@options.as_json
def command(file: Path, q_table: bool, walk: bool, as_json: bool) -> None:
    """Report on a saved agent or scout, also while it is being trained."""
    if is_scout_file(file):
        _show_scout(file, as_json, has_table=q_table or walk)
        return
    with busy("Reading the agent"):
        agent = load_agent(file)
    greedy = agent.greedy()
    if as_json:
        facts = report.as_json(agent, greedy)
        if q_table:
            facts["q"] = agent.q.tolist()
        if walk:
            facts["walk"] = [agent.rules.space.cell(state) for state in greedy.states]
        say_json(facts)
        return
    say(f"{report.heading(agent)}\n\n{report.summary(agent, greedy)}")
    if agent.episodes:
        say(f"\nMean reward\n{draw_curve(agent.history.curve(CURVE_COLUMNS)[1], agent.episodes)}")
    if report.is_drawable(agent):
        policy, tried = agent.snapshot().policy(), agent.snapshot().has_tried()
        say("\n".join(draw_policy(agent.rules, policy, tried, "Policy (? is never tried)")))
        if agent.rules.space.opening.cats and greedy.exit_chance is None:
            say(f"\nGreedy moves\n{spelt(greedy.actions)}")
        if report.has_seen_the_shortest(agent, greedy):
            say("\n".join(report.shortest_path(agent)))
    else:
        say("\nThe maze is too large to draw here: `mazegame plot` draws it.")
    if q_table:
        say(report.q_table(agent))
    if walk:
        say("\n".join(report.walk(agent, greedy)))


def _show_scout(file: Path, as_json: bool, has_table: bool) -> None:
    if has_table:
        raise MazeError("a scout has no table and no level: leave out --q-table and --walk")
    scout = load_scout(file)
    if as_json:
        say_json(scout_report.as_json(scout))
    else:
        say(f"{scout}\n\n{scout_report.summary(scout)}")
