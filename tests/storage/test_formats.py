import io
import json
import os
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegame import Level, MazeError, load_level
from mazegame.storage.formats.import_options import ImportOptions
from mazegame.storage.formats.reader import read_text
from mazegame.storage.formats.writer import level_text
from mazegame.world.legend import parse_legend
from mazegame.world.tiles import Tile
from tests.helpers import EFFORT

LETTERS, DIGITS = ["S.#.", ".T..", "#..G"], ["0010", "0100", "1002"]


def joined(separator, cell="{}"):
    return lambda rows: "\n".join(separator.join(map(cell.format, row)) for row in rows) + "\n"


SPELLINGS = {
    "together": joined(""),
    "spaces": joined(" "),
    "aligned": joined("   "),
    "tabs": joined("\t"),
    "commas": joined(","),
    "commas and spaces": joined(", "),
    "semicolons": joined(";"),
    "quoted": joined(",", '"{}"'),
    "quoted and spaced": joined(" ", "'{}'"),
    "quoted rows": lambda rows: "".join(f'"{row}"\n' for row in rows),
    "json": lambda rows: json.dumps([list(row) for row in rows]),
    "indented json": lambda rows: json.dumps([list(row) for row in rows], indent=2),
    "strings": lambda rows: json.dumps(rows, indent=2),
    "python": lambda rows: (
        "maze = [\n" + "".join(f"  {list(row)},  # a row\n" for row in rows) + "]"
    ),
    "numpy": lambda rows: str(np.array([list(row) for row in rows])),
}
WRAPPINGS = {
    "plain": lambda text: text,
    "lower case": str.lower,
    "crlf and bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank rows": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "title": lambda text: "My first maze\n" + text,
    "short title": lambda text: "Maze\n\n" + text,
    "title with a number": lambda text: "Level 3: the end (hard)\n" + text,
    "title with a colon": lambda text: "Maze:\n" + text,
    "comment": lambda text: "# From the course\n" + text,
    "size": lambda text: "3 4\n" + text,
    "size with x": lambda text: "Homework\n3x4\n" + text,
    "fence": lambda text: f"Here it is:\n```text\n{text}\n```\nGood luck!",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_same_grid_however_it_is_saved(spelling):
    for rows in LETTERS, DIGITS:
        expected = Level.from_array([list(row) for row in rows]).lines()
        for name, wrap in WRAPPINGS.items():
            assert read_text(wrap(SPELLINGS[spelling](rows))).lines() == expected, name


@pytest.mark.parametrize("options", [{}, {"fmt": "%.1f", "delimiter": ","}, {"header": "my maze"}])
def test_savetxt(options):
    file = io.StringIO()
    np.savetxt(file, [[0, 1], [0, 2]], **options)
    assert read_text(file.getvalue()).lines() == ["S#", ".G"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0,1,,\n,,,\n0,2,,\n", "S#/.G"),
        ("0,0;1,0\n0,0;2,0", "S#/.G"),
        ("#,#,#,#,#\n#,S,,G,#\n#,#,#,#,#", "#####/#S.G#/#####"),
        ("###B\n    \nA###", "###G/..../S###"),
        ("#####\n#S E\n#####", "#####/#S.G./#####"),
        ("#####  \n\n#S E#\n#####", "#####/#S.G#/#####"),
        ("S  \n## \nG  ", "S../##./G.."),
        ("sep=;\n0E+00;2E+00", "SG"),
        ("sffh\nhffg", "S..T/T..G"),
        ("HHHH\nSFFG", "TTTT/S..G"),
        ("%%%%%\n%. P%\n%%%%%", "#####/#G.S#/#####"),
        ("+--+--+\n|S   G|\n+--+--+", "#####/#S.G#/#####"),
        ("o---o\n| S |\no   o\n| G |\no---o", "###/#S#/#.#/#G#/###"),
        ("S\n.\nG", "S/./G"),
        ("10\n00\nS2", "#./../SG"),
        ("~~~\nS.G", "~~~/S.G"),
    ],
)
def test_dialects_and_corners(text, rows):
    assert "/".join(read_text(text).lines()) == rows


