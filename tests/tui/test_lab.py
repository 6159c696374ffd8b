import re

import pytest

from mazegame import Agent, load_agent, solve, train
from mazegame.games.stars import stars_won
from mazegame.training.settings import Settings
from mazegame.tui.board.widget import Board
from mazegame.tui.play.screen import play
from tests.helpers import level
from tests.tui.driving import game


async def test_one_step_is_explained():
    async with game("rat-maze") as g:
        await g.press("n")
        await g.sees("State  0,0", "1 step─")
        reward = int(re.search(r"Reward (-\d) \(", g.text)[1])
        assert f"= {reward} + 1 × 10 = {10 + reward}" in g.text
        assert f"Q      10 → {10 + reward}" in g.text


async def test_the_inspector_by_keys_and_mouse():
    async with game("treasure-hunt") as g:
        await g.press("i", "right", "right", "down")
        await g.sees("1,2: 0 visits", "Moves 0")
        assert re.search(r"↓ +10 +10 +0.*\n.*← +10 +-10 ", g.text)
        await g.press("escape")
        await g.pilot.click(Board, offset=g.spot((1, 1)))
        await g.press("right")
        await g.sees("1,1: trap", "Moves 1")


async def test_every_view_has_a_legend():
    agent = train("rat-maze", steps=300, seed=1)
    async with game(lambda app: play(app, solve("rat-maze"), agent)) as g:
        for name, mark in ("Values", "10"), ("Arrows", "↑"), ("Visits", "?"), ("Mistakes", "✗"):
            await g.press("v")
            await g.sees(f"{name}─", "never tried", "Its plan: loops")
            assert mark in "".join(g.board())


async def test_teaching():
    async with game(level("S.G")) as g:
        await g.press("e", "right")
        await g.sees("right, your move")
        await g.press("right")
        await g.sees("Episode 1", "Out in 2 moves")
        assert g.screen.solo.agent.q[:2, 3].tolist() == [9, 10]


async def test_changing_the_world_leaves_the_kept_agent_alone(home):
    async with game(level("S.G/...")) as g:
        await g.press("n", "i", "right", "x")
        await g.sees("Par 4", "changed, unsaved")
        await g.press("down", "x")
        await g.sees("Not changed: there is no route", "Par 4")
        await g.press("c", *"0.2", "enter", "t", *["plus"] * 10)
        await g.sees("Solved", "gets out 100%")
    (kept,) = map(load_agent, home.rglob("*.npz"))
    assert (kept.steps, kept.level.lines()) == (1, ["S.G", "..."])


async def test_both_planners_converge():
    async with game("treasure-hunt") as g:
        await g.press("p", "plus", "plus", "plus")
        await g.sees("Value iteration", "Converged", "Start's value   7")
        await g.press("p")
        await g.sees("Policy iteration", "Converged", "Start's value   7")
        await g.press("escape")
        await g.sees("You steer")


async def test_policy_evaluation_runs_to_its_end():
    async with game("four-by-four") as g:
        await g.press("p", "p", "p", "n", "e")
        await g.sees("Policy evaluation", "Converged", "-14", "-22")


@pytest.mark.parametrize("learner", ["sarsa-lambda", "n-step-sarsa", "monte-carlo", "dyna-q"])
def test_a_trace_or_a_rehearsal_glows_only_where_the_rat_has_been(learner):
    agent = Agent(solve("dyna-maze"), Settings(learner), 1)
    agent.train(12)
    snapshot = agent.snapshot()
    glowing = snapshot.glow().states
    assert len(glowing)
    assert agent.trainer.visits[glowing].any(axis=1).all()


@pytest.mark.parametrize("keys", [["c", "enter"], ["i", "right", "x", "x", "i"]])
async def test_a_world_that_is_as_it_was_is_still_scored_and_kept(home, keys):
    async with game(level("S.G/...")) as g:
        await g.press(*keys, "n", "right", "right")
        await g.sees("★★★ Out in 2 moves")
        assert "changed" not in g.text
        assert stars_won(g.app.scores, level("S.G/...")) == 3
    assert [load_agent(path).steps for path in home.rglob("*.npz")] == [1]
