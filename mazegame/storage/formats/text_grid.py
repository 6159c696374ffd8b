"""The header and the marks of a text file."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mazegame.errors import MazeError
from mazegame.storage.formats import advice
from mazegame.storage.formats.cells import delimiter_of
from mazegame.storage.formats.dialects import DIALECTS, MOVING_AI
from mazegame.storage.formats.grid import grid_rows
from mazegame.storage.formats.header import Header, split_header
from mazegame.storage.formats.import_options import WHOLE, ImportOptions, Span
from mazegame.storage.formats.lines import Line, ShapeError, read_lines
from mazegame.storage.formats.marked import MarkedGrid
from mazegame.storage.formats.marks import Marks
from mazegame.storage.formats.thin_walls import is_thin_walled
from mazegame.world.legend import Meaning, legend_text
from mazegame.world.tiles import Tile


def text_grid(source: Iterable[str], path: Path, options: ImportOptions) -> MarkedGrid:
    header, lines = Header(), read_lines(source, options)
    if advice.is_pyamaze(lines):
        raise MazeError(f"this is pyamaze's CSV, {advice.WALL_BITS}")
    try:
        known = [{*dialect.meanings, *options.legend} for dialect in DIALECTS]
        header, lines = split_header(lines, known, options.more_keys)
        marked = _marked(header, lines, path, options)
    except ShapeError as error:
        raise MazeError(f"{error}{_way_out(header, lines, path, options)}") from None
    if None in marked.meanings.values() and (labels := advice.labels(lines, options)):
        raise MazeError(f"the grid seems to have labels: try {options.command(path, **labels)}")
    return marked


def _marked(header: Header, lines: list[Line], path: Path, options: ImportOptions) -> MarkedGrid:
    if not lines:
        where = (
            "it: write rows such as S..G" if options.lines == WHOLE else f"lines {options.lines}"
        )
        raise MazeError(f"there is no grid in {where}")
    marks = Marks(
        replace(options, legend={**(header.legend or {}), **options.legend}),
        DIALECTS if header.preamble is None else [MOVING_AI],
    )
    rows = grid_rows(lines, marks, whole=options.lines == WHOLE)
    found = {"height": len(rows), "width": len(rows[0].text)}
    for side, stated in (header.preamble or {}).items():
        if found[side] != stated and options.lines == options.columns == WHOLE:
            raise MazeError(f"its {side} is given as {stated:,}, but the map's is {found[side]:,}")
    marked = MarkedGrid(path, options, marks, rows, header)
    marked.notes.append(f"The grid is on lines {rows[0].number}-{rows[-1].number}.")
    if any(is_thin_walled(lines[top:], marks) for top in range(min(2, len(lines)))):
        marked.is_plain = False
        marked.notes.append("Its thin walls became blocks, so that n cells make 2n+1.")
    elif any(set(line.text) & set(',;\t[{"') for line in lines):
        marked.is_plain = False
    return marked


def _way_out(header: Header, lines: list[Line], path: Path, options: ImportOptions) -> str:
    if labels := advice.labels(lines, options):
        return f"; to leave out its labels, try {options.command(path, **labels)}"
    if block := advice.block_of_rows(lines):
        keeps_header = header.has_entries and block[0] == lines[0]
        span = Span(options.lines.first if keeps_header else block[0].number, block[-1].number)
        return f"; to leave out the lines round the grid, try {options.command(path, lines=span)}"
    has_spaces = any(" " in line.text.strip() for line in lines)
    if has_spaces and " " not in options.legend and not delimiter_of(lines):
        legend = legend_text({**options.legend, " ": Meaning(Tile.FLOOR)}).replace(", ", ",")
        return f"; if its spaces are floor, try {options.command(path, legend=legend)}"
    if options.lines == WHOLE and not header.has_entries:
        return f"; if only some lines are the grid, try {options.command(path, lines='A-B')}"
    return ""
