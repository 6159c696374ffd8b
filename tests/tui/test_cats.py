"""Cats on screen, and the way through the campaign."""

from datetime import date

from mazegame import load_level, solve
from mazegame.games.daily import puzzle_of
from mazegame.storage.document import Document
from mazegame.tui.board.scene import Badge, Figure
from mazegame.tui.screens.editor import edit
from tests.helpers import keys_of, level
from tests.tui.driving import game
from tools.terminal import MAZEGAME, Terminal


def cats(g):
    return [cell for cell, kind in g.screen.board._scene.figures.items() if kind >= Figure.CAT]


async def test_the_cats_steps_are_seen_one_by_one_and_no_key_waits_for_them():
    async with game(level("G..S........&")) as g:
        shown, show = [], g.screen.board.show
        g.screen.board.show = lambda scene: (show(scene), shown.extend(cats(g)))[0]
        await g.press("left")
        await g.pilot.pause(0.5)
        assert list(dict.fromkeys(shown)) == [(0, 12), (0, 11), (0, 10)]
        g.screen.action_move(2)
        g.screen.action_move(2)
        assert g.screen.solo.walk.escaped


async def test_fatal_moves_are_marked_at_first_and_a_death_is_undone():
    async with game("company") as g:
        await g.press(*["right"] * 4)
        await g.sees("Fatal now: ↑ ↓")
        assert g.screen.board._scene.badges[1, 4] == Badge.FATAL
        await g.press("down")
        await g.sees("Caught by the cat after 5 moves")
        await g.press("u", "m")
        await g.sees("Moves 4", "no longer marked")
        assert g.screen.board._scene.badges == {}
        await g.press("right", "right")
        await g.sees("★★★ Out in 6 moves")
    async with game("so-near") as g:
        await g.press("left")
        assert "Fatal" not in g.text


async def test_a_hint_says_how_far_to_undo_and_costs_a_star():
    async with game("company") as g:
        await g.press(*["right"] * 4, "left", "b")
        await g.sees("no way out from here. Undo 1 move, and then go right")
        await g.press("u")
        await g.sees("The agent would go right")
        await g.press("right", "right")
        await g.sees("★★☆ Out in 6 moves", "With a hint", "Episode 0")


async def test_the_views_follow_the_cat_and_a_trained_agent_gets_out():
    async with game("ring-road") as g:
        await g.press(*["plus"] * 6, "t")
        await g.sees("Solved")
        await g.press("t", "v")
        before = g.board()
        await g.press("left", "up", "up", "i", "right")
        await g.sees("0,1: ", "exact")
        assert g.board() != before
        await g.press("i", "space")
        await g.sees("Out in 13 moves")


async def test_a_wall_is_opened_under_a_trained_agent():
    async with game("ring-road") as g:
        await g.press("n", "left", "i", "down", "x")
        await g.sees("(changed", "Moves 0")
        await g.press("n", "p")
        await g.sees("Value iteration")


async def test_a_chapter_has_a_result_and_the_campaign_an_ending():
    async with game("leap-of-faith") as g:
        await g.press(*keys_of(solve("leap-of-faith")), "enter")
        await g.sees("End of chapter: Mazes", "★ 3 of 21, with 6 levels to play", "Next: The cat")
        await g.press("enter")
        await g.sees("Company")
    async with game("nine-lives") as g:
        while not (walk := g.screen.solo.walk).escaped:
            await g.press(
                ["up", "down", "left", "right"][g.screen.solo.solution.policy[walk.state]]
            )
        await g.press("enter")
        await g.sees("The end", "In all")
    async with game("catacombs") as g:
        for action in solve("catacombs").route.actions:
            g.screen.solo.press(action)
        await g.press("enter", "enter")
        await g.sees("Campaign", "Daily")


async def test_every_tab_of_the_menu_leads_somewhere():
    async with game("rat-maze") as g:
        await g.press("escape", "right")
        await g.sees("streak 0", "Daily puzzle")
        await g.press("enter")
        await g.sees("Daily puzzle", "Moves 0")
        await g.press("escape", "right", "enter")
        await g.sees("Dozy learns at 10 steps a second")
        await g.press("left", "enter")
        await g.sees("Professor learns at 200")
        await g.press("escape", *["right"] * 3, *["down"] * 3, "enter")
        await g.sees("Cliff walk", "SARSA allows")


async def test_the_editor_draws_cats_and_rewards_and_writes_the_legend(home):
    async with game(lambda app: edit(app, Document.named(home / "l.txt", (2, 4)))) as g:
        await g.press(*"GS*#", *"..#&", "home", "left", "left", "$", *"-4", "enter")
        await g.sees("Par 3")
        await g.press("ctrl+s")
        await g.sees("Saved")
    assert "legend: *=crumb, &=cat, a=floor:-4" in (home / "l.txt").read_text()
    assert load_level("l.txt").lines() == ["GS*#", ".a#&"]


def test_the_daily_result_is_left_on_the_terminal():
    with Terminal([*MAZEGAME, "daily", "--date", "2027-01-04"]) as terminal:
        terminal.wait_for("Quit")
        terminal.press(*keys_of(solve(puzzle_of(date(2027, 1, 4)))))
        terminal.wait_for("Streak: 1 day")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
    assert b"1 try. Q-learning: " in terminal.received.rpartition(b"\x1b[?1049l")[2]
