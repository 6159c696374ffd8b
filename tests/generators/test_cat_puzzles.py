import numpy as np
import pytest

from mazegame import Level, generate, solve
from mazegame.world.tiles import Tile


@pytest.mark.parametrize(
    ("size", "par"), [((3, 8), None), ((6, 6), (20, 20)), ((8, 8), (8, 10)), ((10, 11), (60, 80))]
)
@pytest.mark.parametrize("seed", range(2))
def test_it_hits_its_par_and_the_cat_matters(size, par, seed):
    level = generate(*size, seed, "cat", par=par)
    low, high = par or (7, 16)
    found = solve(level).par
    no_cat = Level(np.where(level.grid == Tile.CAT, Tile.FLOOR, level.grid))
    assert (level.grid.shape, low <= found <= high) == (size, True)
    assert found - solve(no_cat).par >= 6
    assert set(level.grid.flat) == {Tile.FLOOR, Tile.WALL, Tile.START, Tile.EXIT, Tile.CAT}


def test_a_seed_keeps_its_puzzle():
    assert generate(8, 8, 1, "cat").fingerprint == "1f10714e0f09d3d4"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--style cat --size 4x4 --par 30-31", "no 4x4 puzzle with a par of 30 to 31"),
        ("--style cat --par 900-999", "ask for a larger size"),
        ("--style cat --par 2-6", "the cat adds 6 moves at least"),
        ("--style cat --par 30-20", "the wrong way round"),
        ("--style cat --par many", "LOW-HIGH"),
        ("--style cat --size 99x99", "from 3 to 25 cells a side"),
        ("--style cat --keys", "only walls and floor"),
        ("--par 20-30", "only the style cat"),
    ],
)
def test_bad_requests(mazegame, words, cause):
    done = mazegame("generate", *words.split())
    assert (done.status, cause in done.err, done.err.count("\n")) == (2, True, 1)