def test_the_header():
    level = read_text('TITLE: 迷宫 [/]\x1b[31m,,\n"about: one, two",,\nSlip = 2/3\nstep:;-0,5\nSG')
    assert (level.title, level.about) == ("迷宫 [/]?[31m", "one, two")
    assert level.numbers == {"slip": 2 / 3, "step": -0.5}


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        (
            "type octile\nheight 2\nwidth 2\nmap\n.T\nG@",
            ImportOptions({}, (0, 0), [(1, 0)]),
            "S#/G#",
        ),
        ("2 1 0\n0 1 3", ImportOptions(parse_legend("0=wall,1=floor,2=start,3=exit")), "S.#/#.G"),
        (
            "XXXXX\nXa zX\nXXXXX",
            ImportOptions(parse_legend("x=wall,A=start,z=exit")),
            "#####/#S.G#/#####",
        ),
        ("0,-1\n0,10", ImportOptions(parse_legend("-1=wall,10=exit")), "S#/.G"),
        ("%%%%%\n%P..%\n%%%%%", ImportOptions(exits=[(1, 3)]), "#####/#S.G#/#####"),
        ("S #\n# G", ImportOptions(parse_legend("space=floor")), "S.#/#.G"),
        ("S.G", ImportOptions({}, (0, 2), [(0, 0)]), "G.S"),
    ],
)
def test_importing(text, options, rows):
    assert "/".join(read_text(text, options).lines()) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no grid"),
        ("S\0G", "not UTF-8 text"),
        ("S..\n.G\n...", "line 2, column 3: this row has 2 cells"),
        ("SF\nFFF\nFFG", "line 1"),
        ("#####\n#S G#\n###", "line 3"),
        ("######\n#S G#\n######", "line 2, column 6: this row has 5 cells"),
        (
            "S.X\n..G",
            "line 1, column 3: unknown mark 'X'.*import level --legend .=floor,G=exit,S=start,X=",
        ),
        ("SFFX\nFFFG", "line 1, column 4: unknown mark 'X'"),
        ("NaN,0,0\n0,0,2", "line 1, column 1: unknown mark 'nan'"),
        ("nan 0.0 0.0 0.0\n0.0 0.0 0.0 2.0", "line 1, column 1"),
        ("MMMX\n...G", "line 1, column 4"),
        ("S,,G\n.,.,.", "an empty cell"),
        ("slipp: 1\nSG", "line 1: unknown header key 'slipp' .did you mean slip"),
        ("slip: 1\nSG", "line 1: slip must be at least 0 and below 1"),
        ("step: nan\nSG", "must be between"),
        ("exit: 1,000\nSG", "thousands or decimals"),
        ("S.\nSG", "line 2, column 1: a second start"),
        ("S..", "no exit.*mazegame import level --exit R,C"),
        ("#.G", "no start"),
        ("%%%%%\n%P..%\n%%%%%", "no exit"),
        ("2 2\n0 0\n0 2", "a size line or a row"),
        ("5 5\nS..\n..G", "not that of the grid"),
        ("S #\n# G", "floor or separate cells"),
        ("[[0, 0], [0, 2]", "brackets"),
        ("." * 2049, "too large"),
        ("0,0\n" * 2049, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(MazeError, match=cause):
        read_text(text)


def test_files_that_are_no_levels(home):
    (home / "binary").write_bytes(b"\xff\xfeS\0G\0")
    with (home / "huge").open("wb") as file:
        file.truncate(33 * 2**20)
    os.mkfifo(home / "pipe")
    causes = {"binary": "UTF-8", "huge": "32 MB", "pipe": "a pipe", ".": "a folder"}
    for name, cause in (causes | {"rat-mase": "did you mean rat-maze"}).items():
        with pytest.raises(MazeError, match=cause):
            load_level(name)


@st.composite
def levels(draw):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    tiles = st.lists(st.sampled_from(Tile), min_size=rows * cols, max_size=rows * cols)
    numbers = {"slip": st.floats(0, 0.99), "step": st.floats(-1e9, 1e9), "gamma": st.just(2 / 3)}
    return Level(
        np.reshape(draw(tiles), (rows, cols)),
        "A" + draw(st.text()),
        draw(st.text()),
        draw(st.fixed_dictionaries({}, optional=numbers)),
    )


@settings(max_examples=200 * EFFORT)
@given(levels())
def test_a_level_reads_back_as_it_was_written(level):
    assert read_text(level_text(level), finished=False) == level


PIECES = st.sampled_from(
    [*"\n\n ,", "+--+", "|S |", "3 4", "title: x", "```", "[[", "]]", "S.G", "1.0", "type a"]
)


@settings(max_examples=500 * EFFORT)
@given(st.text() | st.text("SG.#012 ,;\t\n\n\"'[]()+-|o%P:=`e") | st.lists(PIECES).map("".join))
def test_any_text_gives_a_level_or_one_line(text):
    try:
        options = read_text(text).title
    except MazeError as error:
        options = str(error)
    assert not {unicodedata.category(c) for c in options} & {"Cc", "Cs", "Zl", "Zp"}


def test_joiners_are_part_of_a_title_and_overrides_are_not():
    title = "👩\u200d🔬 می\u200cخواهم 迷\u3000宫"
    assert read_text(level_text(read_text(f"title: {title}\u202e\nSG"))).title == f"{title}?"
