import re

import pytest

from mazegame import generate, load_agent, load_level, solve, train
from mazegame.storage import places
from mazegame.tui.play.screen import continue_campaign, play
from tests.helpers import keys_of, level
from tests.tui.driving import game


async def test_a_newcomer_gets_out_and_comes_back_to_the_next_level():
    async with game(continue_campaign) as g:
        await g.sees(
            "First steps", "Use the arrow keys", "Moves 0", "Par 14", "Episode 0", "Epsilon 0.2"
        )
        await g.press(*keys_of(solve("first-steps")), "up")
        await g.sees("★★★ Out in 14 moves, par 14. Reward -3.")
        await g.press("enter")
        await g.sees("The lure")
    async with game(continue_campaign) as g:
        await g.sees("The lure")


async def test_the_board_with_a_trail_and_a_bump():
    async with game(level("#" * 25 + "/S..#TC~MKD" + "." * 14 + "G/" + "." * 25)) as g:
        await g.press("right", "l")
        assert g.board() == ["█" * 50, "S ∙ ••██/\\vv~ :,o╖[]" + " " * 28 + "°o"]
        await g.press("up")
        assert g.board()[1].startswith("S ∙ ><██")


async def test_the_board_at_twice_the_size():
    async with game(level("S#G#########/...#########")) as g:
        assert [line[:12] for line in g.board()[:2]] == ["█▄▄█████ ▄▄█", "▀••▀▀▀▀▀█°o█"]


async def test_the_agent_takes_over_in_mid_run_and_hands_back():
    async with game("the-lure") as g:
        await g.press("left", "space")
        await g.sees("wanders and learns", "Agent steers", "3 steps")
        await g.press("space")
        await g.sees("You steer")
        assert g.screen.solo.agent.steps == g.screen.solo.walk.moves - 1


async def test_a_trained_agent_walks_out_and_a_looping_one_says_so():
    solution = solve("treasure-hunt")
    async with game(
        lambda app: play(app, solution, train("treasure-hunt", episodes=200, seed=1))
    ) as g:
        await g.press("right", "space")
        await g.sees("Solved", "Out in 4 moves", "No stars")
    async with game(
        lambda app: play(app, solve("rat-maze"), train("rat-maze", episodes=2, seed=1))
    ) as g:
        await g.press("space")
        await g.sees("round in a loop", "Its plan: loops")


async def test_training_is_kept_and_reset_asks_first():
    async with game("long-way-round") as g:
        assert "Solved" not in g.text
        await g.press(*["plus"] * 12, "t")
        await g.sees("Solved", "flat out", "106 moves, par 106")
        await g.press("right", "t")
        await g.sees("Moves 1", " Train ")
        steps = g.screen.solo.agent.steps
    async with game("long-way-round") as g:
        assert g.screen.solo.agent.steps == steps
        await g.press("backspace")
        await g.sees("Throw away")
        await g.press("n")
        assert g.screen.solo.agent.steps == steps
        await g.pilot.click("#reset")
        await g.sees("Throw away")
        await g.press("y")
        await g.sees("Episode 0", "none yet")


async def test_the_controls_by_mouse_and_keys_leave_the_arrows_to_the_rat():
    async with game("rat-maze") as g:
        await g.pilot.click("#train")
        await g.pilot.click("#alpha", offset=(14, 0))
        await g.pilot.click("#gamma", offset=(14, 0))
        await g.sees("Pause", "0.99")
        await g.press("tab", "]", "right")
        await g.sees("Moves 1")
        assert g.screen.solo.agent.settings.given == {"alpha": 0.5, "gamma": 0.99, "epsilon": 0.5}
        await g.press("tab", "]")
        await g.sees("SARSA")


async def test_a_large_maze_scrolls_and_zooms_out():
    async with game(level("S" + "." * 58 + "G/" + "#" * 60)) as g:
        assert "°" not in g.board()[0]
        await g.press(*["right"] * 50)
        assert re.search("••.*°o", g.board()[0])
    async with game(generate(201, 301, 1)) as g:
        await g.press("z", "z")
        assert ("•" in g.board()[0], "°" in g.board()[-1]) == (True, True)


async def test_resizing_and_a_terminal_that_is_too_small():
    async with game("treasure-hunt") as g:
        await g.pilot.resize_terminal(200, 60)
        await g.sees("█" * 12)
        await g.pilot.resize_terminal(40, 10)
        await g.sees("too small")
        await g.pilot.resize_terminal(80, 24)
        await g.sees("Moves 0")


async def test_users_text_stays_text():
    nasty = level("S.G", title="[/] [b]迷宫\x1b[2J", about="[@click=app.quit]x[/")
    async with game(nasty) as g:
        await g.sees("[/] [b]迷宫?[2J", "[@click=app.quit]x[/")
        await g.press("g")
        await g.sees("Race on [/] [b]迷宫")


@pytest.mark.parametrize(
    "keys", ["t v", "n i", "?", "escape", "g", "c", "p", "g enter", "escape d", "ctrl+p"]
)
async def test_ascii_is_ascii_on_every_screen(keys):
    async with game("lock-and-key", ascii_only=True) as g:
        await g.press(*keys.split())
        await g.pilot.pause(0.1)
        assert {c for c in g.text if not c.isascii()} == set()


