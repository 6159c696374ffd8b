"""Writes a level in our plain format."""

from mazegame.world.legend import legend_text
from mazegame.world.level import Level
from mazegame.world.numbers import format_number, format_wind


def level_text(level: Level) -> str:
    entries = {"title": level.title, "about": level.about, "legend": legend_text(level.legend)}
    entries["wind"] = format_wind(level.wind)
    entries |= {key: format_number(value) for key, value in level.numbers.items()}
    header = [_entry(key, value) for key, value in entries.items() if value]
    return "\n".join([*header, "", *level.lines()] if header else level.lines()) + "\n"


def _entry(key: str, value: str) -> str:
    if value.strip(",;") == value:
        return f"{key}: {value}"
    quoted = value.replace('"', '""')  # unquoted, a final comma reads as a spreadsheet's padding
    return f'"{key}: {quoted}"'
