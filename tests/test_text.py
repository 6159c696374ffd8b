from mazegame import train
from mazegame.text import sparkline


def test_one_bad_first_episode_does_not_flatten_the_sparkline():
    assert len(set(sparkline([-5000, -90, -70, -50, -30, -20, -15, -13])[0])) >= 5


def test_a_long_run_still_shows_its_climb():
    rewards = train("rat-maze", seed=1, episodes=4000).history.curve(28, growing=True)[1]
    (line,) = sparkline(rewards.tolist())
    assert (len(line), max(line[:6]) < min(line[-6:])) == (28, True)
