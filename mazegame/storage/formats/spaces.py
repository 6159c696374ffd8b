"""Whether the spaces of a grid are cells, and which of them an editor has added or stripped."""

import re

from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.marks import Marks, marks_in
from mazegame.world.tiles import Tile


def are_floor(rows: list[Line], marks: Marks) -> bool:
    """The legend or the dialect says so, or there are walls and nothing else that is floor."""
    used = marks_in(rows) - {" "}
    if " " in marks.legend or marks.dialect_of(used).spaces_are_floor:
        return True
    has_walls = any(not mark.isdigit() for mark in marks.standing_for(Tile.WALL, used))
    return has_walls and not marks.standing_for(Tile.FLOOR, used)


def make_rows_equal(lines: list[Line]) -> bool:
    """The rows are as long as each other with their spaces, and not without them."""
    filled = [line.text for line in lines if line.text.strip()]
    width = max((len(text.rstrip()) for text in filled), default=0)
    cut = [cells[0] if len(cells) == 1 else cells for cells in map(str.split, filled)]
    has_gaps = any(re.search(r"\S +\S", text) for text in filled)
    return has_gaps and min(map(len, filled)) >= width and len(set(map(len, cut))) > 1


def refuse_if_spaced_out(lines: list[Line]) -> None:
    filled = [line for line in lines if line.text.strip()]
    if any(line.text[2:].strip() for line in filled) and not any(
        line.text[1::2].strip() for line in filled
    ):
        raise filled[0].error("the spaces may be floor or separate cells: write floor as dots", 1)


def padded(rows: list[Line], marks: Marks) -> list[Line]:
    """Editors add and strip trailing spaces, so the visible marks set the width."""
    filled = [row for row in rows if row.text.strip()]
    width = max((len(row.text.rstrip()) for row in filled), default=0)
    walls = marks.standing_for(Tile.WALL, marks_in(rows))
    edge = "".join(row.text.ljust(width)[width - 1] for row in filled)
    openings = "".join(" " if mark in walls else "o" for mark in edge).split()
    if len(openings) > 1 and len({len(row.text) for row in filled}) == 1:
        width = len(filled[0].text)  # a blank last column that joins two openings
    # In a maze with a wall round it, a blank line cannot be a row.
    walled = (
        len(filled) > 2
        and edge.count(" ") <= 1
        and sum(row.text.startswith(" ") for row in filled) <= 1
        and " " not in filled[0].text[:width].strip()
    )
    double_spaced = len(rows) == 2 * len(filled) - 1 and len(filled) > 2
    kept = []
    for row in rows:
        if row.text.strip() or (len(row.text) >= width and not walled):
            # An outer wall one cell early is a missing cell, not a stripped space.
            early = walled and len(row.text) == width - 1 and row.text[-1] in walls
            stays_short = early or row is rows[0] or row is rows[-1]
            kept.append(Line(row.number, row.text.ljust(0 if stays_short else width)[:width]))
        elif not (walled or double_spaced or " " not in marks_in(filled)):
            raise row.error("this may be a blank line or a row of floor: write floor as dots")
    return kept