async def test_the_menu_survives_a_broken_file_and_makes_a_maze():
    places.user_levels().mkdir(parents=True)
    (places.user_levels() / "[broken].txt").write_text("S?G")
    async with game("rat-maze") as g:
        await g.press("escape")
        await g.sees("10x10, par 24", "0 of")
        await g.press("left", "left", "end", "enter")
        await g.sees("[broken]", "unknown mark '?'")
        await g.press("n", *"9x11", "tab", *"caves", "tab", "4", "enter")
        await g.sees("Caves 9x11, seed 4", "Moves 0")
    assert load_level("caves-9x11-seed-4") == generate(9, 11, 4, "caves")


async def test_help_and_the_palette_list_the_keys():
    async with game("rat-maze") as g:
        await g.press("?")
        await g.sees("Hand the rat to the agent")
        await g.press("escape", "ctrl+p", *"planners")
        await g.sees("Watch value and policy")
        await g.press("enter")
        await g.sees("Value iteration")


async def test_it_plays_where_nothing_can_be_written(home):
    (home / "data").write_text("a file where the folder should be")
    async with game("treasure-hunt") as g:
        await g.press("n", *keys_of(solve("treasure-hunt")))
        await g.sees("Out in 4 moves", "not being saved")


async def test_a_solved_agent_practises_before_it_walks_out_and_is_kept_solved(home):
    agent = train("treasure-hunt", seed=2)
    async with game(lambda app: play(app, solve("treasure-hunt"), agent)) as g:
        await g.sees("Solved")
        await g.press(*"ssd", "space")
        while not g.screen.solo.walk.terminated:
            assert "Solved" in g.text
            await g.pilot.pause(0.02)
        await g.sees("Out in 4 moves", "Solved")
    assert [load_agent(path).solved for path in home.rglob("*.npz")] == [True]


async def test_a_taught_agent_takes_the_way():
    solution = solve("two-exits")
    async with game("two-exits") as g:
        await g.press("e", *keys_of(solution), "space")
        await g.sees("the way that you showed it")
        await g.sees(f"Out in {solution.par} moves", "No stars")


async def test_the_result_shows_what_the_stars_are_for():
    async with game("mud-flats") as g:
        await g.press(*["right"] * 11)
        await g.sees("★★☆ Out in 11 moves, par 17.", "Reward -14. Par's route earns more: -10.")
        await g.press("r", "up", "down", *["right"] * 4, *["left"] * 4, *["right"] * 11)
        await g.sees("Your choices wasted")


async def test_enter_still_goes_on_once_training_has_begun_after_a_win():
    async with game("company") as g:
        await g.press(*["right"] * 6, "t", "enter")
        assert g.screen.solo.original.title != "Company"


async def test_a_level_that_slips_everywhere_looks_frozen():
    async with game(level("S" + "." * 22 + "G", slip=0.1)) as g:
        assert g.board() == ["••" + "~ " * 22 + "°o"]


async def test_help_and_quit_stay_in_view_and_a_ten_row_maze_stays_large():
    async with game("rat-maze", size=(60, 18)) as g:
        await g.sees("u Undo", "? Help q Quit")
    async with game("rat-maze", size=(80, 23)) as g:
        await g.sees("? Help  q Quit")
        assert g.spot((9, 0))[1] - g.spot((0, 0))[1] == 18


async def test_a_slip_into_a_trap_is_called_one_and_the_rat_looks_dead():
    async with game(
        level("TTT" + "#" * 22 + "/.S." + "." * 21 + "G/TTT" + "#" * 22, slip=0.99)
    ) as g:
        await g.press("right")
        await g.sees("Caught in a trap after 1 move. Slipped! Meant right, went")
        assert "XX" in "".join(g.board())


async def test_each_learner_keeps_its_agent_and_the_keypad_sets_the_speed():
    async with game("treasure-hunt") as g:
        await g.press(*["add"] * 4, "subtract", "t")
        await g.sees("Solved", "300/s")
        await g.press("t")
        steps = g.screen.solo.agent.steps
        await g.pilot.click("#learner", offset=(27, 0))
        await g.sees("SARSA", "none yet")
        await g.press("n", "[")
        assert g.screen.solo.agent.steps == steps
    async with game("treasure-hunt") as g:
        assert g.screen.solo.agent.steps == steps
        await g.press("backspace")
        await g.sees("Throw away")
        await g.press("n")
        await g.pilot.click("#learner", offset=(27, 0))
        await g.sees("SARSA", "Training: 1 step")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [(["tab", *"cavse"], "unknown style"), (["tab"] * 3 + ["5"], "traps must be")],
)
async def test_the_new_maze_form_keeps_what_was_typed(keys, cause):
    async with game("rat-maze") as g:
        await g.press("escape", "n", *"9x11", *keys, "enter")
        await g.sees(cause, "9x11")
        await g.press("escape")
        await g.sees("10x10, par 24")


async def test_it_says_at_once_that_training_is_not_kept(home):
    (home / "data").write_text("a file where the folder should be")
    async with game("treasure-hunt") as g:
        await g.press("n")
        await g.sees("training is not")
