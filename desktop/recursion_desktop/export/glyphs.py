"""One warning about the letters that no font here can draw."""

from collections.abc import Iterable

from PySide6.QtGui import QTextLayout

from recursion_core.words import listed
from recursion_desktop.drawing.text import font

_NO_SCRIPT = ("Common", "Inherited", "Unknown")
_PLAIN_NAMES = {"Han": "Chinese (Han)", "Hangul": "Korean (Hangul)"}


def missing_glyphs(characters: Iterable[str]) -> list[str]:
    """The warning, or none."""
    missing = sorted(c for c in characters if c.isprintable() and not _has_glyph(c))
    if not missing:
        return []
    scripts = listed(list(dict.fromkeys(map(_script_of, missing))), last="or")
    return [
        f"No font on this computer can draw the {scripts} characters, such as {missing[0]}, "
        "so they may be empty boxes: install a font that has them, and export again."
    ]


def _has_glyph(character: str) -> bool:
    """In our font, or in any that Qt falls back on."""
    layout = QTextLayout(character, font(16))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(all(run.glyphIndexes()) for run in layout.glyphRuns())


def _script_of(character: str) -> str:
    from fontTools import unicodedata  # It would slow the launch.

    name: str = unicodedata.script_name(unicodedata.script(character))
    return "symbol" if name in _NO_SCRIPT else _PLAIN_NAMES.get(name, name)
