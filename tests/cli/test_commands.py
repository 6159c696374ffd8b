import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest
from matplotlib import font_manager

from mazegame import load_agent
from mazegame.cli.main import COMMANDS
from mazegame.figures.fonts import fonts_for
from mazegame.storage import places
from mazegame.storage.files import Claim
from mazegame.text import percent, shell_command
from mazegame.training.compare import worker_count


def test_solve(mazegame):
    facts = json.loads(mazegame("solve", "treasure-hunt", "--json").out)
    assert {
        "rows": 3,
        "cols": 3,
        "start": [0, 0],
        "par": 4,
        "optimal_value": 7,
    }.items() <= facts.items()
    assert "S . .\nv T .\n> > G\n\nPar 4, optimal value 7" in mazegame("solve", "treasure-hunt").out


def test_levels_lists_the_users_own_and_skips_a_broken_one(mazegame):
    places.user_levels().mkdir(parents=True)
    for name, text in {"mine.txt": "S.G", "broken.txt": "S?", "rat-maze.txt": "SG"}.items():
        (places.user_levels() / name).write_text(text)
    done = mazegame("levels", "--json")
    sizes = {level["name"]: level["cols"] for level in json.loads(done.out)}
    assert (sizes["mine"], sizes["rat-maze"], sizes["rat-maze.txt"]) == (3, 10, 2)
    assert "broken.txt" in done.err
    assert "Par 2" in mazegame("solve", "mine").out


def test_train_and_show_agree(mazegame):
    trained = json.loads(mazegame("train", "rat-maze", "--seed", 1, "--json").out)
    assert trained["greedy"] == {"outcome": "exit", "moves": 24, "reward": -13, "value": -13}
    assert (trained["solved"], trained["solved_at_episode"]) == (True, trained["episodes"])
    file = trained.pop("file")
    assert json.loads(mazegame("show", file, "--json").out) == trained
    assert "Policy" in mazegame("show", file).out


def test_json_has_nulls_where_there_is_no_number(mazegame):
    facts = json.loads(mazegame("train", "rat-maze", "--steps", 0, "--no-save", "--json").out)
    assert facts["greedy"]["value"] is facts["best_path"] is facts["reward"]["mean"] is None
    assert not places.data().exists()


def test_solved_is_judged_under_the_rewards_in_force(mazegame):
    done = mazegame("train", "treasure-hunt", "--gamma", 0.5, "--exit-reward", 80, "--json")
    facts = json.loads(done.out)
    assert facts["optimal_value"] == facts["greedy"]["value"] == -1 - 0.5 - 0.25 + 10


def test_the_treasure_hunt_exercise(mazegame):
    out = mazegame("train", "--preset", "treasure-hunt", "--seed", 1).out
    assert re.findall(r"^Episode +(\d+)", out, re.M) == [str(n) for n in range(100, 2001, 100)]
    assert f"epsilon {0.995**100:.3f}" in out
    assert re.search(rf"^0,0 .* {-1 - 0.99 - 0.99**2 + 10 * 0.99**3:.3f}", out, re.M)
    assert "Move 4: " in out
    assert "It ends in the exit after 4 moves, with reward 7." in out


def test_the_rat_maze_exercise_and_its_plots(mazegame, home):
    out = mazegame("train", "rat-maze", "--preset", "rat-maze", "--seed", 1, "--save", "a.npz").out
    assert re.search(r"Shortest path seen: 2[46] moves, in episode \d+", out)
    assert re.search(r"best -1\d, worst -[\d,]+, mean -\d+", out)
    assert mazegame("plot", "a.npz", "-o", "a.svg").status == 0
    for title in "Reward per episode", "Running mean", "last 100", "Q-values", "Values and policy":
        assert title in (home / "a.svg").read_text()


def test_a_plot_of_a_blank_agent_with_an_awkward_title(mazegame, home):
    (home / "l.txt").write_text("title: $\\bad{$ 迷宫\nKSDG")
    mazegame("train", "l.txt", "--steps", 0, "--save", "a.npz")
    assert mazegame("plot", "a.npz", "-o", "a.png") == (0, "", "")
    assert (home / "a.png").read_bytes().startswith(b"\x89PNG")


def test_exports(mazegame, home):
    mazegame("train", "treasure-hunt", "--episodes", 50, "--save", "a.npz")
    mazegame("export", "a.npz", "--history", "h.csv", "--q-table", "q.csv")
    history, q = (
        list(csv.DictReader((home / n).read_text().splitlines())) for n in ("h.csv", "q.csv")
    )
    agent = load_agent("a.npz")
    assert [float(row["reward"]) for row in history] == agent.history.recent_rewards.tolist()
    assert [float(row["right"]) for row in q] == agent.q[[0, 1, 2, 3, 5, 6, 7], 3].tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["rat-maze", "--max-steps", 5], "raise --max-steps"),
        (
            ["cliff-walk", "--learner", "sarsa", "--epsilon", 0.3, "--alpha", 0.01],
            "lower --epsilon",
        ),
        (["catacombs", "--minutes", 0], "Out of time"),
    ],
)
def test_a_run_that_cannot_succeed_ends_and_says_why(mazegame, monkeypatch, options, cause):
    monkeypatch.setattr("mazegame.training.run.patience", lambda _: 20_000)
    done = mazegame("train", *options, "--seed", 1)
    assert (done.status, cause in done.err) == (1, True)


