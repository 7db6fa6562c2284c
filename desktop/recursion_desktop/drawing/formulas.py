"""LaTeX formulas as vectors, on any thread."""

import re
import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor
from PySide6.QtSvg import QSvgRenderer

from recursion_desktop.drawing.canvas import Canvas

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_FORMULA = 1000  # Characters.
MAX_NESTING = 8  # Each level doubles the library's time.
_SET_AT = 100
_ENLARGED = 1.16  # Its letters are smaller than those of the text beside it.
_INK = "#010203"  # Stands for the colour of the text.
_COMMAND = re.compile(r"\\[A-Za-z]+")
_ENVIRONMENT = re.compile(r"\\begin\s*\{([^}]*)\}")
_KNOWN = re.compile(r"([pbBvV]?matrix|smallmatrix|cases|array|align|aligned|split)\*?")
_LOGARITHM = re.compile(r"\\(log|lg|ln)(_\w|_\{\w+\})(?=\s*+[\w\\])")
_WORDS = re.compile(r"(\\(?:text[a-z]*|mbox)\s*\{[^}]*\})")
_SIGN = re.compile(  # Nothing stands before it to subtract from.
    r"((?:(?<!\\)[=<>(\[,]|\\(?:leq?|geq?|neq?|approx|equiv|to|gets|times|cdot|q?quad|\{))\s*)"
    r"([-+]|\\pm\b)"
)
_TIMES = re.compile(r"(?<![_^{])\\times(?![A-Za-z])")
_OPENING_NAME = re.compile(r"^\s*(?=\\(log|lg|ln|max|min)(?![A-Za-z]))")
_COLUMNS = re.compile(r"\\begin\{(cases|\w?matrix)\}.*?\\end\{\1\}", re.DOTALL)
_GAPS = {"cases": r"&\\quad "}
_one_at_a_time = threading.Lock()  # The library's font is read through one shared file.


class Formula(Struct, frozen=True):
    """Its lengths are parts of the size of the text."""

    svg: bytes
    width: float
    ascent: float
    descent: float

    def paint(self, canvas: Canvas, start: QPointF, size: float, colour: QColor) -> None:
        """`start` is on the baseline."""
        top, height = start.y() - self.ascent * size, (self.ascent + self.descent) * size
        renderer = QSvgRenderer(self.svg.replace(_INK.encode(), colour.name().encode()))
        renderer.render(canvas.painter, QRectF(start.x(), top, self.width * size, height))


@lru_cache(maxsize=1000)
def formula(latex: str, displayed: bool) -> Formula | str:
    """The formula, or else what is wrong with it."""
    if fault := _fault_in(latex):
        return fault
    import ziamath  # It would slow the launch.
    from latex2mathml.converter import convert_to_element

    with _one_at_a_time:
        ziamath.config.svg2 = False  # Qt reads no <symbol>.
        try:
            if _nesting(convert_to_element(latex)) > MAX_NESTING:
                return f"it is nested more than {MAX_NESTING} deep"
            typeset = ziamath.Latex(_spaced(latex), size=_SET_AT, color=_INK, inline=not displayed)
            svg = typeset.svg()
        except Exception:  # Its errors have no common base, and not all of them are its own.
            return "a part of it is missing or out of place"
    if unknown := _COMMAND.search(" ".join(typeset.mathml.itertext())):
        return f"{unknown[0]} is not a known command"
    box = re.search(r'viewBox="([^"]*)"', svg)
    assert box
    _, top, width, height = (float(n) * _ENLARGED / _SET_AT for n in box[1].split())
    return Formula(svg.encode(), width, -top, top + height)


def _nesting(element: "Element") -> int:
    return (element.tag in ("mrow", "mtable")) + max(map(_nesting, element), default=0)


def _spaced(latex: str) -> str:
    """With TeX's gaps where the library's differ: at signs, ×, log₂, and between columns."""
    parts = _WORDS.split(_OPENING_NAME.sub(r"\\!", latex))
    times = r"\\hspace{0.11em}\g<0>\\hspace{0.11em}"
    parts[::2] = (_TIMES.sub(times, _SIGN.sub(r"\1{\2}", part)) for part in parts[::2])
    latex = _LOGARITHM.sub(r"\g<0>\\,", "".join(parts))
    return _COLUMNS.sub(_spaced_columns, latex)


def _spaced_columns(rows: re.Match[str]) -> str:
    signed = re.sub(r"(?<!\\)&\s*([-+])", r"&{\1}", rows[0])
    return re.sub(r"(?<!\\)&", _GAPS.get(rows[1], r"&\\;"), signed)


def _fault_in(latex: str) -> str:
    """What the library would pass over without a word."""
    if len(latex) > MAX_FORMULA:
        return f"it is longer than the limit of {MAX_FORMULA:,} characters"
    unescaped = re.sub(r"\\.", "", latex)
    if unescaped.count("{") != unescaped.count("}"):
        return "its braces do not match"
    if "%" in unescaped:
        return "a per cent sign is written \\%"
    for name in _ENVIRONMENT.findall(latex):
        if not _KNOWN.fullmatch(name):
            return f"{name} is not a known environment"
    return ""
