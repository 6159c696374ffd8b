import pytest

from mazegame import solve
from mazegame.engine.play import Play
from mazegame.engine.stars import Run, Score
from tests.helpers import actions, level


@pytest.mark.parametrize(
    ("rows", "numbers", "moves", "wasted", "stars"),
    [
        ("S.G", {}, "rr", 0, 3),
        ("S.G", {}, "urr", 1, 2),
        ("S.G", {}, "uurr", 2, 1),
        ("S...G", {}, "rlrrrr", 2, 2),
        ("SMMG/....", {}, "rrr", 2, 2),
        ("SMMG/....", {}, "drrru", 0, 3),
        ("SMG/...", {}, "drru", 0, 3),
        ("CS.G", {}, "lrr", 100, 1),
        ("S...G", {"step": 0, "gamma": 0.5}, "rlrrrr", 1.5, 2),
        ("S...G", {"step": 0, "gamma": 1}, "rlrrrr", 2, 2),
    ],
)
def test_stars_are_for_the_moves_wasted(rows, numbers, moves, wasted, stars):
    play = Play(solve(level(rows, **numbers)), 1)
    for action in actions(moves):
        play.walk.move(action)
    assert (play.run.wasted(play.solution), play.run.stars) == (wasted, stars)


def runs_on_the_tightrope(choose):
    solution = solve("tightrope")
    for seed in range(40):
        play = Play(solution, seed)
        while not play.walk.ended:
            play.walk.move(choose(solution, play.walk.state))
        if play.run:
            yield play.run


def test_luck_wins_no_star_and_costs_none():
    careful = list(runs_on_the_tightrope(lambda solution, state: int(solution.policy[state])))
    reckless = list(runs_on_the_tightrope(lambda *_: 3))
    assert len({len(run.actions) for run in careful}) > 3
    assert {run.stars for run in careful} == {3}
    assert min(len(run.actions) for run in reckless) == 9
    assert max(run.stars for run in reckless) < 3


def test_stars_already_won_stay():
    lucky, judged = Run("3" * 9, 1, 30.0, 3), Run("3" * 9, 2, 20.0, 2)
    assert Score(lucky).merged(Score(judged)).stars == 3


def test_where_moves_slip_one_bump_is_no_near_tie():
    play = Play(solve(level("S" + "." * 39 + "G", slip=0.001)), 1)
    for action in actions("u" + "r" * 40):
        play.walk.move(action)
    assert play.run.stars == 2
