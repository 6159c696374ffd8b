from collections import Counter

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env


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
