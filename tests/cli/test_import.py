import re
import shlex

import pytest

ROOM = ["11111", "10001", "11101", "10001", "11111"]
ENDS = ["--start", "1,1", "--exit", "3,1"]
ROOM_READ = "#####/#S..#/###.#/#G..#/#####"


def each_row(pattern, separator=", ", cell="{}"):
    return "".join(pattern.format(separator.join(map(cell.format, row))) + "\n" for row in ROOM)


@pytest.fixture
def imported(mazegame, home):
    def run(text, *words):
        (home / "m").write_text(text)
        return mazegame("import", "m", *words)

    return run


def grid(done):
    assert done.status == 0, done.err
    return "/".join(done.out.partition("\n\n")[2].split())


def suggested(done):
    assert (done.status, done.err.count("\n")) == (2, 1)
    return shlex.split(re.search("`mazegame import m(.*)`", done.err)[1])


def test_it_shows_how_it_read_the_file(imported):
    done = imported("0200\n0110\n0030", "--legend", "0=wall,1=floor,2=start,3=exit,9=trap")
    assert done.err == (
        "m: 3 rows of 4 cells\n\n"
        "mark  read as  cells\n"
        "0     wall         8\n"
        "1     floor        2\n"
        "2     start        1\n"
        "3     exit         1\n\n"
        "The grid is on lines 1-3.\n"
        "The legend names 9, which the grid does not have.\n\n"
        "# S # #\n# > v #\n# # G #\n\n"
        "Par 3, from 0,1 to 2,2.\n"
    )


def test_a_refusal_lists_every_mark_and_every_tile(imported):
    done = imported("0200\n0110\n0030", "--start", "0,1")
    assert suggested(done) == ["--start", "0,1", "--legend", "0=floor,1=wall,2=exit,3=TILE"]
    assert "floor, wall, exit, start, trap, cliff, mud, ice, key, door, crumb, cat" in done.err
    assert suggested(imported("S1\n1G")) == ["--legend", "1=wall,G=exit,S=start"]


def test_many_twos_may_be_walls(imported):
    nine, eight = "0222222222\n0000000000\n", "0022222222\n0000000000\n"
    assert suggested(imported(nine, "--exit", "1,9"))[-1] == "0=floor,2=TILE"
    assert grid(imported(nine, "--legend", "2=wall", "--exit", "1,9")) == "S#########/.........G"
    for exits in eight, "title: Mine\n" + nine, nine + "0000000000\n" * 8:
        assert "GGGGGGGG" in grid(imported(exits))


def test_numbers_keep_their_worth(imported):
    text = "[[+1, 'S', +9.0],\n [1., 0., -1]]"
    assert suggested(imported(text))[-1] == "+1=TILE,+9=TILE,-1=TILE,0=floor,1=wall,S=start"
    kept = suggested(imported(text, "--legend", "+1=exit,+9.=exit,-1.0=trap:-1"))
    assert "a=exit:1, b=exit:9, f=trap:-1\n\naSb\n#.f" in imported(text, *kept).out
    assert "2 and 3 are exits of the same worth" in imported("2S3", "--legend", "3=exit").err
    assert "twice" in imported("S1G", "--legend", "1=wall,1.0=floor").err


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        ("00000\n0S 00\n0  G0\n00000", "0=wall", "#####/#S.##/#..G#/#####"),
        ("11111\n1S G1\n11111", "", "#####/#S.G#/#####"),
        ("######  \n#S PG#\n######", "P=floor", "######/#S..G#/######"),
        ("X,X,X,X\nS,,o,G", "X=wall,o=floor", "####/S..G"),
        ("[['S' ' ' ' ']\n ['#' 'G' ' ']]", "", "S../#G."),
        ("['S.#' '..G']", "", "S.#/..G"),
        ("╔═══╗\n║S G║\n╚═══╝", "╔=wall,═=wall,╗=wall,║=wall,╚=wall,╝=wall", "#####/#S.G#/#####"),
        ("{{{\nS.G", "{=wall", "###/S.G"),
        (
            "┌───┬───┐\n│ S │ G │\n│   ╵   │\n│       │\n└───────┘",
            "",
            "#####/#S#G#/#.#.#/#...#/#####",
        ),
        ("╷ ┌─┐\n│ ╵ │\n└─╴ ╵", "", "#S###/#.#.#/#.#.#/#...#/###G#"),
        ("+--+--+\nS    G|\n+--+--+", "", "#####/S..G#/#####"),
    ],
)
def test_spaces_and_boxes(imported, text, legend, rows):
    assert grid(imported(text, "--legend", legend)) == rows


