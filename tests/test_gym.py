from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from mazegame import MazeError, generate
from mazegame.world.tiles import Tile


def make(level, **options):
    return gymnasium.make("mazegame.gym:Maze-v0", level=level, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", ["frozen-lake", "lock-and-key"])
def test_it_passes_gymnasiums_check(level):
    check_env(make(level).unwrapped)


def merged(transitions):
    chances = Counter()
    for chance, state, reward, ended in transitions:
        chances[int(state), float(reward), bool(ended)] += chance
    return dict(chances)


@pytest.mark.parametrize(
    ("level", "name", "their_actions"),
    [
        ("frozen-lake", "FrozenLake-v1", [3, 1, 0, 2]),
        ("frozen-lake-8x8", "FrozenLake8x8-v1", [3, 1, 0, 2]),
        ("cliff-walk", "CliffWalking-v1", [0, 2, 3, 1]),
    ],
)
def test_our_transitions_equal_gymnasiums(level, name, their_actions):
    ours, theirs = make(level).unwrapped, gymnasium.make(name).unwrapped.P
    # Gymnasium also lists moves from the cliff and its goal, where no rat ever stands.
    for state in range(37) if level == "cliff-walk" else theirs:
        for action, their_action in enumerate(their_actions):
            expected = merged(theirs[state][their_action])
            assert merged(ours.transitions(state, action)) == pytest.approx(expected)


def test_terminated_is_apart_from_truncated_and_it_renders():
    env = make("treasure-hunt", max_steps=2, render_mode="ansi")
    env.reset(seed=1)
    assert [env.step(action)[:4] for action in (3, 1)] == [
        (1, -1, False, False),
        (4, -10, True, False),
    ]
    env.reset()
    assert [env.step(3)[2:4] for _ in range(2)] == [(False, False), (False, True)]
    assert env.render() == "S.@\n.T.\n..G\n"


def steps_until_cut_off(env):
    env.reset()
    return next(step for step in range(1, 20_000) if env.step(0)[3])


def test_a_time_limit_is_the_levels_unless_one_is_given():
    limits = [{}, {"max_episode_steps": 5000}, {"max_steps": 3000}, {}]
    assert [steps_until_cut_off(make("rat-maze", **each)) for each in limits] == [
        1000,
        5000,
        3000,
        1000,
    ]
    assert steps_until_cut_off(make("catacombs")) > 5000


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["grid", "view"])
def test_a_new_maze_at_each_reset(observation):
    env = make(lambda rng: generate(9, 9, int(rng.integers(99))), observation=observation)
    check_env(env.unwrapped, skip_render_check=True)
    first, other = env.reset(seed=1)[0], env.reset(seed=2)[0]
    assert ((first == env.reset(seed=1)[0]).all(), (first == other).all()) == (True, False)


def test_the_grid_shows_the_cat_where_it_now_is():
    env = make("company", observation="grid", render_mode="rgb_array")
    env.reset()
    planes = env.step(3)[0]
    assert [np.argwhere(planes[each]).tolist() for each in (-1, Tile.CAT)] == [[[0, 1]], [[3, 1]]]
    assert (env.render().shape, env.render()[16, 48].tolist()) == ((128, 224, 3), [255, 122, 198])


def test_a_chosen_start_the_rules_as_options_and_p(capsys):
    env = make("treasure-hunt", step=-2, exit_reward=5, render_mode="human")
    assert (env.reset(options={"start": (2, 1)})[0], env.step(3)[1]) == (7, 5)
    assert capsys.readouterr().out.startswith("S..\n.T.\n.@G\n")
    assert env.unwrapped.P[0][3] == [(1.0, 1, -2.0, False)]
    for options in {"start": (1, 1)}, {"start": (9, 0)}, {"start": "x"}, {"begin": (0, 0)}:
        with pytest.raises(MazeError):
            env.reset(options=options)
