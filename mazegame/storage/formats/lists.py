"""A grid written as a list of lists or of strings: Python, JSON, NumPy, C, Java and their kin."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from mazegame.errors import MazeError
from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marks import Marks
from mazegame.world.level import check_size

# What comes before the list, brackets and all: `int maze[7][7] = `, or `maze = new int[,]`.
_DECLARATION = re.compile(
    r"""[^"'{]{0,200}\][\w\s=]{0,50}(?=\{)"""
    r"""|[^"'={]{0,200}[\w\]]\s*=\s*(new [^{]*|(?=[\w.!]*[\[({]|$))"""
)
_START = re.compile(r"[\w\s.=!]*([\[(]|\{(?=.*,|\s*\{|\s*$))")
_START_OF_CELLS = re.compile(r"""[\w\s.=!]*([\[{]\s*([\d"'\[({]|$)|\(\s*([\[(]|$))""")
_COMMENT = re.compile(r"(?<=[\[\](){},])(\s+#\s.*[A-Za-z]{2}|\s*//).*|^\s*//.*")
_BRACKET = re.compile(r"[\[\](){}]")
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|\S+""")
_STRING = re.compile(r"""(["'])[^"']{2,}\1""")


def without_declaration(text: str) -> str:
    declared = _DECLARATION.match(text)
    return text[declared.end() :] if declared else text


def opens_list(line: Line) -> bool:
    """As a title with brackets in it does not."""
    return bool(_DECLARATION.match(line.text) or _START_OF_CELLS.match(line.text))


def is_list(lines: list[Line], marks: Marks) -> bool:
    top = without_declaration(lines[0].text) or "".join(line.text for line in lines[1:2])
    start = _START.match(top)
    return start is not None and start[1] not in marks.legend


def list_rows(lines: list[Line], marks: Marks, *, whole: bool) -> tuple[list[Line], bool]:
    """The rows, and whether they were strings. Lines that are not the `whole` may end anywhere."""
    lists = [(number, _items(text, marks)) for number, text in _innermost(lines, marks, whole)]
    if len(lists) == 1 or all(len(items) == 1 for _, items in lists):
        strings = [item.strip() for _, items in lists for item in items]
        if all(map(_STRING.fullmatch, strings)):
            numbered = enumerate(_strings(strings), lists[0][0])
            return [marks.row(number, row) for number, row in numbered], True
    return [marks.row(number, items) for number, items in lists], False


def _items(text: str, marks: Marks) -> list[str]:
    if "," in text:
        return text.split(",", marks.most_cells)
    return _ITEM.findall(text) if set(text) & {'"', "'"} else text.split(None, marks.most_cells)


def _innermost(lines: list[Line], marks: Marks, whole: bool) -> Iterator[Line]:
    """What is inside each list that holds no other. They must all be parts of one."""
    texts = [without_declaration(lines[0].text), *(line.text for line in lines[1:])]
    texts = [_COMMENT.sub("", text) if "# " in text or "//" in text else text for text in texts]
    ends, text = list(accumulate(len(text) + 1 for text in texts)), "\n".join(texts)
    opened: list[int] = []
    grid, previous, rows, closes_nothing = None, -1, 0, False
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in marks.legend:
            continue
        if bracket[0] in "[({":
            opened.append(previous := bracket.start())
        elif not opened:
            closes_nothing = True
        elif opened.pop() == previous:
            line = lines[bisect_right(ends, previous)]
            if inside := text[previous + 1 : bracket.start()].strip().removesuffix(","):
                if rows and opened[-1:] != grid:
                    raise line.error("this is not part of the list above")
                grid, rows = opened[-1:], rows + 1
                check_size(rows, 1)
                yield Line(line.number, inside)
    if not rows or (whole and (opened or closes_nothing)):
        raise lines[-1].error("the brackets do not match: is the end of the list missing?")


def _strings(quoted: list[str]) -> list[str]:
    try:
        return [ast.literal_eval(string) for string in quoted]
    except SyntaxError, ValueError:
        raise MazeError("this list of strings is not closed or separated properly") from None
