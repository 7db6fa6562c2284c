"""Measuring and fitting text, on any thread, so that layout can be done in a worker."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF, QGlyphRun, QTextLayout

from recursion_desktop.drawing.theme import MONO, SANS

LEGIBLE = 16  # From the back row.
SMALLEST = 9  # Below this, a label is better left out.
LINE_HEIGHT = 1.3

_MEASURED_AT = 100
_this_thread = threading.local()  # Qt's font engines must not cross threads.
_written: ContextVar[set[str] | None] = ContextVar("written", default=None)


@contextmanager
def noting_characters() -> Iterator[set[str]]:
    """Gathers the characters of all the text that this thread paints."""
    characters: set[str] = set()
    token = _written.set(characters)
    try:
        yield characters
    finally:
        _written.reset(token)


def note_characters(text: str) -> None:
    if (characters := _written.get()) is not None:
        characters.update(text)


def font(size: int, bold: bool = False, mono: bool = False) -> QFont:
    fonts: dict[tuple[int, bool, bool], QFont] = vars(_this_thread).setdefault("fonts", {})
    key = size, bold, mono
    if key not in fonts:
        fonts[key] = made = QFont([MONO, SANS] if mono else [SANS])
        made.setPixelSize(max(1, size))
        if bold:
            made.setWeight(QFont.Weight.Bold if mono else QFont.Weight.DemiBold)
        # Unhinted text scales evenly, so one measurement serves every size.
        made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # A student must see `<=` and `->` as they are typed, not as ligatures.
        made.setFeature(QFont.Tag("calt"), 0)
    return fonts[key]


@lru_cache(maxsize=20_000)
def _unit_width(text: str, bold: bool, mono: bool) -> float:
    return QFontMetricsF(font(_MEASURED_AT, bold, mono)).horizontalAdvance(text) / _MEASURED_AT


@lru_cache(maxsize=4_000)
def glyphs(text: str, size: int, bold: bool, mono: bool) -> tuple[list[QGlyphRun], float]:
    """A line as Qt shapes it, and how far down its baseline is. For the GUI thread alone."""
    layout = QTextLayout(text, font(size, bold, mono))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return layout.glyphRuns(), line.ascent()


def text_width(text: str, size: float, bold: bool = False, mono: bool = False) -> float:
    return _unit_width(text, bold, mono) * int(size)


def fitting_size(
    text: str, width: float, most: float, bold: bool = False, mono: bool = False
) -> int:
    """The largest size, up to `most`, at which a line fits a width."""
    return int(min(most, width / (_unit_width(text, bold, mono) or 1)))


def elided(text: str, width: float, size: float, bold: bool = False, mono: bool = False) -> str:
    whole = text_width(text, size, bold, mono)
    if whole <= max(width, 0) + 0.5:
        return text
    keep = int(len(text) * width / whole) + 1
    while keep > 0 and text_width(text[:keep] + "…", size, bold, mono) > width:
        keep -= 1
    return text[:keep].rstrip() + "…" if keep > 0 else ""


def spaced(value: str) -> str:
    """Side by side, the signs of a value such as ≈−6 run together."""
    return value.replace("≈−", "≈\N{THIN SPACE}−")


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and text_width(longer, size, bold) > width:
                lines.append(line)
                longer = word
            line = longer
        lines.append(line)
    return lines
