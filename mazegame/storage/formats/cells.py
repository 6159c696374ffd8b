"""Cuts the lines of a grid into cells, however they are separated.

A row comes out as a `Line` with one upper-case character a cell. A cell of several characters,
such as `-1`, gets a private-use character to stand for it.
"""

import ast
import csv
import re
from bisect import bisect_right
from itertools import accumulate

from mazegame.errors import MazeError
from mazegame.storage.formats.lines import Line
from mazegame.world.level import MAX_SIDE, check_size

_STAND_INS = 0xF0000
_MOST_MARKS = 1000
_LIST_START = re.compile(r"[\w\s.=]*[\[(]")
_INNERMOST = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_COMMENT = re.compile(r"(?<=[\[\](),])\s+#\s.*[A-Za-z]{2}.*")
_DECIMAL = re.compile(r"[-+]?\d+([.,]\d+)?(E[-+]?\d+)?")
_POSTS = re.compile(r"[+O.]((-+| +)[+O.])+$")


class Marks(dict[str, str]):
    """Maps a cell as it is written to its one character."""

    def __init__(self) -> None:
        super().__init__()
        self.spelling: dict[str, str] = {}

    def __missing__(self, written: str) -> str:
        if len(self) > _MOST_MARKS:
            raise MazeError("this does not look like a maze: nearly every cell has another mark")
        mark = written.strip().strip("\"'").strip().upper() or " "
        if _DECIMAL.fullmatch(mark) and (value := float(mark.replace(",", "."))).is_integer():
            mark = str(int(value))
        if len(mark) > 1:
            known = {name: stand_in for stand_in, name in self.spelling.items()}
            stand_in = known.get(mark, chr(_STAND_INS + len(known)))
            self.spelling[stand_in], mark = mark, stand_in
        self[written] = mark
        return mark

    def join(self, cells: list[str]) -> str:
        check_size(1, max(len(cells) - 1, 1))  # one to spare, for a trailing separator
        return "".join(map(self.__getitem__, cells))


def is_list(lines: list[Line]) -> bool:
    return bool(_LIST_START.match(lines[0].text))


def list_rows(lines: list[Line], marks: Marks) -> list[Line]:
    """A list of lists or of strings, as Python, JSON or NumPy prints it."""
    texts = [_COMMENT.sub("", line.text) if "# " in line.text else line.text for line in lines]
    ends, text = list(accumulate(len(text) + 1 for text in texts)), "\n".join(texts)
    if text.count("[") != text.count("]"):
        raise lines[-1].error("the brackets do not match: is the end of the list missing?")
    rows: list[Line] = []
    for found in _INNERMOST.finditer(text):
        number, inside = lines[bisect_right(ends, found.start())].number, found[1].strip()
        if not rows and re.match(r"""(["'])[^"']{2,}\1""", inside) and text.count("[") <= 1:
            return [Line(number + i, row.upper()) for i, row in enumerate(_strings(inside))]
        cells = inside.removesuffix(",").split("," if "," in inside else None, MAX_SIDE + 1)
        rows.append(Line(number, marks.join(cells)))
        check_size(len(rows), 1)
    if not rows:
        raise lines[0].error("the brackets do not match: is the end of the list missing?")
    return rows


def _strings(inside: str) -> list[str]:
    check_size(max(inside.count(","), 1), 1)
    try:
        return [str(row) for row in ast.literal_eval(f"[{inside}\n]")]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise MazeError("this list of strings is not closed or separated properly") from None


def delimiter_of(lines: list[Line]) -> str | None:
    """Semicolons and tabs come first, since a comma beside them is a decimal comma."""
    inner = [line.text.strip().rstrip(",;") for line in lines]
    return next((d for d in ";\t," if any(d in text for text in inner)), None)


def delimited_rows(lines: list[Line], delimiter: str, marks: Marks) -> list[Line]:
    """An empty cell comes out as a space."""
    rows = []
    for line in lines:
        text = line.text.rstrip(" \t,;")
        check_size(1, max(text.count(delimiter), 1))
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            raise line.error("a cell is far too long to be a mark") from None
        rows.append(Line(line.number, marks.join(cells).rstrip()))
    margin = min((len(row.text) - len(row.text.lstrip()) for row in rows if row.text), default=0)
    return [Line(row.number, row.text[margin:]) for row in rows]


def unquoted(line: Line) -> Line:
    """A row that is run together, without the quotes or the separator put round it."""
    text = line.text.rstrip(",;\t")
    if whole := re.fullmatch(r"""\s*(["'])([^"']*)\1\s*""", text):
        text = whole[2]
    return Line(line.number, text.upper())


def spaced_rows(lines: list[Line], marks: Marks) -> list[Line]:
    """Cells split by spaces, or run together."""
    filled = [line for line in lines if line.text.strip()]
    if filled and all(re.fullmatch(r"\s*\d\.0+\s*", line.text) for line in filled):
        raise filled[0].error("this may be one number or several cells: write whole numbers")
    rows = []
    for line in filled:
        cells = line.text.split(None, MAX_SIDE + 1)
        together = len(cells) == 1 and not re.search(r"\dE\+\d", cells[0])
        rows.append(Line(line.number, cells[0] if together else marks.join(cells)))
    return rows


def is_thin_walled(lines: list[Line]) -> bool:
    first = lines[0].text.strip().upper()
    return "-" in first and bool(_POSTS.match(first)) and any("|" in x.text for x in lines[1:])


def thin_wall_rows(lines: list[Line], marks: Marks) -> list[Line]:
    """Walls drawn between cells become blocks, so that n cells make 2n+1."""
    top = lines[0].text.upper()
    posts = [place for place, mark in enumerate(top) if mark in "+O."]
    check_size(1, 2 * len(posts) - 1)
    drawn: list[Line] = []
    for line in lines:
        if not line.is_blank:
            if len(drawn) % 2 and line.text[posts[0] : posts[0] + 1].upper() == top[posts[0]]:
                drawn.append(Line(line.number - 1, ""))  # a row that is open from end to end
            drawn.append(line)
    rows = []
    for place, line in enumerate(drawn):
        text = line.text.upper().rstrip().ljust(posts[-1] + 1)
        at_posts = {text[post] for post in posts}
        if len(text) > posts[-1] + 1 or not at_posts <= set("| " if place % 2 else "+O.-| "):
            raise line.error("its walls do not line up with the posts of the first row")
        cells = []
        for post, next_post in zip(posts, [*posts[1:], posts[-1]], strict=True):
            between = text[post + 1 : next_post].strip()
            cells.append("#" if place % 2 == 0 or text[post] == "|" else ".")
            cells.append("#" if place % 2 == 0 and set(between) == {"-"} else between or ".")
        rows.append(Line(line.number, marks.join(cells[:-1])))
    if len(rows) % 2 == 0:
        raise drawn[-1].error("the bottom wall is missing")
    return rows
