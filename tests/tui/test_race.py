import asyncio
from dataclasses import replace

import pytest

from mazegame import solve, train
from mazegame.games.racing.heats import HEATS_WON
from mazegame.games.racing.mode import RaceRequest
from mazegame.games.racing.modes import BEATEN, MODES
from mazegame.games.racing.rivals import PERSONAS
from mazegame.scouting.scout import ROUND
from mazegame.tui.racing.choosing import race
from mazegame.world.actions import ACTION_NAMES
from tests.helpers import keys_of, level
from tests.tui.driving import game


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("mazegame.tui.racing.screen.COUNTDOWN_SECONDS", 0.1)


def racing(mode, name, rival=None, agent=None):
    return game(
        lambda app: race(app, MODES[mode], RaceRequest(solve(name), 1, PERSONAS.get(rival), agent))
    )


async def test_move_for_move_then_the_ghost_then_the_next_level():
    route = keys_of(solve("first-steps"))
    async with racing("moves", "first-steps") as g:
        await g.sees("Go!", "Dozy (easy)", "of its moves are random")
        await g.press(*route, "down", "down")
        await g.sees("You win: Dozy (easy) was", "Moves 14", "★★★")
        await g.press("g", "end", "enter")
        await g.sees("Took 14 moves")
        await g.press("up", *route)
        await g.sees("You lose: you were 1 move from the cheese")
        await g.press("g", "home", "down", "left", "enter")
        await g.sees("Professor", "Go!")
        await g.press(*route)
        await g.sees("Draw")
        await g.press("enter")
        await g.sees("The lure", "Professor")


async def test_an_agent_that_the_person_trained():
    async with racing("moves", "treasure-hunt", agent=train("treasure-hunt", seed=1)) as g:
        await g.sees("Your agent", "No handicap")
        await g.press(*["up"] * 4)
        await g.sees("You lose")


async def test_heats_to_the_finish():
    async with racing("heats", "the-whole-house", "perfect") as g:
        await g.sees("Heat 1", "Moves 0", "Professor learns at 200 steps a second", "Deaths")
        assert not set("↑↓←→") & set(g.text)
        heat = g.screen.heats.heat
        for key in keys_of(heat.solution):
            if fatal := heat.you.fatal_moves:
                await g.press(ACTION_NAMES[fatal[0]])
                break
            await g.press(key)
        await g.sees("Caught by the cat")
        await g.press("r", "space")
        steps = heat.rival.steps
        await asyncio.sleep(0.3)
        assert (heat.rival.steps, "°" in g.text) == (steps, False)
        await g.press("space", *keys_of(heat.solution))
        await g.sees("You win: out in 54 moves")
        await g.press("enter")
        await g.sees("Heat 2", "Heats won 1")
        g.screen.heats.heat.let_rival_learn(10**5)
        await g.sees("You lose: Professor got out in episode", "You won 1 heat.")
        assert g.app.scores.get(HEATS_WON, "perfect") == 1


async def test_against_the_clock_with_a_pause():
    async with racing("clock", level("S........G"), "perfect") as g:
        await g.sees("Go!")
        await g.press("space", "right")
        await g.sees("Paused", "Moves 0")
        moves = g.screen.race.them.moves
        await asyncio.sleep(0.5)
        assert g.screen.race.them.moves == moves
        await g.press("space")
        await g.sees("You lose: you were 9 moves")


@pytest.fixture
def hasty_scout(monkeypatch):
    for training in "_FIRST_TRAINING", "_BETWEEN_FLOORS":
        monkeypatch.setattr(f"mazegame.games.racing.descent.{training}", ROUND)


@pytest.mark.usefixtures("hasty_scout")
async def test_fog_hides_the_maze_until_the_finish():
    async with racing("fog", "rat-maze") as g:
        await g.sees("Floor 1, seed 1", "Moves 0", "░" * 30)
        assert "°" not in g.text
        await g.press(*keys_of(g.screen.race.solution))
        await g.sees("g other race", "route")
        assert "░" not in g.text
        await g.press("r")
        await g.sees("seed 2", "░" * 30)


@pytest.mark.usefixtures("hasty_scout")
async def test_giving_up_a_floor_asks_first_and_three_losses_end_the_descent():
    async with racing("fog", "rat-maze") as g:
        await g.sees("Floor 1, seed 1", "Moves 0")
        await g.press("r")
        await g.sees("That costs a life")
        await g.press("n")
        await g.sees("seed 1", "3 lives left")
        await g.press("r", "y")
        await g.sees("seed 2", "2 lives left")
        await g.press("r", "y")
        await g.sees("seed 3", "1 life left")
        race = g.screen.race
        race.rival = replace(race.rival, choose=lambda state: int(race.solution.policy[state]))
        for _ in range(race.solution.par):
            g.screen.action_move(0)
        await g.sees("The descent is over: you won 0 floors.")


async def test_there_is_no_ghost_before_a_first_run():
    async with game("rat-maze") as g:
        await g.press("g", "end", "enter")
        await g.sees("there is no ghost yet", "You steer")


async def test_the_menu_marks_a_rival_in_the_mode_where_it_was_beaten():
    async with racing("clock", "treasure-hunt", "easy") as g:
        g.app.scores.add(BEATEN, solve("treasure-hunt").level.fingerprint, ["clock:perfect"])
        await g.press("g")
        assert "Beaten" not in g.text
        await g.press("left")
        await g.sees("Professor", "Beaten")
        await g.press("up")
        assert "Beaten" not in g.text


async def test_a_dead_rival_looks_dead():
    maze = level("#" * 25 + "/TS" + "." * 22 + "G", trap=100)
    async with racing("moves", maze, "perfect") as g:
        await g.sees("Go!")
        await g.press("right")
        await g.sees("You win", "(x.x)")
        assert g.board()[1].startswith("xx")