def test_generate_and_import(mazegame, home):
    assert (
        mazegame("generate", "--size", "9x14", "--seed", 1, "--keys", "--ice", "-o", "m.txt").status
        == 0
    )
    assert (
        mazegame("generate", "--size", "9x14", "--seed", 1, "--keys", "--ice").out
        == (home / "m.txt").read_text()
    )
    (home / "x.txt").write_text("..X\n...")
    done = mazegame("import", "x.txt", "--legend", "X=wall", "--exit", "1,2")
    assert done.out == "title: x\n\nS.#\n..G\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve rat-mase", "did you mean rat-maze"),
        ("solve walled.txt", "walled.txt: there is no route"),
        ("train walled.txt", "walled.txt: there is no route"),
        ("train", "name a level"),
        ("train rat-maze --alpha nan", "alpha must be between"),
        ("train rat-maze --minutes nan", "minutes must be"),
        ("train rat-maze --epsilon 2", "epsilon must be between"),
        ("train rat-maze --steps -1", "at least 0"),
        ("train rat-maze --steps many", "--help"),
        ("train rat-maze --step-reward 1", "never leaving"),
        ("train rat-maze --learner magic", "choose from q-learning, sarsa"),
        ("train rat-maze --planning-steps 5", "takes no planning-steps"),
        ("train rat-maze --save a.npz", "already exists"),
        ("train rat-maze --save no/a.npz", "folder does not exist"),
        ("train rat-maze --save . --force", "a folder"),
        ("train rat-maze --save loop", "symbolic links"),
        ("train --resume a.npz --save loop", "symbolic links"),
        ("generate -o loop", "symbolic links"),
        ("edit loop", "symbolic links"),
        ("train walled.txt --save ./walled.txt --force", "the level itself"),
        ("export a.npz --history x.csv --q-table no/../x.csv", "different files"),
        ("export a.npz --history a.npz --force", "the agent itself"),
        ("train rat-maze --save held.npz", "another run"),
        ("train cliff-walk --resume a.npz", "another level"),
        ("train --resume a.npz --learner sarsa", "keeps its learner"),
        ("show walled.txt", "not an agent file"),
        ("plot a.npz -o a.bmp", ".png"),
        (
            "compare rat-maze --learner sarsa --planning-steps 5",
            "none of these learners takes planning-steps",
        ),
        ("race --rival boss", "choose from easy"),
        ("race cliff-walk --agent a.npz", "another level"),
        ("race --mode fog --rival easy", "a rival of its own"),
        ("play", "ssh -t"),
        ("generate --size 3000x3", "too large"),
        ("generate --size big", "ROWSxCOLS"),
        ("generate -o walled.txt", "already exists"),
        ("import walled.txt --start 0,1", "is a wall"),
        ("import walled.txt --legend S=rat", "MARK=TILE"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(mazegame, home, words, cause):
    (home / "walled.txt").write_text("S#G")
    (home / "loop").symlink_to("loop")
    mazegame("train", "rat-maze", "--steps", 5, "--save", "a.npz")
    claim, before = Claim(home / "held.npz"), (home / "a.npz").read_bytes()
    done = mazegame(*words.split())
    claim.release()
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
    assert ((home / "a.npz").read_bytes(), (home / "walled.txt").read_text()) == (before, "S#G")


def test_help_and_version(mazegame):
    assert all(name in mazegame("--help").out for name in COMMANDS)
    assert re.fullmatch(r"mazegame, version [\d.]+\n", mazegame("--version").out)


def test_a_short_run_loads_nothing_heavy():
    script = (
        "import sys, mazegame; from mazegame.cli.main import run; mazegame.train('rat-maze');"
        "run(['train', 'frozen-lake']);"
        "print({'textual', 'numba', 'scipy', 'matplotlib', 'gymnasium'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_a_missing_extra_says_how_to_get_it(mazegame, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert re.search(r"pip install .*\[plot\]", mazegame("plot", "a.npz", "-o", "a.png").err)


def test_where_moves_slip_solve_draws_the_policy(mazegame):
    rows = mazegame("solve", "tightrope").out.splitlines()[3:8]
    assert (rows[0], rows[3][0]) == ("> > > > > > > > > v", "^")
    assert json.loads(mazegame("solve", "tightrope", "--json").out)["policy"][30] == 0


def test_no_shortest_episode_is_shown_under_a_shorter_greedy_walk(mazegame):
    words = "cliff-walk", "--seed", 1, "--epsilon", 0.9, "--steps", 100_000, "--save", "a.npz"
    facts = json.loads(mazegame("train", *words, "--json").out)
    assert facts["greedy"]["moves"] < facts["best_path"]["moves"]
    assert "Shortest" not in mazegame("show", "a.npz").out
    assert "Shortest  4 moves" in mazegame("train", "treasure-hunt", "--episodes", 99).out


def test_a_slip_in_the_greedy_walk_is_called_one(mazegame):
    mazegame("train", "frozen-lake", "--seed", 1, "--save", "a.npz")
    assert "by a slip" in mazegame("show", "a.npz", "--walk").out


def test_near_certainty_is_not_called_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_on_windows_commands_are_quoted_and_workers_counted_its_way(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = "mazegame", r"C:\a\b.npz", r"C:\My mazes\b.npz"
    assert shell_command(*words) == r'mazegame C:\a\b.npz "C:\My mazes\b.npz"'
    assert worker_count(128, 1000) == 61


def test_a_title_gets_a_font_that_has_its_characters(monkeypatch):
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(fonts / "STIXGeneral.ttf")])
    assert (fonts_for("Maze"), fonts_for("Maze の")) == (
        ["DejaVu Sans"],
        ["DejaVu Sans", "STIXGeneral"],
    )
