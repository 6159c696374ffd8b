"""`--ascii`: swaps every drawing character on the screen, ours or Textual's, for a plain one."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_PLAIN = {
    **dict.fromkeys(map(chr, range(0x2190, 0x2C00)), "+"),  # arrows, boxes, blocks and symbols
    **dict(zip("▁▂▃▄▅▆▇█", "_.,-=+*#", strict=True)),
    **dict(zip("↑↓←→‹›•∙·×✗°…★☆▰▱░╖−", "^v<><>@..xX0~*.#-:--", strict=True)),
    **dict.fromkeys("─━▔▀╸╺", "-"),
    **dict.fromkeys("│┃▊▎▌▐▏▕", "|"),
    "🔎": "> ",
}
_TABLE = str.maketrans(_PLAIN)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TABLE), style) for text, style, _ in segments]
