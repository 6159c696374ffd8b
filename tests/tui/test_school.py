from mazegame.games.school.lesson_file import find_lesson
from mazegame.tui.board.widget import Board
from mazegame.tui.school.screen import go_to_school
from tests.tui.driving import game


def school(name=None, **options):
    return game(lambda app: go_to_school(app, name and find_lesson(name)), **options)


async def test_a_first_lesson_from_a_failure_to_the_next():
    async with school() as g:
        await g.sees("Lesson 1", "In a hurry", "You cannot steer")
        await g.press("left", "space", "t")
        await g.sees("is learning")
        await g.sees("takes the wrong cheese all the same: its route is worth", "13 to it")
        await g.press("right", "right", "right", "space")
        await g.sees("Last time: It eats a crumb")
        assert g.screen.board._scene.trail[1, 1]
        await g.press("t", "t")
        await g.sees("★★★ Passed with 1 piece", "The idea")
        await g.press("enter")
        await g.sees("Lesson 2")
    async with school() as g:
        await g.sees("Lesson 2")
        await g.press("escape")
        await g.sees("★ 3 of 48", "★★★ A crumb")


async def test_the_mouse_undo_a_hint_and_the_numbers():
    async with school("graduation", ascii_only=True) as g:
        await g.press("3")
        await g.pilot.click(Board, offset=g.spot((1, 8)))
        await g.sees("a wall may not cut off an exit", "Placed 0")
        await g.pilot.click(Board, offset=g.spot((0, 0)))
        await g.sees("Placed 1", "wall x0")
        await g.press("u", "b", "i")
        await g.sees("Placed 0", "One answer has a shock", "gamma=1")
        assert g.text.isascii()
