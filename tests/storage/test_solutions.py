import numpy as np
import pytest

from mazegame import generate, solve
from mazegame.arrays import row_maxima
from mazegame.solving import solver
from mazegame.storage import places


@pytest.fixture(autouse=True)
def every_level_is_large(monkeypatch):
    monkeypatch.setattr("mazegame.storage.solutions._FEWEST_CELLS", 0)


def icy(seed=1, side=9):
    return generate(side, side, seed=seed, style="loops", ice=0.3, traps=0.05)


def facts(solution):
    arrays = solution.values, solution.policy, solution.q, solution.rules.rewards
    figures = solution.path, solution.exit_chance, solution.expected_moves
    return [array.tobytes() for array in arrays], figures


def test_the_second_time_it_is_not_solved_again(monkeypatch):
    first = solve(icy())
    assert solve(icy().with_numbers(ice=0.1)).optimal_value > first.optimal_value
    monkeypatch.delattr(solver, "solve")
    assert facts(solve(icy())) == facts(first)


def test_a_damaged_answer_or_no_folder_changes_nothing(home, monkeypatch):
    first = solve(icy())
    (kept,) = places.solutions().iterdir()
    kept.write_bytes(kept.read_bytes().replace(first.values.tobytes()[80:160], bytes(80)))
    assert facts(solve(icy())) == facts(first)
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept))
    assert facts(solve(icy())) == facts(first)


def test_only_the_latest_are_kept():
    for seed in range(10):
        solve(icy(seed))
    assert len(list(places.solutions().iterdir())) == 8


def test_the_short_cuts_for_large_levels_end_at_the_bellman_equation():
    solution = solver.solve(icy(side=151))
    assert len(solution.live) > 10_000
    best = row_maxima(solution.q[solution.live])
    np.testing.assert_allclose(best, solution.values[solution.live], rtol=1e-9)
