import numpy as np
import pytest

from mazegame import solve, train
from mazegame.games.attempt import Attempt
from mazegame.games.racing.mode import RaceRequest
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
        ("rr", "ur", Verdict.WIN, "Rex was 1 move from the cheese"),
        ("uu", "rr", Verdict.LOSE, "you were 2 moves from the cheese"),
        ("rr", "rr", Verdict.DRAW, "out on the same move"),
        ("l", "r", Verdict.LOSE, "you fell into a trap"),
        ("r", "l", Verdict.WIN, "Rex fell into a trap"),
        ("l", "l", Verdict.DRAW, "both fell into a trap"),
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
    rival, moves = ready(MODES["moves"](RaceRequest(solution, 1, persona), scores())).rival, []
    for _ in range(150):
        walk = Walk(solution.rules, np.random.PCG64(1))
        while not walk.terminated:
            walk.move(rival.choose(walk.state))
            assert walk.outcome.name not in ("trap", "cliff")
        moves.append(walk.moves)
    assert np.mean(moves) / solution.par == pytest.approx(persona.times_par, rel=0.07)


def win(heats):
    for action in heats.heat.solution.route.actions:
        heats.heat.move(action)
    heats.record()


def test_each_heat_won_brings_a_harder_puzzle_and_a_blank_rival():
    heats, pars = MODES["heats"](RaceRequest(solve("company"), 1, PERSONAS["hard"]), scores()), []
    for _ in range(2):
        heats.heat.let_rival_learn(3)
        win(heats)
        heats.go_on(heats.next_puzzle())
        pars.append(heats.heat.solution.par)
        assert heats.heat.rival.steps == 0
    heats.heat.let_rival_learn(10**5)
    assert (heats.heat.verdict, heats.won, pars[0] < pars[1]) == (Verdict.LOSE, 2, True)
    assert heats.progress(scores(), None, PERSONAS["hard"]) == "best: 2 heats"
    assert heats.progress(scores(), None, PERSONAS["easy"]) == ""


def test_the_rival_is_plain_q_learning_and_wins_with_its_first_way_out():
    heat = MODES["heats"](RaceRequest(solve("ring-road"), 7), scores()).heat
    heat.let_rival_learn(10**5)
    alone = train("ring-road", seed=7, steps=heat.rival.steps)
    assert alone.history.records[0][0] == alone.episodes == heat.deaths + 1
    assert (alone.q == heat.rival.learner.snapshot().q()).all()


def test_a_ghost_repeats_a_run_slips_and_all():
    solution = solve("thin-ice")
    attempt = Attempt(solution, 9)
    while not attempt.walk.terminated:
        attempt.walk.move(int(solution.policy[attempt.walk.state]))
    scores().add(BEST_RUN, solution.level.fingerprint, attempt.run)
    race = ready(MODES["ghost"](RaceRequest(solution), scores()))
    assert (play_best(race), race.them.states) == (Verdict.DRAW, attempt.walk.states)


def test_a_rival_is_beaten_only_in_the_mode_that_was_raced():
    mode = MODES["clock"](RaceRequest(solve("first-steps"), 1, PERSONAS["perfect"]), scores())
    assert play_best(ready(mode)) is Verdict.WIN
    mode.record()
    marks = [MODES[name].progress(scores(), mode.solution.level, mode.persona) for name in MODES]
    assert marks == ["", "", "beaten", "", ""]


def test_where_moves_slip_a_random_move_adds_no_risk():
    solution = solve(level("T.../S..G", slip=0.2))
    mode = MODES["moves"](RaceRequest(solution, 1, PERSONAS["easy"]), scores())
    rival = ready(mode).rival
    # Left risks the trap no more than right, its own choice, does.
    assert {rival.choose(solution.rules.start) for _ in range(200)} == set(actions("dlr"))


def test_a_descent_goes_on_from_where_it_was_left_unless_a_seed_is_asked_for():
    def descent(resumes):
        return MODES["fog"](RaceRequest(solve("rat-maze"), 1, resumes=resumes), scores())

    first = descent(True)
    for yours, theirs in ("rr", "ur"), ("uu", "rr"):
        first.race = scripted(solve(level("TS.G")), theirs)
        for action in actions(yours):
            first.race.move(action)
        first.record()
    assert [(each.floor, each.lives) for each in map(descent, (True, False))] == [(2, 2), (1, 3)]
