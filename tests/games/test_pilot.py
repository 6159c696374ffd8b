"""Handing the rat to the agent."""

import numpy as np
import pytest

from mazegame import Agent, load_agent, solve, train
from mazegame.games.attempt import Attempt
from mazegame.games.pilot import Manner, Pilot
from mazegame.solving.chain import Chain
from mazegame.storage.agents import save_agent
from tests.helpers import EFFORT, TABLE_LEARNERS, actions, level, state_of


def handed_over(agent, moves="", state=None):
    attempt = Attempt(agent.solution, 1)
    for action in actions(moves):
        attempt.walk.move(action)
    if state is not None:
        attempt.walk.states = [state]
    attempt.pilot = Pilot(agent)
    for _ in attempt.pilot.get_ready(attempt.walk.state):
        pass
    return attempt


def finished(attempt):
    while not attempt.walk.terminated and attempt.walk.moves < 10_000:
        attempt.agent_move()
    return attempt.walk


def taught(agent, moves):
    attempt = Attempt(agent.solution, 1)
    for action in moves:
        attempt.teach(agent, action)


@pytest.mark.parametrize("learner", TABLE_LEARNERS)
@pytest.mark.parametrize(
    "name", ["treasure-hunt", "leap-of-faith", "dyna-maze", "minefield"][: 2 * EFFORT]
)
def test_a_solved_agent_gets_out_from_anywhere_and_stays_solved(name, learner):
    agent = train(name, seed=2, learner=learner)
    before, exits = state_of(agent), agent.solution.live[:: max(10 // EFFORT, 1)].tolist()
    for state in exits:
        if agent.solution.moves_left[state] and _has_way_out(agent, state):
            attempt = handed_over(agent, state=state)
            assert finished(attempt).ending == "exit", state
            assert attempt.pilot.agent.solved or not attempt.pilot.is_worth_keeping
    assert state_of(agent) == before


def _has_way_out(agent, state):
    live, at_random = agent.solution.live, np.full((len(agent.solution.live), 4), 0.25)
    return Chain(agent.rules, live, at_random).can_exit()[agent.solution.place(state)]


def test_what_it_practised_is_worth_keeping():
    pilot = handed_over(train("treasure-hunt", seed=2), "ddr").pilot
    assert (pilot.practice.steps > 0, pilot.is_worth_keeping, pilot.agent.solved) == (True,) * 3
    assert handed_over(pilot.agent, "ddr").pilot.practice is None


def test_it_gets_out_from_where_a_trap_costs_less_than_the_walk():
    agent = train(level("T" + "." * 40 + "SG"), seed=1)
    assert agent.solution.values[1] == -10
    assert finished(handed_over(agent, "l" * 40)).ending == "exit"


@pytest.mark.parametrize("name", ["thin-ice", "tightrope", "frozen-lake-8x8"])
def test_where_moves_slip_it_gets_out_about_as_often_as_the_best_play(name):
    agent = train(name, seed=2)
    solution, live = agent.solution, agent.solution.live
    best = Chain(agent.rules, live, solution.policy[live]).exit_chance()
    for place in range(0, len(live), 4):
        policy = handed_over(agent, state=int(live[place])).pilot.agent.q.argmax(axis=1)
        assert Chain(agent.rules, live, policy[live]).exit_chance()[place] >= best[place] - 0.02


def test_it_takes_the_way_that_it_was_shown_without_the_wrong_turns(home):
    solution = solve("two-exits")
    agent = Agent(solution, seed=1)
    taught(agent, [*actions("lrl"), *solution.route.actions])
    save_agent(agent, home / "a.npz")
    attempt = handed_over(load_agent(home / "a.npz"))
    assert (finished(attempt).states, attempt.pilot.manner) == (
        solution.route.states.tolist(),
        Manner.SHOWN,
    )


def test_a_better_lesson_replaces_a_worse_one_and_a_changed_world_drops_it():
    agent = Agent(level("..../S..G"), seed=1)
    for moves, best in ("urrrd", 5), ("rrr", 3), ("urrrd", 3):
        taught(agent, actions(moves))
        assert finished(handed_over(agent.copy())).moves == best
    agent.change(level("..../S#.G"))
    assert agent.shown_route == {}


def test_an_untrained_agent_wanders_and_learns_from_where_the_rat_stands():
    agent = Agent(solve("first-steps"), seed=1)
    attempt = handed_over(agent, "r")
    moves = finished(attempt).moves
    assert (attempt.pilot.manner, agent.steps, attempt.run) == (Manner.WANDERING, moves - 1, None)


def test_a_looping_agent_is_noticed():
    agent = train("rat-maze", episodes=2, seed=1)
    assert agent.greedy().outcome == "loop"
    attempt = handed_over(agent)
    for _ in range(agent.greedy().moves + 1):
        attempt.agent_move()
    assert attempt.pilot.manner is Manner.UNSTICKING
