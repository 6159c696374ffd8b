"""Tables made elsewhere."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from mazegame import solve

FROZEN_LAKE = [2, 1, 3, 0]


def exact_q(name):
    solution = solve(name)
    q = np.zeros((solution.rules.states, 4))
    q[solution.live] = solution.rules.action_values(solution.values, solution.live)
    return q


@pytest.fixture
def graded(mazegame):
    def grade(name, table, *options):
        if not isinstance(table, str):
            np.save("q.npy", table)
        done = mazegame(
            "grade", name, table if isinstance(table, str) else "q.npy", *options, "--json"
        )
        assert done.status < 2, done.err
        facts = json.loads(done.out)
        assert done.status == (not facts["solved"])
        return facts

    return grade


def test_numbers_that_can_be_checked_by_hand(graded, mazegame):
    Path("l.txt").write_text("S.G\n...\n")
    q = exact_q("l.txt")
    assert q[0].tolist() == [4, 7, 4, 9]
    q[0, 1] = 9.5
    q[3, 0] -= 1
    facts = graded("l.txt", q)
    assert (facts["solved"], facts["optimal_value"], facts["greedy"]["value"]) == (False, 9, 7)
    assert (facts["wrong_states"], facts["wrong_cells"], facts["max_error"]) == (1, [[0, 0]], 2.5)
    out = mazegame("grade", "l.txt", "q.npy").out
    assert "X > G\n> ^ ^" in out
    assert "At 0,0 it goes down, where right is best." in out


@pytest.mark.parametrize("kind", [np.float16, np.float32, ">f8", np.longdouble, np.int32])
@pytest.mark.parametrize("shape", [(100, 4), (10, 10, 4)])
def test_any_type_and_either_shape(graded, kind, shape):
    facts = graded("rat-maze", np.asfortranarray(exact_q("rat-maze").reshape(shape).astype(kind)))
    assert (facts["solved"], facts["wrong_states"], facts["max_error"]) == (True, 0, 0)


@pytest.mark.parametrize("shape", [(100,), (10, 10), (100, 1)])
def test_a_policy_has_no_error_and_its_walls_may_hold_anything(graded, shape):
    policy = np.where(solve("rat-maze").moves_left > 0, exact_q("rat-maze").argmax(axis=1), -1)
    facts = graded("rat-maze", policy.reshape(shape))
    assert (facts["solved"], facts["max_error"]) == (True, None)


def test_a_cell_that_no_rat_can_reach_is_not_counted(graded):
    Path("l.txt").write_text("SG.")
    facts = graded("l.txt", [[5, 5, 5, 10], [0] * 4, [np.nan] * 4])
    assert (facts["states"], facts["wrong_states"], facts["max_error"]) == (1, 0, 0)


def test_it_says_which_order_of_actions_would_solve(graded, mazegame):
    table = exact_q("frozen-lake")[:, FROZEN_LAKE]
    assert graded("frozen-lake", table)["solved_with_actions"] == "left,down,right,up"
    assert "--actions left,down,right,up" in mazegame("grade", "frozen-lake", "q.npy").out
    facts = graded("frozen-lake", table, "--actions", "Left, Down, Right, Up")
    assert (facts["solved"], facts["max_error"]) == (True, 0)


@pytest.mark.parametrize("order", list(itertools.permutations(range(4)))[1::5])
def test_any_order_is_found(graded, order):
    names = ",".join(["up", "down", "left", "right"][action] for action in order)
    assert graded("rat-maze", exact_q("rat-maze")[:, order])["solved_with_actions"] == names


def test_a_tie_goes_to_the_tables_own_first_column(graded):
    Path("l.txt").write_text("GS")
    assert graded("l.txt", np.zeros((2, 4)), "--actions", "l,d,r,u")["solved"]


def test_the_rules_in_force_can_be_given(graded):
    facts = graded("frozen-lake", exact_q("frozen-lake"), "--gamma", 0.9)
    assert facts["optimal_value"] == pytest.approx(0.068890905)


def _rows(table, separator=",", labelled=False):
    labels = [f"{n}{separator}" if labelled else "" for n in range(len(table))]
    return "".join(
        a + separator.join(map(str, row)) + "\n" for a, row in zip(labels, table, strict=True)
    )


Q = exact_q("treasure-hunt") + 0.5
TEXTS = {
    "plain": _rows(Q),
    "spaces": _rows(Q, " "),
    "printed": str(Q),
    "spreadsheet": "\ufeffMy table;;;\r\n\r\n"
    + _rows(Q, ";").replace(".", ",").replace("\n", "\r\n"),
    "pandas": ",0,1,2,3\n" + _rows(Q, labelled=True),
    "pandas with no index": "0,1,2,3\n" + _rows(Q),
    "named": "State\tLeft\tDown\tRight\tUp\n" + _rows(Q[:, FROZEN_LAKE], "\t", labelled=True),
    "trailing commas": _rows(Q).replace("\n", ",\n"),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_csv_as_people_save_it(graded, kind):
    Path("q.csv").write_text(TEXTS[kind], newline="")
    facts = graded("treasure-hunt", "q.csv")
    assert (facts["solved"], facts["wrong_states"], facts["max_error"]) == (True, 0, 0.5)


def test_our_own_export_and_agent_file(graded, mazegame):
    mazegame("train", "lock-and-key", "--save", "a.npz")
    mazegame("export", "a.npz", "--q-table", "q.csv")
    assert graded("lock-and-key", "q.csv") == graded("lock-and-key", "a.npz")
    assert graded("lock-and-key", "q.csv")["solved"]


@pytest.mark.parametrize(
    ("table", "told"),
    [
        (np.zeros((4, 9)), "is (9, 4) or (3, 3, 4), and a policy (9,) or (3, 3)"),
        (np.full((9, 4), np.nan), "NaN, or no number, at 0,0"),
        (np.full(9, 0.5), "it has 0.5 at 0,0, but a policy holds 0, 1, 2 or 3"),
        (np.zeros((9, 4), complex), "complex128"),
        (np.array([{}]), "save it with numpy.save"),
        ("1,2,3,4\n1,2,x,4", "line 2: 'x' is not a number"),
        ("1,2,3,4\n1,2,4", "line 2 has 3 numbers"),
        ("state,up,down,left,right\n9,1,2,3,4", "a state that this level does not have"),
        ("", "there is no table"),
        ("nan,nan", "its shape is"),
    ],
)
def test_bad_tables(mazegame, table, told):
    if isinstance(table, str):
        Path("q.npy").write_text(table)
    else:
        np.save("q.npy", table)
    done = mazegame("grade", "treasure-hunt", "q.npy")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert told in done.err
