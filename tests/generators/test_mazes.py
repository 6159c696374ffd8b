import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegame import generate, solve
from mazegame.generators.mazes import STYLES
from mazegame.world.tiles import Tile
from tests.helpers import EFFORT

sides, shares = st.integers(1, 24), st.sampled_from([0, 0, 0.1, 1])


@settings(max_examples=100 * EFFORT)
@given(
    sides, sides, st.integers(0, 999), st.sampled_from(list(STYLES)), shares, shares, st.booleans()
)
def test_every_maze_has_its_size_and_a_way_out(rows, cols, seed, style, traps, ice, keys):
    cols = max(cols, 5 - rows)
    level = generate(rows, cols, seed, style, traps, ice, keys)
    solution = solve(level)
    assert (level.grid.shape, solution.route.ending) == ((rows, cols), "exit")
    assert solution.rules.space.situation(solution.route.states[-1]).has_key == keys
    assert level == generate(rows, cols, seed, style, traps, ice, keys)


@pytest.mark.parametrize("size", [(21, 21), (20, 31), (8, 8)])
def test_corridors_have_one_route_and_loops_have_more(size):
    def cycles(style):
        floor = generate(*size, 1, style).grid != Tile.WALL
        joins = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
        return joins - floor.sum() + 1

    assert cycles("corridors") == 0 < cycles("loops")


def test_seeds_and_styles_differ():
    mazes = {generate(21, 21, seed, style).fingerprint for seed in (1, 2) for style in STYLES}
    assert len(mazes) == 2 * len(STYLES)


@pytest.mark.parametrize(
    ("style", "plain", "with_every_tile"),
    [
        ("corridors", "90b2bda6b74ee224", "a97bc41d9490650b"),
        ("loops", "8e9ddf39d498bc9b", "bdcee3a296daf9a9"),
        ("rooms", "00b5b11d3b35de14", "c4d429d1f37841ca"),
        ("caves", "b3004096f46fad73", "cbc8932c0daefae3"),
    ],
)
def test_a_seed_gives_the_maze_that_it_always_has(style, plain, with_every_tile):
    assert generate(20, 31, 7, style).fingerprint == plain
    assert generate(21, 30, 8, style, 0.05, 0.2, True).fingerprint == with_every_tile
