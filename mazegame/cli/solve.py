import click

from mazegame.cli import options
from mazegame.cli.drawing import draw_policy, draw_route, spelt
from mazegame.cli.output import say, say_json
from mazegame.cli.progress import busy
from mazegame.storage.catalog import load_solved
from mazegame.text import number, percent
from mazegame.training.settings import RULE_OPTIONS, Settings
from mazegame.world.legend import legend_text


@click.command("solve")
@click.argument("level")
@options.numbers(RULE_OPTIONS.values())
@options.as_json
def command(level: str, as_json: bool, **numbers: float | None) -> None:
    """Check a level and print its exact best route, or where moves slip its best moves."""
    with busy("Solving"):
        solution = load_solved(level, Settings().changed(**numbers).apply_to)
    found, rules = solution.level, solution.rules
    if as_json:
        facts = {
            "title": found.title,
            "rows": found.rows,
            "cols": found.cols,
            "start": found.start,
            "par": solution.par,
            "optimal_value": solution.optimal_value + 0.0,
            "outcome": solution.route.ending,
            "route": solution.path,
            "actions": solution.route.actions.tolist(),
            "states": rules.open_states,
        }
        if rules.slippery:
            by_state = zip(solution.policy.tolist(), solution.moves_left.tolist(), strict=True)
            facts["policy"] = [action if left else None for action, left in by_state]
            facts |= {"exit_chance": solution.exit_chance, "mean_moves": solution.expected_moves}
        say_json(facts)
        return
    say(f"{found.title} ({found.rows}x{found.cols})")
    if found.legend:
        say(f"legend: {legend_text(found.legend)}")
    if rules.slippery:
        title = f"The best move in each cell; the start is {found.start[0]},{found.start[1]}"
        say("\n".join(draw_policy(rules, solution.policy, solution.moves_left > 0, title, ".")))
    else:
        say(f"\n{draw_route(rules, solution.route.states.tolist())}")
        if len(set(solution.path)) < len(solution.path):
            say(f"\n{spelt(solution.route.actions)}")
    say(f"\nPar {solution.par}, optimal value {number(solution.optimal_value, 9)}")
    if rules.slippery:
        say(
            f"Moves slip. Par is without slips; the best play takes {solution.expected_moves:.1f}"
            f" moves on average, and gets out {percent(solution.exit_chance)} of the time."
        )
    elif solution.route.is_fatal:
        say("The best route is fatal: lower `trap`, or leave it out, to make leaving pay.")
