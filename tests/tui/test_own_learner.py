"""Edit, press and watch."""

import numpy as np

from mazegame import solve, train
from mazegame.games.racing.mode import RaceRequest
from mazegame.games.racing.modes import MODES
from mazegame.learners.naming import learner_named
from mazegame.storage import places
from mazegame.tui.play.screen import play
from mazegame.tui.racing.choosing import race
from tests.helpers import keys_of, own_learner
from tests.tui.driving import game
from tools.terminal import MAZEGAME, Terminal

BROKEN = "self.q[next_state]", "self.q[99]"


def playing(name):
    return game(lambda app: play(app, solve("treasure-hunt"), learner_named(name)))


async def test_an_error_leaves_the_game_up_and_one_key_tries_the_mended_file():
    async with playing(own_learner(*BROKEN)) as g:
        await g.press("t")
        await g.sees("mine.py, line 14, in learn: IndexError", "press f")
        await g.press("n", "e", "space", "t", "right")
        await g.sees("Moves 1", "IndexError")
        own_learner("state):", "state)")
        await g.press("f")
        await g.sees("mine.py, line 9: SyntaxError")
        own_learner()
        await g.press("f", *"+++++")
        await g.sees("Solved", "Epsilon 0.100", "Mine")
        await g.press("space")
        await g.sees("Out in")
    assert [
        len(list(f.glob("*.npz"))) for f in (places.trained_agents(), places.game_agents())
    ] == [1, 0]


async def test_one_step_shows_what_its_table_did():
    async with playing(own_learner("explore, row =", "return 3; row =")) as g:
        await g.press("n")
        await g.sees("q[0, 3] went from 0 to -0.5, with next_state 1.", "= -1 + 1 × 0 = -1")


async def test_it_is_raced_and_mended_there_too():
    solution, learner = solve("treasure-hunt"), learner_named(own_learner(*BROKEN))
    async with game(
        lambda app: race(app, MODES["moves"], RaceRequest(solution, learner=learner))
    ) as g:
        await g.sees("mine.py, line 14")
        own_learner()
        await g.press("f")
        await g.sees("Go!", "Mine moves when you do")
        await g.press(*keys_of(solution))
        await g.sees("Draw")


def test_a_table_from_elsewhere_is_played_and_raced():
    np.save("q.npy", train("treasure-hunt").q[:, [2, 1, 3, 0]].astype(np.float32))
    words = ["treasure-hunt", "--agent", "q.npy", "--actions", "left,down,right,up"]
    with Terminal([*MAZEGAME, "play", *words]) as terminal:
        terminal.wait_for("Solved")
        terminal.press("t")
        terminal.wait_for("only a table")
        terminal.press("space")
        terminal.wait_for("Out in 4 moves")
    with Terminal([*MAZEGAME, "race", *words]) as terminal:
        terminal.wait_for("Go!")
        terminal.press(*["up"] * 4)
        terminal.wait_for("You lose")
