import numpy as np
import pytest

from mazegame import Level, MazeError, solve
from mazegame.world.walk import Walk
from tests.helpers import actions, level


@pytest.mark.parametrize(
    ("rows", "moves", "board", "reward", "ending"),
    [
        ("S.#/..G", "r", "S@#/..G", -1, None),
        ("S.#/..G", "rru", "S@#/..G", -11, None),
        ("S.#/..G", "drrl", "S.#/..@", 8, "exit"),
        ("ST/.G", "r", "S@/.G", -10, "trap"),
        ("S.C/..G", "rr", "@.C/..G", -101, None),
        ("SMG", "r", "S@G", -3, None),
        ("KSDG", "r", "K@DG", -5, None),
        ("KSDG", "lrrr", "KSD@", 7, "exit"),
        ("CKSDG", "llr", "CKS@G", -102, None),
    ],
)
def test_moves_give_this_board(rows, moves, board, reward, ending):
    walk = Walk(solve(level(rows)).rules, np.random.PCG64(1))
    for action in actions(moves):
        walk.move(action)
    assert "/".join(walk.rules.level.lines({walk.cell: "@"})) == board
    assert (walk.reward, walk.ending) == (reward, ending)


@pytest.mark.parametrize(("rows", "numbers"), [("S../..G", {"slip": 0.4}), ("~../..G", {})])
def test_a_slip_goes_to_each_side_equally(rows, numbers):
    rules, went = solve(level(rows, **numbers)).rules, []
    for seed in range(2000):
        walk = Walk(rules, np.random.PCG64(seed))
        walk.move(3)
        went.append(walk.direction)
    assert np.bincount(went) / 2000 == pytest.approx([0.2, 0.2, 0, 0.6], abs=0.03)


def test_a_level_is_known_by_its_grid_and_rules():
    plain = level("S.G")
    assert Level.from_array([[0, 0, 2]], title="Other", step=-1).fingerprint == plain.fingerprint
    assert level("S.G", step=-2).fingerprint != plain.fingerprint != level("S/./G").fingerprint


@pytest.mark.parametrize(
    "cells", [[1, 2], [[0, 7]], [[0, 1], [2]], [[0.5, 2]], np.zeros((1, 2049))]
)
def test_an_array_that_is_no_grid_is_refused(cells):
    with pytest.raises(MazeError):
        Level.from_array(cells)