@pytest.mark.parametrize(
    "text",
    [
        "// A room\nstatic int room[5][5] = {\n" + each_row("  {{{}}},  // a row (or so)") + "};",
        "int[][] room = new int[][] {\n" + each_row("{{{}}},") + "};",
        "int room[ROWS][COLS + 1] =\n{\n" + each_row("{{{}}},", cell="'{}'") + "};",
        "char room[5][6] = {\n" + each_row('{{"{}"}},', "") + "};",
        "let room: [[u8; 5]; 5] = [\n" + each_row("[{}],") + "];",
        "room = np.array([\n" + each_row("[{}],", cell="{}.") + "], dtype=float)",
    ],
)
def test_a_literal_in_source_code(imported, text):
    assert grid(imported(text, *ENDS)) == ROOM_READ


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("5 5\n1 1\n3 1\n" + each_row("{}", " "), "--lines 4-8"),
        (each_row("{}", "") + "\n1,1\n3,1\n", "--lines 1-5"),
        ("step: -2\n" + each_row("{}", "") + "That is all", "--lines 1-6"),
        ("rows = 5\nroom = [\n" + each_row("    [{}],") + "]\nprint(room)", "--lines 3-7"),
        ("a = [\n" + each_row("[{}],") + "]\nb = [[1, 1, 1, 1, 1]]", "--lines 2-6"),
        (",0,1,2,3,4\n" + each_row("N,{}", ","), "--lines 2- --columns 2-"),
        ("row,a,b,c,d,e\n" + each_row("N,{}", ","), "--columns 2-"),
    ],
)
def test_the_suggested_range_picks_out_the_grid(imported, text, options):
    for number in range(len(ROOM)):
        text = text.replace("N", str(number), 1)
    words = suggested(imported(text, *ENDS))
    assert words == [*options.split(), *ENDS]
    assert grid(imported(text, *words)) == ROOM_READ


def test_a_typing_slip_is_not_taken_for_the_end_of_the_grid(imported):
    assert suggested(imported("S..\n...\n...\n..\n...\n..G")) == ["--lines", "A-B"]


def test_only_import_takes_two_gaps_for_the_ends(imported, mazegame):
    done = imported("#.###\n#...#\n###.#")
    assert (grid(done), "two gaps" in done.err) == ("#S###/#...#/###G#", True)
    assert "gaps in the outer wall" in mazegame("solve", "m").err
    assert "no start and no exit" in imported("#.#.#\n#...#\n###.#").err
    assert "no start and no exit" in imported("#..##\n#...#\n#####").err


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (
            "type octile\nheight 3\nwidth 2\nmap\n..\n..",
            "",
            "height is given as 3, but the map's is 2",
        ),
        ("type octile\nheight 1\nwidth 3\nmap\n..", "", "width is given as 3"),
        ('  cell  ,E,W,N,S\n"(1, 1)",1,0,0,1', "", "pyamaze"),
        ("9153\n86c2\nc446", "", "wall bits"),
        ("1,0,1\n1,,2", "--legend 0=wall,1=floor", "an empty cell"),
        ("[[0, 0],\n 0, 0],\n [0, 2]]", "", "not part of the list"),
        ("SG", "--lines 2-", "no grid in lines 2-"),
        ("SG", "--columns 3-", "no cells"),
        ("SG", "--lines 0-1", "counting from 1"),
        ("SG", "--columns 3-2", "write a range"),
        ("[[" + "0," * 3000, "", "too large"),
        ("+" + "--+" * 1100, "", "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(imported, text, words, cause):
    done = imported(text, *words.split())
    assert (done.status, cause in done.err, done.err.count("\n")) == (2, True, 1), done.err
