"""Fonts for a plot's title, which may be in any script."""

from contextlib import suppress

from matplotlib import font_manager


def fonts_for(text: str) -> list[str]:
    """The usual font, and after it installed ones that have the characters that it lacks."""
    usual = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    families = [usual.family_name]
    missing = {ord(c) for c in text if c.isprintable()} - usual.get_charmap().keys()
    if not missing:
        return families
    # Matplotlib's own list is cached, and lacks any font that was installed since.
    for path in sorted(font_manager.findSystemFonts(), key=_bold_and_italic_last):
        with suppress(OSError, RuntimeError):  # a damaged font, or one of bitmaps
            font = font_manager.get_font(path)
            if found := missing & font.get_charmap().keys():
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                missing -= found
        if not missing:
            break
    return families


def _bold_and_italic_last(path: str) -> tuple[bool, str]:
    return any(style in path.lower() for style in ("bold", "italic", "oblique", "serif")), path
