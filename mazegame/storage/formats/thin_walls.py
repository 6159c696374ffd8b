"""Walls drawn between cells, as `+--+` or in box characters, become blocks: n cells make 2n+1."""

import math
import re
import unicodedata

from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marks import Marks
from mazegame.world.level import check_size

_POSTS = re.compile(r"[+O.]((-+| +)[+O.])+$")
_ACROSS, _UPRIGHT = "─━═╌╍┄┅┈┉", "│┃║╎╏┆┇┊┋"
_BOXES = "".join(map(chr, range(0x2500, 0x2580)))
_IN_ASCII = str.maketrans(
    dict.fromkeys(_BOXES, "+") | dict.fromkeys(_ACROSS, "-") | dict.fromkeys(_UPRIGHT, "|")
)
_BOX_POST = re.compile(f"(?![{_ACROSS}])[{_BOXES}]")


def is_thin_walled(lines: list[Line], marks: Marks) -> bool:
    """Box characters are blocks if a legend names them, or they leave no room for cells."""
    top = lines[0].text.strip().upper()
    if boxes := set(top) & set(_BOXES):
        return not boxes & marks.legend.keys() and _box_posts(lines[:50]).step > 1
    return "-" in top and bool(_POSTS.match(top)) and any("|" in line.text for line in lines[1:])


def thin_wall_rows(lines: list[Line], marks: Marks) -> list[Line]:
    lines = [line for line in lines if not line.is_blank]
    drawn, posts = _of_boxes(lines) if set(lines[0].text) & set(_BOXES) else _of_ascii(lines)
    check_size(len(drawn), 1)
    rows = []
    for place, line in enumerate(drawn):
        text = line.text.upper().rstrip().ljust(posts[-1] + 1)
        at_posts = {text[post] for post in (posts[1:-1] if place % 2 else posts)}
        if len(text) > posts[-1] + 1 or not at_posts <= set("| " if place % 2 else "+O.-| "):
            raise line.error("its walls do not line up with the posts of the first row")
        cells = []
        for post, next_post in zip(posts, [*posts[1:], posts[-1]], strict=True):
            between = text[post + 1 : next_post].strip()
            cells.append("#" if place % 2 == 0 or text[post] == "|" else text[post].strip() or ".")
            cells.append("#" if place % 2 == 0 and set(between) == {"-"} else between or ".")
        rows.append(marks.row(line.number, cells[:-1]))
    if len(rows) % 2 == 0:
        raise drawn[-1].error("the bottom wall is missing")
    return rows


def _of_ascii(lines: list[Line]) -> tuple[list[Line], list[int]]:
    """Lines of posts and lines of cells in turn, and the columns that the posts stand in."""
    top = lines[0].text.upper()
    posts = [place for place, mark in enumerate(top) if mark in "+O."]
    drawn: list[Line] = []
    for line in lines:
        if len(drawn) % 2 and line.text[posts[0] : posts[0] + 1].upper() == top[posts[0]]:
            drawn.append(Line(line.number - 1, ""))  # a row that is open from end to end
        drawn.append(line)
    return drawn, posts


def _of_boxes(lines: list[Line]) -> tuple[list[Line], list[int]]:
    """The same, where a straight wall hides its posts, and the lines of cells may be left out."""
    drawn = [Line(line.number, line.text.translate(_IN_ASCII)) for line in lines]
    posts = list(_box_posts(lines))
    check_size(1, 2 * len(posts) - 1)
    if not any(set(line.text) & set("+-") for line in drawn[1::2]):
        return drawn, posts
    goes_down = {box for box in _BOXES if re.search("DOWN|VERTICAL", unicodedata.name(box))}
    below = [
        Line(line.number, "".join("|" if box in goes_down else " " for box in line.text))
        for line in lines
    ]
    return [line for pair in zip(drawn, below, strict=True) for line in pair][:-1], posts


def _box_posts(lines: list[Line]) -> range:
    seen = {post.start() for line in lines for post in _BOX_POST.finditer(line.text)} or {0}
    first = min(seen)
    return range(first, max(seen) + 1, math.gcd(*(post - first for post in seen)) or 1)
