import numpy as np
import pytest

from mazegame import solve
from mazegame.games.attempt import Attempt
from mazegame.games.racing.heats import pick_rounds
from mazegame.games.racing.mode import Entry
from mazegame.games.racing.modes import MODES
from mazegame.games.racing.race import Race, Rival, Verdict
from mazegame.games.racing.rivals import PERSONAS
from mazegame.games.stars import BEST_RUN
from mazegame.world.walk import Walk
from tests.helpers import actions, level, ready, scores


def scripted(solution, moves):
    script = iter(actions(moves))
    return Race(solution, Rival("Rex", "oo", "", lambda _: next(script)), np.random.PCG64(1))


def play_best(race):
    while race.verdict is None:
        race.move(int(race.solution.policy[race.you.state]))
    return race.verdict


@pytest.mark.parametrize(
    ("yours", "theirs", "verdict", "margin"),
    [
        ("rr", "ur", Verdict.WIN, "Rex was 1 move from the exit"),
        ("uu", "rr", Verdict.LOSE, "you were 2 moves from the exit"),
        ("rr", "rr", Verdict.DRAW, "out on the same move"),
        ("l", "r", Verdict.LOSE, "you fell in a trap"),
        ("r", "l", Verdict.WIN, "Rex fell in a trap"),
        ("l", "l", Verdict.DRAW, "both fell in a trap"),
    ],
)
def test_who_wins(yours, theirs, verdict, margin):
    race = scripted(solve(level("TS.G")), theirs)
    for action in actions(yours + "rrr"):
        race.move(action)
    assert (race.verdict, race.margin, race.you.moves) == (verdict, margin, len(yours))


def test_both_rats_get_the_same_luck():
    race = scripted(solve("frozen-lake-8x8"), "u" * 50)
    for action in actions("u" * 50):
        race.move(action)
    assert race.you.states == race.them.states
    assert len(set(race.you.states)) > 2


@pytest.mark.parametrize("name", ["rat-maze", "minefield", "cliff-walk"])
@pytest.mark.parametrize("persona", PERSONAS.values(), ids=list(PERSONAS))
def test_a_rival_takes_its_share_of_par_and_never_falls(name, persona):
    solution = solve(name)
    rival, moves = ready(MODES["moves"](Entry(solution, 1, persona), scores())).rival, []
    for _ in range(150):
        walk = Walk(solution.rules, np.random.PCG64(1))
        while not walk.terminated:
            walk.move(rival.choose(walk.state))
            assert walk.outcome.name not in ("trap", "cliff")
        moves.append(walk.moves)
    assert np.mean(moves) / solution.par == pytest.approx(persona.times_par, rel=0.07)


@pytest.mark.parametrize("seed", range(4))
def test_heats_catch_a_perfect_player_in_the_sixth_round(seed):
    heats, verdicts = MODES["heats"](Entry(solve("rat-maze"), seed), scores()), []
    while not verdicts or not heats.is_over:
        verdicts.append(play_best(ready(heats)))
    assert verdicts == [Verdict.WIN] * 5 + [Verdict.DRAW]
    assert heats.rounds_won == 5
    assert (ready(heats).rival.handicap, heats.standing) == ("Knows nothing", "Round 1")


def test_a_heats_rival_is_on_the_board_where_it_thinks_it_is():
    heats = MODES["heats"](Entry(solve("thin-ice"), 1), scores())
    race = ready(heats)
    while race.verdict is None and race.them.moves < 300:
        assert race.them.state == heats.pupil.trainer.episode.state
        race.move(2)


def test_rounds_are_picked_in_order():
    assert pick_rounds([90, 50, 31, 70, 19, np.inf, 15, 12, 10], 10) == [0, 2, 4, 6, 7, 8]
    assert pick_rounds([4], 4) == [0]


def test_a_ghost_repeats_a_run_slips_and_all():
    solution = solve("thin-ice")
    attempt = Attempt(solution, 9)
    while not attempt.walk.terminated:
        attempt.walk.move(int(solution.policy[attempt.walk.state]))
    scores().add(BEST_RUN, solution.level.fingerprint, attempt.run)
    race = ready(MODES["ghost"](Entry(solution), scores()))
    assert (play_best(race), race.them.states) == (Verdict.DRAW, attempt.walk.states)


def test_fog_is_a_fresh_maze_that_a_seed_shares():
    first, shared = (MODES["fog"](Entry(solve("rat-maze"), 5), scores()) for _ in range(2))
    race = ready(first)
    assert race.solution.level == ready(shared).solution.level != ready(first).solution.level
    assert race.seen(2).sum() == 16


def test_a_rival_is_beaten_only_in_the_mode_that_was_raced():
    mode = MODES["clock"](Entry(solve("first-steps"), 1, PERSONAS["perfect"]), scores())
    assert play_best(ready(mode)) is Verdict.WIN
    mode.record()
    marks = [MODES[name].progress(scores(), mode.solution.level, mode.persona) for name in MODES]
    assert marks == ["", "", "beaten", "", ""]


def test_where_moves_slip_a_random_move_adds_no_risk():
    solution = solve(level("T.../S..G", slip=0.2))
    mode = MODES["moves"](Entry(solution, 1, PERSONAS["easy"]), scores())
    rival = ready(mode).rival
    # Left risks the trap no more than right, its own choice, does.
    assert {rival.choose(solution.rules.start) for _ in range(200)} == set(actions("dlr"))
