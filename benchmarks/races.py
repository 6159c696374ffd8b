"""Seeded races against a model player, who makes a share of wrong moves but takes no fatal one."""

import numpy as np

from benchmarks.measure import report
from mazegame import Level, generate, solve
from mazegame.games.racing.heats import Heat, Heats
from mazegame.games.racing.mode import RaceRequest
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.race import Verdict
from mazegame.games.racing.rivals import PERSONAS
from mazegame.storage.chapters import CAMPAIGN
from mazegame.storage.scores import Scores
from mazegame.training.settings import Settings
from mazegame.world.tiles import Effect, Tile
from mazegame.world.walk import Walk

WRONG = (0.0, 0.1, 0.25)


def ready(mode):
    for _ in mode.prepare():
        pass
    return mode.race


def wins(race, wrong, rng):
    solution = race.solution
    while race.verdict is None:
        state = race.you.state
        action = best = int(solution.policy[state])
        safe = [
            a for a in range(4) if a != best and solution.rules.effect[state, a] < Effect.RESTART
        ]
        if safe and rng.random() < wrong:
            action = rng.choice(safe)
        race.move(action)
    return race.verdict is Verdict.WIN


def alone(race, rng):
    walk = Walk(race.solution.rules, np.random.PCG64(rng.integers(2**32)))
    while not walk.terminated:
        walk.move(race.rival.choose(walk.state))
    return walk.moves / race.solution.par


def heats():
    """How long the person has: the rival's steps to its first way out, by heat."""
    steps = []
    for seed in range(20):
        mode = Heats(RaceRequest(solve(Heats.usual_level(seed)), seed), Scores(print))
        steps.append([])
        for heat in range(1, 7):
            mode.heat.let_rival_learn(10**5)
            steps[-1].append(mode.heat.rival.steps)
            mode.heat = Heat(mode.heat.solution, Settings(), seed)
            for action in mode.heat.solution.route.actions:
                mode.heat.move(action)
            if heat < 6:
                mode.go_on(mode.next_puzzle())
    for heat, median in enumerate(np.median(steps, axis=0), 1):
        report(f"heat {heat}: the rival's steps to its first way out, median", median)


def figures(solution, races, rng):
    """By rival, moves over par and the win rates."""
    row = []
    for persona in PERSONAS.values():
        mode = MODES["moves"](RaceRequest(solution, 1, persona), Scores(print))
        row.append(np.mean([alone(ready(mode), rng) for _ in range(races)]))
        row += [np.mean([wins(ready(mode), w, rng) for _ in range(races)]) for w in WRONG]
    return row


def show(name, row):
    rivals = (
        f"{row[i]:5.2f} " + "/".join(f"{100 * w:3.0f}" for w in row[i + 1 : i + 4])
        for i in range(0, 16, 4)
    )
    print(f"  {name:<16}{' '.join(rivals)}", flush=True)


def fog_win(seed, rng):
    """A player who heads for the nearest unseen cell until the exit is in sight."""
    mode = MODES["fog"](RaceRequest(solve("first-steps"), seed), Scores(print))  # its first floor
    race = ready(mode)
    level = race.solution.level
    while race.verdict is None:
        seen = race.seen(mode.sight)
        found = (level.grid[seen] == Tile.EXIT).any()
        guess = np.where(seen, level.grid, Tile.FLOOR if found else Tile.EXIT)
        best = solve(Level(guess)).policy[race.you.state]
        race.move(int(best if rng.random() > 0.1 else rng.integers(4)))
    return race.verdict is Verdict.WIN


def main():
    rng, in_order = np.random.default_rng(1), []
    print("  Moves over par, then the % that a player with 0/10/25% wrong moves wins.")
    print(f"  {'':<17}{''.join(f'{key:<18}' for key in PERSONAS)}")
    for name in CAMPAIGN:
        if (solution := solve(name)).level.has(Tile.CAT):
            continue  # there one wrong move is often the last
        show(name, row := figures(solution, 100, rng))
        if solution.par >= 10 and not solution.rules.slippery:
            in_order.append(row[0] > row[4] > row[8] > row[12])
    styles = ("corridors", "loops", "rooms", "caves")
    rows = [figures(solve(generate(15, 21, s, styles[s % 4])), 20, rng) for s in range(100)]
    show("100 generated", mean := np.mean(rows, axis=0))
    in_order += [row[0] > row[4] > row[8] > row[12] for row in rows]
    report("share of levels with the rivals in order", np.mean(in_order), at_least=1)
    report("a player with 10% wrong moves beats easy", mean[2], at_least=0.8)
    heats()
    report("the same player wins in fog", np.mean([fog_win(seed, rng) for seed in range(60)]))
