import heapq

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegame import Level, MazeError, generate, load_level, solve
from mazegame.solving.judge import is_solved, judge
from mazegame.solving.sweeps import PLANNERS
from mazegame.world.tiles import TRAP
from tests.helpers import actions, level


@pytest.mark.parametrize(
    ("name", "numbers", "par", "value"),
    [
        ("treasure-hunt", {}, 4, 7),
        ("rat-maze", {}, 24, -13),
        ("frozen-lake", {}, 6, 0.542025932),
        ("frozen-lake", {"gamma": 0.9}, 6, 0.068890905),
        ("frozen-lake", {"gamma": 1}, 6, 14 / 17),
        ("frozen-lake-8x8", {}, 14, 0.414640362),
        ("cliff-walk", {}, 13, -13),
        ("dyna-maze", {}, 14, 0.95**13),
        ("dyna-maze", {"gamma": 1}, 14, 1),
        ("four-by-three", {}, 5, 0.745308),
        ("four-by-three", {"exit": 0.96, "trap": -1.04}, 5, 0.705308),
    ],
)
def test_worlds_with_known_answers(name, numbers, par, value):
    solution = solve(load_level(name).with_numbers(**numbers))
    assert (solution.par, solution.optimal_value) == (par, pytest.approx(value, abs=1e-6))


def test_par_is_the_best_route_and_the_shortest_of_equals():
    assert solve(level("SMMG/....")).par == 5
    assert solve(level("SMG/...")).par == 2  # round the mud is worth 7 too


def test_the_default_trap_never_beats_walking_out():
    corridor = "TS" + "." * 40 + "G"
    assert solve(level(corridor)).rules.reward_for(TRAP) == -40 + 10 - 10
    slippery = solve(level(corridor, slip=0.5))
    assert slippery.optimal_value > slippery.rules.reward_for(TRAP)
    assert solve(level(corridor, trap=-10)).route.ending == "trap"


@pytest.mark.parametrize(
    "numbers",
    [
        {"step": 1},
        {"bump": 0.5},
        {"step": 1, "gamma": 0.99},
        {"step": 0, "exit": -1, "gamma": 1},
        {"step": 0, "exit": 0},
        {"exit": -50, "gamma": 0.5},
        {"step": 0.1, "slip": 0.1},
    ],
)
def test_rewards_for_never_leaving_are_refused(numbers):
    with pytest.raises(MazeError, match="never leaving"):
        solve(level("S..G", **numbers))


def brute_force(rows):
    """The least cost and then the fewest moves, by a search that shares nothing with the solver."""
    frontier, seen = [(0, 0, 0, 0, False)], set()
    while frontier:
        cost, moves, row, col, key = heapq.heappop(frontier)
        if rows[row][col] == "G":
            return moves, -cost + 1 + 10
        if (row, col, key) in seen:
            continue
        seen.add((row, col, key))
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            tile = rows[r][c] if 0 <= r < 4 and 0 <= c < 5 else "#"
            if tile == "C":
                heapq.heappush(frontier, (cost + 2, moves + 1, 0, 0, key))
            elif tile not in "#T" and (key or tile != "D"):
                price = 3 if tile == "M" else 1
                heapq.heappush(frontier, (cost + price, moves + 1, r, c, key or tile == "K"))
    return None


inner_cells = st.lists(st.sampled_from("....#MKDDTC"), min_size=18, max_size=18).map("".join)


def rows_of(cells):
    return [f"S{cells}G"[start : start + 5] for start in range(0, 20, 5)]


@settings(max_examples=300)
@given(inner_cells)
def test_it_agrees_with_brute_force_on_levels_with_keys(cells):
    rows = rows_of(cells)
    if (expected := brute_force(rows)) is None:
        with pytest.raises(MazeError, match="no route"):
            solve(level("/".join(rows), cliff=-2))
    else:
        solution = solve(level("/".join(rows), cliff=-2))
        assert (solution.par, solution.optimal_value) == expected


@given(inner_cells, st.sampled_from([0, 0.2, 0.7]), st.sampled_from([0.8, 0.97, 1]))
def test_its_values_satisfy_the_bellman_equation(cells, slip, gamma):
    try:
        solution = solve(level("/".join(rows_of(cells)), slip=slip, gamma=gamma))
    except MazeError:
        return
    backed_up = solution.rules.action_values(solution.values, solution.live).max(axis=1)
    assert backed_up == pytest.approx(solution.values[solution.live], rel=1e-8, abs=1e-8)


def test_a_slippery_level_too_large_for_a_dense_matrix():
    solution = solve(generate(41, 41, 1, "rooms", traps=0.03).with_numbers(slip=0.2))
    backed_up = solution.rules.action_values(solution.values, solution.live).max(axis=1)
    assert backed_up == pytest.approx(solution.values[solution.live], rel=1e-8)


@pytest.mark.parametrize(
    ("policy", "numbers", "outcome", "value"),
    [
        ("rrr", {}, "exit", 9),
        ("rll", {}, "loop", -np.inf),
        ("rll", {"gamma": 0.5}, "loop", -2),
        ("ruu", {"gamma": 0.5}, "loop", -1 + 0.5 * -10),
        ("lll", {"slip": 0.2}, "loop", -np.inf),
        ("lll", {"slip": 0.2, "step": 0, "bump": 0, "gamma": 1}, "loop", 0),
        ("rrr", {"slip": 0.5}, "exit", 9 - 5 - 5),
    ],
)
def test_the_exact_value_of_a_policy(policy, numbers, outcome, value):
    greedy = judge(solve(level("S.G", **numbers)), np.eye(4)[actions(policy)])
    assert (greedy.outcome, greedy.value) == (outcome, pytest.approx(value))
    assert greedy.solved == (policy == "rrr")


def test_a_detour_is_not_solved_even_when_the_discount_hides_its_cost():
    solution = solve(level("S" + "." * 400 + "G/" + "." * 402, gamma=0.9))
    q = np.eye(4)[solution.policy]
    assert is_solved(solution, q)
    q[0] = np.eye(4)[1]
    assert not is_solved(solution, q)


@pytest.mark.parametrize("planner", PLANNERS)
@pytest.mark.parametrize("rows", ["S.#./..T./#..G", "S~~G/.T~.", "KS.DG/.#.#."])
def test_the_planners_converge_on_the_exact_values(planner, rows):
    solution = solve(level(rows))
    *_, last = PLANNERS[planner](solution)
    exact = solution.evaluate("random") if planner == "Policy evaluation" else solution.values
    assert last.values[solution.live] == pytest.approx(exact[solution.live], 1e-8, abs=1e-6)


@pytest.mark.parametrize(("far_exit", "solved"), [(0.995, True), (0.98, False)])
def test_where_moves_slip_solved_is_within_one_percent(far_exit, solved):
    """With free bumps and slips, the way left is worth `far_exit` times the way right."""
    solution = solve(level("TSG", slip=0.2, step=0, bump=0, exit=1, trap=far_exit, gamma=1))
    assert is_solved(solution, np.eye(4)[actions("lll")]) == solved


@pytest.mark.parametrize("options", [{"slip": 0.1}, {}])
def test_a_level_that_slips_has_a_limit(options):
    grid = np.full((1100, 1100), "." if options else "~")
    grid[-1, -1] = "G"
    with pytest.raises(MazeError, match="1,100,000 open cells"):
        solve(Level.from_array(grid, **options))
