import asyncio

import pytest
from textual import events

from mazegame import load_level, solve
from mazegame.storage import catalog, places
from mazegame.storage.document import Document
from mazegame.tui.board.widget import Board
from mazegame.tui.screens.editor import edit
from mazegame.world.tiles import Tile
from tests.tui.driving import game


def editing(name=None, size=None):
    return game(lambda app: edit(app, Document.named(name, size)))


async def test_typing_in_the_rat_maze():
    async with editing("rat.txt") as g:
        await g.sees("rows x columns")
        await g.press(*"10x10", "enter", *"".join(load_level("rat-maze").lines()), "ctrl+s")
        await g.sees("Par 24", "Saved as rat.txt")
    assert solve("rat.txt").par == 24


async def test_a_drag_is_one_stroke_and_par_follows():
    async with editing(size=(4, 5)) as g:
        await g.sees("Par 7")
        await g.pilot.mouse_down(Board, offset=g.spot((0, 2)))
        board = g.screen.board
        board.post_message(events.MouseMove(board, *g.spot((3, 2)), 0, 0, 1, False, False, False))
        await g.sees("cannot be played yet", "no route")
        assert (g.screen.draft.level.grid[:, 2] == Tile.WALL).all()
        await g.press("u")
        await g.sees("Par 7")
        await g.press("y")
        await g.sees("No par")


async def test_trying_it_and_coming_back():
    async with editing(size=(1, 3)) as g:
        await g.press("p")
        await g.sees("Moves 0")
        await g.press("right", "right")
        await g.sees("back to the editor")
        await g.press("escape")
        await g.sees("Size 1x3")


async def test_saving_keeps_the_header(home):
    (home / "l.txt").write_text("title: Mine\nslip: 2/3\nstep: -1\n\nS . G\n")
    async with editing("l.txt") as g:
        await g.press(
            "r", *"2x3", "enter", "o", "tab", *"Hi", "tab", "tab", *"-2", "enter", "ctrl+s"
        )
    assert (
        home / "l.txt"
    ).read_text() == "title: Mine\nabout: Hi\nslip: 2/3\nstep: -2\n\nS.G\n...\n"


async def test_built_in_and_foreign_files_are_left_alone(home):
    (home / "lake.txt").write_text("SFF\nFFG")
    for name, copy in ("treasure-hunt", "my-treasure-hunt"), ("lake.txt", "lake"):
        before = catalog.find(name).read_text()
        async with editing(name) as g:
            await g.press("right", "#", "ctrl+s")
        assert catalog.find(name).read_text() == before
        assert load_level(places.user_levels() / f"{copy}.txt").lines()[0] == "S#."


async def test_unsaved_work_with_no_route_survives():
    async with editing(size=(1, 4)) as g:
        await g.press("right", "#")
    async with editing() as g:
        await g.sees("unsaved work is back", "no route")
        assert g.screen.draft.level.lines() == ["S#.G"]


@pytest.mark.parametrize("has_digest", [True, False])
async def test_an_old_draft_never_replaces_a_rewritten_file(home, has_digest):
    (home / "l.txt").write_text("S..G")
    async with editing("l.txt") as g:
        await g.press("right", "m")
    for digest in [] if has_digest else places.drafts().glob("*.origin"):
        digest.unlink()
    await asyncio.sleep(0.02)
    (home / "l.txt").write_text("S....G")
    async with editing("l.txt") as g:
        await g.sees("has changed since")
        await g.press("ctrl+s")
    assert (load_level("l.txt").lines(), load_level("l-unsaved").lines()) == (["S....G"], ["SM.G"])


async def test_a_draft_with_no_digest_comes_back_if_its_file_is_older(home):
    (home / "l.txt").write_text("S..G")
    async with editing("l.txt") as g:
        await g.press("right", "m")
    next(places.drafts().glob("*.origin")).unlink()
    async with editing("l.txt") as g:
        assert g.screen.draft.level.lines() == ["SM.G"]


async def test_it_says_at_once_that_work_is_not_kept(home):
    (home / "data").write_text("a file where the folder should be")
    async with editing(size=(1, 3)) as g:
        await g.sees("not being")


async def test_where_moves_slip_the_dots_are_the_best_play():
    async with editing("tightrope") as g:
        await g.sees("if nothing slips")
        assert "∙" in g.board()[0]
