import click

from mazegame.cli import options
from mazegame.cli.drawing import draw_route
from mazegame.cli.output import say, say_json
from mazegame.cli.progress import busy
from mazegame.storage.catalog import load_solved
from mazegame.text import number


@click.command("solve")
@click.argument("level")
@options.as_json
def command(level: str, as_json: bool) -> None:
    """Check a level and print its exact best route."""
    with busy("Solving"):
        solution = load_solved(level)
    found, route = solution.level, solution.route
    if as_json:
        say_json({
            "title": found.title, "rows": found.rows, "cols": found.cols, "start": found.start,
            "par": solution.par, "optimal_value": solution.optimal_value + 0.0,
            "outcome": route.ending, "route": solution.path,
        })  # fmt: skip
        return
    say(f"{found.title} ({found.rows}x{found.cols})\n")
    say(draw_route(solution.rules, route.states.tolist()))
    say(f"\nPar {solution.par}, optimal value {number(solution.optimal_value, 9)}")
    if solution.rules.slippery:
        moves = f"{solution.expected_moves:.1f}"
        say(f"Moves slip. Par is without slips; the best play takes {moves} moves on average.")
    if route.ending == "trap":
        say("The best route ends in a trap: lower `trap`, or leave it out, to make leaving pay.")
