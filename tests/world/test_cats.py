"""Cats, crumbs and marks with rewards of their own."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mazegame import MazeError, load_agent, solve, train
from mazegame.storage.formats.reader import read_text
from mazegame.storage.formats.writer import level_text
from mazegame.world.walk import Walk
from tests.helpers import TABLE_LEARNERS, actions, level, state_of
from tests.world.brute_force import REWARDS, World

SMALL_CAT = "#...../....#./##.##S/.####./.&..../#...G#"
CRUMBS = "S..#..*/.#.#.#./.#...#./*#.x..G"
DISCOUNT = "...../.#.../.#a#b/S..../TTTTT"
BERKELEY = {"legend": "a=exit:1, b=exit:10", "step": 0, "bump": 0, "trap": -10}


def walked(found, moves):
    walk = Walk(solve(found).rules, np.random.PCG64(1))
    for action in actions(moves.lower()):
        walk.move(action)
    return walk


def board(walk):
    space = walk.rules.space
    return "/".join(
        space.level.lines(
            {walk.cell: "@"} | space.marks(walk.situation) | ({} if walk.died else {walk.cell: "@"})
        )
    )


@pytest.mark.parametrize(
    ("rows", "header", "value", "route"),
    [
        (SMALL_CAT, {"bump": -1}, -9, "UULLLLDLRRRURRDDDDLD"),
        (
            ".#&....#/#..##.../#.#...#./..#...../.....##./#G....#./#...###S/##......",
            {"bump": -1},
            -15,
            "DLLLDRRRUUUULLUUULLLDLDDDD",
        ),
        (CRUMBS, {"legend": "*=crumb, x=floor:-4"}, 4, "RRDDRRUURRDDD"),
        (CRUMBS, {"legend": "*=crumb, x=floor:-4", "crumb": 8}, 10, "DDDUUURRDDRRUURRDDD"),
        (DISCOUNT, BERKELEY | {"gamma": 0.9}, 6.561, "RRRRU"),
        (DISCOUNT, BERKELEY | {"gamma": 0.3}, 0.09, "RRU"),
    ],
)
def test_worlds_with_known_answers(rows, header, value, route):
    solution = solve(level(rows, **header))
    assert (solution.par, solution.optimal_value) == (len(route), pytest.approx(value, abs=1e-6))
    assert walked(solution.level, route).escaped


@pytest.mark.parametrize(
    ("rows", "moves", "after", "reward", "ending"),
    [
        ("G.S..../......./......&", "l", "G@S..../......./....&..", -1, None),
        ("G.S..../......./.....#&", "l", "G@S..../.....&./.....#.", -1, None),
        ("GS...&", "u", "G@.&..", -5, None),
        ("GS..&", "r", "GS&..", -99, "caught"),
        ("GS&", "r", "GS&", -99, "caught"),
        ("GS&", "l", "@S&", 10, "exit"),
        ("GS.T.&", "u", "G@.&..", -5, None),
        ("GSG&./.....", "u", "G&G../.....", -99, "caught"),
        ("G.SD..&/##K####", "d", "G.SD&../##@####", -1, None),
        ("G.S.D&/##K###", "d", "G.S&D./##@###", -1, None),
        ("GS*C", "rr", "G@.C", -95, None),
        ("GS*.", "rrl", "GS@.", 3, None),
    ],
)
def test_moves_give_this_board(rows, moves, after, reward, ending):
    walk = walked(level(rows, trap=-99), moves)
    assert (board(walk), walk.reward, walk.ending) == (after, reward, ending)


@st.composite
def grids(draw):
    rows, cols = draw(st.integers(2, 5)), draw(st.integers(4, 5))
    pieces = draw(st.lists(st.sampled_from("&&**KDCTMxb"), max_size=5))
    assume(pieces.count("&") <= 2)
    marks = ["S", "G", *pieces, *"..#" * 9][: rows * cols]
    marks = draw(st.permutations(marks))
    return ["".join(marks[row * cols : (row + 1) * cols]) for row in range(rows)]


@settings(max_examples=300)
@given(grids(), st.sampled_from([0, 0, 0.2]), st.sampled_from([1, 0.95]))
def test_the_tables_and_the_answer_match_a_brute_force_search(rows, slip, gamma):
    world, legend = World(rows), "&=cat, *=crumb, x=floor:-6, b=exit:14"
    found = level("/".join(rows), legend=legend, slip=slip, gamma=gamma, **REWARDS)
    moves = world.explore()
    if not any(ending == "exit" for results in moves.values() for *_, ending in results):
        with pytest.raises(MazeError, match=r"no route|cannot be escaped"):
            solve(found)
        return
    try:
        solution = solve(found)
    except MazeError as error:
        assume(gamma < 1 and "never leaving" not in str(error))
        raise
    rules, space = solution.rules, solution.rules.space
    assert solution.optimal_value == pytest.approx(world.optimal_value(slip, gamma), abs=1e-5)
    assert len(solution.reachable) == len(moves)
    for state in solution.reachable.tolist():
        has_key, eaten, cats = space.situation(state)
        for way, (_, reward, ending) in enumerate(
            moves[space.cell(state), has_key, frozenset(eaten), cats]
        ):
            outcome = rules.outcome_of(state, way)
            assert (rules.reward_for(outcome), outcome.name if outcome.terminates else None) == (
                reward,
                ending,
            )


def test_many_crumbs_on_ice_match_it_too():
    rows = ["S.*.*.", ".#*#.*", "*..*.G"]
    solution = solve(level("/".join(rows), slip=0.2, **REWARDS))
    assert solution.rules.open_states > 300  # past this, the stages are solved one by one
    assert solution.optimal_value == pytest.approx(World(rows).optimal_value(0.2, 1), abs=1e-5)


def test_by_default_dying_does_not_pay_even_after_every_crumb():
    solution = solve(level("T*****S" + "." * 30 + "G", crumb=20))
    assert solution.route.ending == "exit"


def test_a_key_earns_its_own_reward_once_and_a_lone_treat_is_not_circled():
    assert solve(level("SkG", legend="k=key:7")).optimal_value == 17
    assert solve(level("S.x.G", legend="x=floor:0.5")).optimal_value == 8.5
    with pytest.raises(MazeError, match="never leaving"):
        solve(level("S.x.G", legend="x=floor:2"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("legend: &=cat\nS.G&&&", "it has 3 cats, but a level may have 2 at most"),
        ("legend: *=crumb\nS.G" + "*" * 13, "it has 13 crumbs"),
        ("legend: &=dog\nS.G&", "line 1: the legend needs MARK=TILE, not '&=dog'"),
        ("legend: &\nS.G&", "the legend needs MARK=TILE"),
        ("legend: &=cat, &=cat\nS.G&", "the legend gives '&' twice"),
        ("legend: a=exit:1, A=exit:2\nS.a", "the legend gives 'A' twice"),
        ("legend: a=exit:much\nS.a", "a reward needs a number"),
        ("legend: a=exit:nan\nS.a", "a reward must be between"),
        ("legend: &=cat\nS..&G", "the cat cannot be escaped"),
        ("legend: &=cat\nS#.&G", "there is no route"),
        ("S.G&", "unknown mark '&'"),
    ],
)
def test_bad_levels(text, cause):
    with pytest.raises(MazeError, match=cause):
        solve(read_text(text))


def test_too_many_states(monkeypatch):
    monkeypatch.setattr("mazegame.world.reached.MOST_STATES", 71)
    with pytest.raises(MazeError, match="too many states"):
        solve(level(CRUMBS.replace("x", ".")))


@pytest.mark.parametrize(
    "text",
    [
        "legend: &=cat, *=crumb, a=exit:0.5, x=floor:-4\n\nSa*\nx#&",
        "LEGEND: & = Cat; * = Crumb; A = Exit: 0,5; X = floor:-4\r\nS,A,*\r\nX,#,&\r\n",
        '"legend: c=cat, o=crumb,+1=exit:1/2,-4=floor:-4";;\nS;+1;o\n-4;#;c',
        "legend: q=cat o=crumb a=exit:0.5 x=floor:-4\nSao\nx#q",
    ],
)
def test_a_legend_reads_however_it_is_written_and_writes_back(text):
    found = read_text(text)
    assert (
        found.fingerprint
        == level("Sa*/x#&", legend="&=cat,*=crumb,a=exit:.5,x=floor:-4").fingerprint
    )
    assert read_text(level_text(found)) == found
    assert found.fingerprint != level("SG*/.#&").fingerprint


def test_undo_takes_back_a_death_and_slips_the_same_again():
    walk = walked(level(SMALL_CAT, slip=0.3), "dddddddd")
    before = walk.states[:], walk.reward, walk.visited.copy()
    assert walk.died
    moves = walk.moves
    for _ in range(moves + 1):
        walk.undo()
    assert (walk.states, walk.reward, walk.visited.any()) == ([walk.rules.start], 0, False)
    for action in actions("d" * moves):
        walk.move(action)
    assert (walk.states, walk.reward, (walk.visited == before[2]).all()) == (*before[:2], True)


@pytest.mark.parametrize("learner", TABLE_LEARNERS)
def test_every_learner_solves_with_a_cat_and_crumbs_and_resumes(learner):
    found = level(SMALL_CAT.replace("....#.", "*...#*"), bump=-1)
    agent = train(found, learner=learner, seed=1, steps=500, save="a.npz")
    resumed = train(load_agent("a.npz"))
    assert resumed.solved
    assert state_of(resumed) == state_of(train(agent))


def test_its_first_q_counts_the_crumbs():
    assert train(level("*.S.*G"), steps=0).q.max() == 10 + 5 + 5


def test_an_agent_file_says_what_each_row_stands_for():
    agent = train(level("GS.*/a.#&", legend="&=cat,*=crumb,a=exit:3"), steps=0, save="a.npz")
    file, start = np.load("a.npz"), agent.rules.start
    names = "row", "column", "cat_row", "cat_column", "eaten"
    assert [file[f"states.{name}"][start] for name in names] == [0, 1, 1, 3, 0]
    assert load_agent("a.npz").level == agent.level


@pytest.mark.parametrize("learner", TABLE_LEARNERS)
def test_in_a_changed_world_it_keeps_what_it_knew_of_each_state(learner):
    agent = train(level(SMALL_CAT), learner=learner, seed=1)
    states, known = agent.rules.states, agent.q[agent.rules.start].tolist()
    agent.change(level(SMALL_CAT.replace("#.....", "......")))
    assert (agent.rules.states != states, agent.q[agent.rules.start].tolist()) == (True, known)
    assert train(agent).solved
