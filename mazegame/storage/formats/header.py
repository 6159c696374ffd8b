"""What stands above the grid: `key: value` lines, a title, a size line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from mazegame.errors import MazeError
from mazegame.storage.formats.lines import Line
from mazegame.storage.formats.lists import opens_list
from mazegame.text import did_you_mean
from mazegame.world.legend import Legend, parse_legend
from mazegame.world.level import DEFAULTS, check_number
from mazegame.world.numbers import parse_number, parse_wind

KEYS = ("title", "about", "legend", "wind", *DEFAULTS)

_KEY_LINE = re.compile(r"""\s*"?([^\W\d][\w-]*)\s*[:=]""")
_PREAMBLE = re.compile(r"\s*(?:type \w+|(height|width) (\d{1,9})|map)\s*$", re.IGNORECASE)
_SIZE = re.compile(r"[\s#]*(\d{1,5})(?:[\s,;x×]+(\d{1,5}))?[\s,;]*$", re.IGNORECASE)
_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")
_FIELD = re.compile(r"[^\s,;\"']+")
_SEPARATORS = set(" \t,;\"'[](){}")


@dataclass
class Header:
    words: dict[str, str] = field(default_factory=dict)  # each entry that is no number, as written
    numbers: dict[str, float] = field(default_factory=dict)
    legend: Legend | None = None
    wind: tuple[int, ...] = ()
    captions: list[Line] = field(default_factory=list)  # prose
    preamble: dict[str, int] | None = None  # of a Moving AI map: its height and width

    @property
    def has_entries(self) -> bool:
        return bool(self.words or self.numbers or self.legend or self.preamble is not None)


def split_header(
    lines: list[Line], marks: list[set[str]], more_keys: Sequence[str] = ()
) -> tuple[Header, list[Line]]:
    """The header, and the lines below it. `marks` has each dialect's, to tell rows from prose."""
    header, keys = Header(), (*KEYS, *more_keys)
    filled = [line for line in lines if not line.is_blank]
    for place, line in enumerate(filled):
        key, preamble = _KEY_LINE.match(line.text), _PREAMBLE.match(line.text)
        if re.fullmatch(r"sep=.", line.text):  # a note from a spreadsheet to itself
            continue
        if key and (key[1].lower() in keys or not (opens_list(line) or _is_heading(line))):
            _read_entry(header, line, key[1].lower(), keys)
            marks = [known.union(header.legend or ()) for known in marks]
        elif preamble and header.preamble is None and "type" in line.text.lower():
            header.preamble = {}
        elif preamble and header.preamble is not None:
            header.preamble |= {preamble[1].lower(): int(preamble[2])} if preamble[1] else {}
        elif place < 50 and _is_prose(line, filled[place + 1 :], marks):
            header.captions.append(Line(line.number, line.text.strip(' \t,;"#').removeprefix("//")))
        elif place + 1 < len(filled) and _SIZE.match(line.text) and _is_key(filled[place + 1]):
            continue
        else:
            return header, [kept for kept in lines if kept.number >= line.number]
    return header, []


def stated_size(line: Line) -> list[int]:
    """The one or two numbers of what may be a size line."""
    size = _SIZE.match(line.text.replace('"', ""))
    return [int(n) for n in size.groups() if n and n[0] != "0"] if size else []


def _is_heading(line: Line) -> bool:
    return line.text.rstrip().endswith(":")


def _is_key(line: Line) -> bool:
    key = _KEY_LINE.match(line.text)
    return key is not None and key[1].lower() in KEYS


def _read_entry(header: Header, line: Line, key: str, keys: Sequence[str]) -> None:
    if key not in keys:
        cause, near = f"unknown header key '{key[:20]}'", did_you_mean(key, keys)
        if near:
            raise line.error(cause + near, kind=MazeError)
        raise line.error(f"{cause}: use {', '.join(keys)}")
    if key in header.words or key in header.numbers or (key == "legend" and header.legend):
        raise line.error(f"{key} is given twice: keep one", kind=MazeError)
    text = line.text.strip()
    quoted = re.fullmatch(r'"((?:[^"]|"")*+)"[\s,;]*', text)  # as a spreadsheet writes a cell
    value = re.split("[:=]", quoted[1].replace('""', '"') if quoted else text, maxsplit=1)[-1]
    value = value.strip() if quoted else value.strip(" \t,;")
    try:
        if key == "legend":
            header.legend = parse_legend(value.replace('"', ""))
        elif key == "wind":
            header.wind = parse_wind(value)
            header.words[key] = value
        elif key in DEFAULTS:
            header.numbers[key] = parse_number(key, value.strip('"'))
            check_number(key, header.numbers[key])
        else:
            header.words[key] = value
    except MazeError as error:
        raise line.error(str(error), kind=MazeError) from None


def _is_prose(line: Line, below: list[Line], marks: list[set[str]]) -> bool:
    """A title has a word in it, and is not like the rows below. A mistyped row must stay a row."""
    text = line.text[:200].strip()
    if not below or not _WORD.search(text) or opens_list(line):
        return False
    cells, last = _cells(line), _cells(below[-1])
    all_marks = any(set(cells) <= known for known in marks)
    fits = len(cells) == len(last)
    if (all_marks and fits) or (not text.istitle() and (all_marks or (fits and " " not in text))):
        return False
    rows = [row for row in below[-20:] if not _WORD.search(row.text[:200])]
    usual = set("SG").union(last, *map(_cells, rows))
    fields = _FIELD.findall(line.text[:10_000].upper())
    marked = sum(field in usual or bool(re.fullmatch(r"\d\.\d[\dE+]*", field)) for field in fields)
    if marked and re.search("[,;\t]", text.rstrip(",;")) and len(fields) <= 2 * marked:
        return False  # a table's row with one bad cell
    if marked > 2 and len(fields) < 2 * marked:
        return False
    return 2 * sum(cell in usual for cell in cells) < len(cells) + (not fits)


def _cells(line: Line) -> list[str]:
    return [c for c in line.text[:10_000].upper() if c not in _SEPARATORS]
