"""Styled words and formulas, broken into lines."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.lessons.markdown import Span, Spans
from recursion_desktop.drawing.canvas import HALF_CAPITAL, Align, Canvas
from recursion_desktop.drawing.formulas import Formula
from recursion_desktop.drawing.text import text_width

Formulas = Mapping[tuple[str, bool], Formula | str]  # By LaTeX, and whether it is displayed.

_ASCENT, _DESCENT = 1.02, 0.3  # Of a line, as parts of the size.
_CODE_SIZE, _CODE_MARGIN = 0.92, 0.16
_SLANT = -0.2
# Chinese and Japanese have no spaces, and may break after any character.
_WORDS = r"[ \t]+|[\u2e80-\u9fff][、。，]?|[^ \t\u2e80-\u9fff]+"


class Run(Struct, frozen=True):
    """A stretch of a line in one style."""

    span: Span
    size: int
    formula: Formula | None = None

    @property
    def width(self) -> float:
        span, size = self.span, self.size
        if self.formula:
            return (self.formula.width + 0.08) * size
        if span.code:
            return (
                text_width(span.text, size * _CODE_SIZE, span.bold, True) + 2 * _CODE_MARGIN * size
            )
        return text_width(span.text, size, span.bold)

    def paint(self, canvas: Canvas, start: QPointF, colour: QColor) -> None:
        """`start` is on the baseline."""
        span, size, theme = self.span, self.size, canvas.theme
        if self.formula:
            self.formula.paint(canvas, start + QPointF(0.04 * size, 0), size, colour)
            return
        if span.formula or span.linked:
            colour = theme.conflict if span.formula else theme.active
        if span.struck:
            middle = start - QPointF(0, 0.28 * size)
            canvas.line(middle, middle + QPointF(self.width, 0), colour, size / 14)
        if span.code:
            pill = QRectF(start.x(), start.y() - 0.92 * size, self.width, 1.18 * size)
            shade = QColor(colour)  # Of the words, so that they show on any background.
            shade.setAlphaF(0.09)
            canvas.box(pill, shade, radius=size / 6)
            start, size = start + QPointF(_CODE_MARGIN * size, 0), int(size * _CODE_SIZE)
        canvas.painter.save()
        canvas.painter.translate(start)
        canvas.painter.shear(_SLANT if span.italic else 0, 0)
        at = QPointF(0, -HALF_CAPITAL * size)
        canvas.text(span.text, at, size, colour, bold=span.bold, mono=span.code, align=Align.LEFT)
        canvas.painter.restore()


class Line(Struct, frozen=True):
    runs: list[Run]
    size: int

    @property
    def width(self) -> float:
        return sum(run.width for run in self.runs)

    @property
    def ascent(self) -> float:
        return self.size * max([_ASCENT, *(r.formula.ascent + 0.1 for r in self.runs if r.formula)])

    @property
    def height(self) -> float:
        descents = (run.formula.descent + 0.05 for run in self.runs if run.formula)
        return self.ascent + self.size * max([_DESCENT, *descents])

    def paint(self, canvas: Canvas, corner: QPointF, colour: QColor) -> None:
        at = corner + QPointF(0, self.ascent)
        for run in self.runs:
            run.paint(canvas, at, colour)
            at += QPointF(run.width, 0)


def broken(spans: Spans, formulas: Formulas, size: int, width: float) -> list[Line]:
    """A line is wider than `width` only if one formula is."""
    lines: list[list[Run]] = [[]]
    used = 0.0
    for word in _words(spans, formulas, size, width):
        needed = sum(run.width for run in word)
        is_break = word[0].span.text == "\n"
        if is_break or (lines[-1] and used + needed > width and not _is_space(word[0])):
            lines.append([])
            used = 0
        if not is_break and (lines[-1] or not _is_space(word[0])):
            lines[-1] += word
            used += needed
    return [Line(_joined(runs), size) for runs in lines]


def _is_space(run: Run) -> bool:
    return run.span.text in (" ", "\n") and not run.span.code


def _words(spans: Spans, formulas: Formulas, size: int, width: float) -> Iterator[list[Run]]:
    """A word may be in several styles, as a formula and the comma after it are."""
    word: list[Run] = []
    for run in (run for span in spans for run in _runs(span, formulas, size, width)):
        may_break = word and (_is_space(run) or _is_space(word[-1]) or _is_alike(run, word[-1]))
        if may_break or (word and sum(each.width for each in word) + run.width > width):
            yield word
            word = []
        word.append(run)
    if word:
        yield word


def _runs(span: Span, formulas: Formulas, size: int, width: float) -> Iterator[Run]:
    if span.formula:
        if isinstance(found := formulas.get((span.text, False)), Formula):
            yield Run(span, size, found)
            return
        span = replace(span, text=f"${' '.join(span.text.split())}$", code=True)
    if span.code and Run(span, size).width <= width:
        yield Run(span, size)
        return
    for word in re.findall(_WORDS, span.text):
        run = Run(replace(span, text=word if word.strip(" \t") else " "), size)
        if run.width <= width:
            yield run
        else:
            yield from (Run(replace(span, text=letter), size) for letter in word)


def _is_alike(one: Run, other: Run) -> bool:
    same_style = replace(one.span, text="") == replace(other.span, text="")
    return same_style and not one.formula and not other.formula


def _joined(runs: list[Run]) -> list[Run]:
    """Written as one, words keep their order in a language that runs from right to left."""
    joined: list[Run] = []
    for run in runs[:-1] if runs and _is_space(runs[-1]) else runs:
        if joined and _is_alike(run, joined[-1]):
            run = Run(replace(run.span, text=joined.pop().span.text + run.span.text), run.size)
        joined.append(run)
    return joined
