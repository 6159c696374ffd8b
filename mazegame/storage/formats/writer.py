"""Writes a level in our plain format."""

from mazegame.storage.formats.header import format_number
from mazegame.world.level import Level


def level_text(level: Level) -> str:
    entries = {"title": level.title, "about": level.about}
    entries |= {key: format_number(value) for key, value in level.numbers.items()}
    header = [_entry(key, value) for key, value in entries.items() if value]
    return "\n".join([*header, *[""][: len(header)], *level.lines()]) + "\n"


def _entry(key: str, value: str) -> str:
    if value.strip(",;") == value:
        return f"{key}: {value}"
    quoted = value.replace('"', '""')  # unquoted, a final comma reads as a spreadsheet's padding
    return f'"{key}: {quoted}"'
