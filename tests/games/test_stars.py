import pytest

from mazegame import solve
from mazegame.games.attempt import Attempt
from mazegame.games.stars import BEST_RUN, Run
from mazegame.world.tiles import BUMP
from tests.helpers import actions, level


@pytest.mark.parametrize(
    ("rows", "numbers", "moves", "wasted", "stars"),
    [
        ("S.G", {}, "rr", 0, 3),
        ("S.G", {}, "urr", 1, 2),
        ("S.G", {}, "uurr", 2, 1),
        ("S...G", {}, "rlrrrr", 2, 2),
        ("S...G", {}, "urlrrrr", 3, 1),
        ("SMMG/....", {}, "rrr", 2, 2),
        ("SMMG/....", {}, "drrru", 0, 3),
        ("SMG/...", {}, "drru", 0, 3),
        ("CS.G", {}, "lrr", 100, 1),
        ("S...G", {"step": 0, "gamma": 0.5}, "rlrrrr", 1.5, 2),
        ("S...G", {"step": 0, "gamma": 1}, "rlrrrr", 2, 2),
    ],
)
def test_stars_are_for_the_moves_wasted(rows, numbers, moves, wasted, stars):
    attempt = Attempt(solve(level(rows, **numbers)), 1)
    for action in actions(moves):
        attempt.walk.move(action)
    assert (attempt.run.wasted(attempt.solution), attempt.run.stars) == (wasted, stars)


def runs_on_the_tightrope(choose):
    solution = solve("tightrope")
    for seed in range(40):
        attempt = Attempt(solution, seed)
        while not attempt.walk.terminated:
            attempt.walk.move(choose(solution, attempt.walk.state))
        if attempt.run:
            yield attempt.run


def test_luck_wins_no_star_and_costs_none():
    careful = list(runs_on_the_tightrope(lambda solution, state: int(solution.policy[state])))
    reckless = list(runs_on_the_tightrope(lambda *_: 3))
    assert len({len(run.actions) for run in careful}) > 3
    assert {run.stars for run in careful} == {3}
    assert min(len(run.actions) for run in reckless) == 9
    assert max(run.stars for run in reckless) < 3


def test_stars_already_won_stay():
    lucky, judged = Run("3" * 9, 1, 30.0, 3), Run("3" * 9, 2, 20.0, 2)
    assert BEST_RUN.better(lucky, judged).stars == 3


def test_where_moves_slip_one_bump_is_no_near_tie():
    attempt = Attempt(solve(level("S" + "." * 39 + "G", slip=0.001)), 1)
    for action in actions("u" + "r" * 40):
        attempt.walk.move(action)
    assert attempt.run.stars == 2


def test_waiting_for_a_cat_is_no_waste():
    solution = solve("corner-shop")
    attempt = Attempt(solution, 1)
    for action in solution.route.actions:
        attempt.walk.move(action)
    assert (
        BUMP.name in [solution.rules.outcomes[o].name for o in solution.route.outcomes],
        attempt.run.stars,
    ) == (True, 3)
