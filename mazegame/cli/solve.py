import click

from mazegame.cli import options
from mazegame.cli.drawing import draw_policy, draw_route, spelt
from mazegame.cli.output import say, say_json
from mazegame.cli.progress import busy
from mazegame.cli.values import ValueGrid
from mazegame.solving.solver import Solution
from mazegame.storage.catalog import load_solved
from mazegame.text import number, percent
from mazegame.training.settings import RULE_OPTIONS, Settings
from mazegame.world.legend import legend_text
from mazegame.world.numbers import format_wind


@click.command("solve", short_help="Check a level, and print its exact best play.")
@click.argument("level")
@click.option("--values", is_flag=True, help="Show the value of each cell.")
@click.option(
    "--iterations",
    type=click.IntRange(0, 10**6),
    metavar="K",
    help="Show them after K sweeps from 0.",
)
@click.option("--evaluate", type=click.Choice(["random"]), help="Show those of this policy.")
@options.numbers(RULE_OPTIONS.values())
@options.as_json
def command(
    level: str,
    values: bool,
    iterations: int | None,
    evaluate: str | None,
    as_json: bool,
    **numbers: float | None,
) -> None:
    """Check a level and print its exact best route, or where moves slip its best moves."""
    values = values or iterations is not None or evaluate is not None
    with busy("Solving"):
        solution = load_solved(level, Settings().changed(**numbers).apply_to, may_stay=values)
        grid = ValueGrid(solution, iterations, evaluate is not None) if values else None
    if as_json:
        say_json(_as_json(solution) | ({"values": grid.rows()} if grid else {}))
        return
    found = solution.level
    say(f"{found.title} ({found.rows}x{found.cols})")
    for key, text in ("legend", legend_text(found.legend)), ("wind", format_wind(found.wind)):
        if text:
            say(f"{key}: {text}")
    say("\n".join(grid.drawings()) if grid else _best_play(solution))
    say(f"\n{_verdict(solution)}")


def _as_json(solution: Solution) -> dict[str, object]:
    level, rules = solution.level, solution.rules
    facts: dict[str, object] = {
        "title": level.title,
        "rows": level.rows,
        "cols": level.cols,
        "start": level.start,
        "par": None if solution.stays else solution.par,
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
    return facts


def _best_play(solution: Solution) -> str:
    rules, route = solution.rules, solution.route
    if rules.slippery:
        title = "The best move in each cell; the start is {},{}".format(*rules.level.start)
        return "\n".join(draw_policy(rules, solution.policy, solution.moves_left > 0, title, "."))
    is_tangled = len(set(solution.path)) < len(solution.path) or rules.level.wind
    moves = f"\n\n{spelt(route.actions)}" if is_tangled else ""
    return f"\n{draw_route(rules, route.states.tolist())}{moves}"


def _verdict(solution: Solution) -> str:
    value = f"optimal value {number(solution.optimal_value, 9)}"
    if solution.stays:
        return f"The best plan is never to leave: {value}"
    lines = [f"Par {solution.par}, {value}"]
    if solution.rules.slippery:
        lines.append(
            f"Moves slip. Par is without slips; the best play takes {solution.expected_moves:.1f}"
            f" moves on average, and gets out {percent(solution.exit_chance)} of the time."
        )
    elif solution.route.is_fatal:
        lines.append("The best route is fatal: lower `trap`, or leave it out, to make leaving pay.")
    return "\n".join(lines)
