"""The few things that every picture is made of, on any QPainter: a window, an image or a page."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QThread
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPen

from recursion_core.tracing import Tone
from recursion_desktop.drawing.text import (
    LINE_HEIGHT,
    SMALLEST,
    elided,
    fitting_size,
    font,
    glyphs,
    note_characters,
    text_width,
    wrapped,
)
from recursion_desktop.drawing.theme import Theme

HALF_CAPITAL = 0.364  # Of the font's size: text is centred on its capitals and digits.


class Align(Enum):
    """Which part of a line of text stands at the given point."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Spot(Struct, frozen=True):
    """A part of the picture that can be pointed at, clicked, or reached by keyboard."""

    rect: QRectF
    key: Hashable
    tip: str = ""
    draggable: bool = False


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme, visible: QRectF) -> None:
        self.painter, self.theme = painter, theme
        self.visible = visible  # A large picture need not paint what lies outside this.
        self.is_page = painter.paintEngine().type() != QPaintEngine.Type.Raster  # Kept as lines.
        self._keeps_glyphs = not self.is_page and QThread.isMainThread()
        self.spots: list[Spot] = []
        self.focus: QPointF | None = None  # Where the action is. A zoomed view follows it.
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )

    def spot(self, rect: QRectF, key: Hashable, tip: str = "", draggable: bool = False) -> None:
        self.spots.append(Spot(rect, key, tip, draggable))

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self.painter.opacity()
        self._set_opacity(before * opacity)
        try:
            yield
        finally:
            self._set_opacity(before)

    def _set_opacity(self, opacity: float) -> None:
        self.painter.setOpacity(opacity)
        self.ink(None, None)  # In a PDF, ink takes the new opacity only when its colour changes.

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    # Shapes

    def ink(
        self, fill: QColor | None, outline: QColor | None, width: float = 1.5, dashed: bool = False
    ) -> None:
        """Set the painter's brush and pen."""
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        if outline is None:
            self.painter.setPen(Qt.PenStyle.NoPen)
            return
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        # A thin line's round ends cannot be seen, and double its cost.
        cap = Qt.PenCapStyle.RoundCap if width > 2 else Qt.PenCapStyle.FlatCap
        self.painter.setPen(QPen(outline, width, style, cap, Qt.PenJoinStyle.RoundJoin))

    def box(
        self,
        rect: QRectF,
        fill: QColor | None = None,
        outline: QColor | None = None,
        width: float = 1.5,
        *,
        radius: float = 6,
        dashed: bool = False,
    ) -> None:
        is_solid = fill and fill.alpha() == 255 and self.painter.opacity() == 1
        if is_solid and outline and not dashed and not self.is_page:
            # Two fills take far less time than a fill and a stroke, but a PDF may lose a thin rim.
            self.box(inset(rect, -width / 2), outline, radius=radius and radius + width / 2)
            rect, radius, outline = inset(rect, width / 2), max(0, radius - width / 2), None
        self.ink(fill, outline, width, dashed)
        self.painter.drawRoundedRect(rect, radius, radius)

    def disc(
        self,
        centre: QPointF,
        radius: float,
        fill: QColor | None = None,
        outline: QColor | None = None,
        width: float = 1.5,
        *,
        dashed: bool = False,
    ) -> None:
        self.ink(fill, outline, width, dashed)
        self.painter.drawEllipse(centre, radius, radius)

    def line(
        self,
        start: QPointF,
        end: QPointF,
        colour: QColor,
        width: float = 1.5,
        *,
        dashed: bool = False,
    ) -> None:
        if start != end:  # Qt writes a line of no length into a PDF as a faulty path.
            self.ink(None, colour, width, dashed)
            self.painter.drawLine(start, end)

    def lines(
        self, lines: Sequence[QLineF], colour: QColor, width: float, *, dashed: bool = False
    ) -> None:
        """Many at once, with square ends, which Qt paints many times faster than round ones."""
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self.painter.setPen(QPen(colour, width, style, Qt.PenCapStyle.SquareCap))
        if drawn := [line for line in lines if not line.isNull()]:
            self.painter.drawLines(drawn)

    def shape(
        self,
        points: Sequence[QPointF],
        fill: QColor | None = None,
        outline: QColor | None = None,
        width: float = 1.5,
    ) -> None:
        """A polygon if it is filled, otherwise an open line through the points."""
        path = QPainterPath(points[0])
        for point in points[1:]:
            path.lineTo(point)
        if fill is not None:
            path.closeSubpath()
        self.ink(fill, outline, width)
        self.painter.drawPath(path)

    def arrowhead(
        self, tip: QPointF, coming_from: QPointF, colour: QColor, size: float = 10
    ) -> None:
        way = tip - coming_from
        along = way * (size / (math.hypot(way.x(), way.y()) or 1))
        across = QPointF(-along.y(), along.x()) * 0.5
        self.shape([tip, tip - along + across, tip - along - across], colour)

    # Text

    def text(
        self,
        text: str,
        at: QPointF,
        size: float,
        colour: QColor | None = None,
        *,
        bold: bool = False,
        mono: bool = False,
        align: Align = Align.CENTRE,
        width: float | None = None,
    ) -> float:
        """One line, centred vertically on `at` and cut with … to `width`. Returns its width."""
        if width is not None:
            text = elided(text, width, size, bold, mono)
        drawn = text_width(text, size, bold, mono)
        self.painter.setPen(self.theme.text if colour is None else colour)
        start = QPointF(at.x() - drawn * align.value, at.y() + int(size) * HALF_CAPITAL)
        self._write(text.replace("α", " ") if mono else text, start, int(size), bold, mono)
        if mono and "α" in text:  # The code font's own looks like an a.
            for place in (place for place, letter in enumerate(text) if letter == "α"):
                self._write("α", start + QPointF(drawn * place / len(text), 0), int(size), bold)
        return drawn

    def _write(self, text: str, start: QPointF, size: int, bold: bool, mono: bool = False) -> None:
        note_characters(text)
        # A glide writes the same words frame after frame, so they are shaped once.
        if self._keeps_glyphs and "\N{LINE SEPARATOR}" not in text:
            runs, baseline = glyphs(text, size, bold, mono)
            for run in runs:
                self.painter.drawGlyphRun(QPointF(start.x(), start.y() - baseline), run)
        else:
            self.painter.setFont(font(size, bold, mono))
            self.painter.drawText(start, text)

    def paragraph(
        self,
        text: str,
        rect: QRectF,
        size: float,
        colour: QColor | None = None,
        *,
        bold: bool = False,
        align: Align = Align.LEFT,
    ) -> None:
        """Wrapped, centred vertically, and made smaller than `size` if it must be."""
        lines = wrapped(text, rect.width(), size, bold)
        while len(lines) * size * LINE_HEIGHT > rect.height() and size > SMALLEST:
            size -= 1
            lines = wrapped(text, rect.width(), size, bold)
        pitch = size * LINE_HEIGHT
        room = max(1, int(rect.height() / pitch))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        x = rect.left() + rect.width() * align.value
        top = rect.center().y() - pitch * (len(lines) - 1) / 2
        for row, line in enumerate(lines):
            at = QPointF(x, top + row * pitch)
            self.text(line, at, size, colour, bold=bold, align=align, width=rect.width())

    def cell(self, rect: QRectF, text: str, tone: Tone, size: float | None = None) -> None:
        """A box with a value in it. The value is left out if it would be illegible."""
        fill, outline, ink = self.theme.cell(tone)
        stressed = tone in (Tone.ACTIVE, Tone.LOOKING)
        shorter = min(rect.width(), rect.height())
        self.box(rect, fill, outline, 2 if stressed else 1.2, radius=min(8, shorter * 0.14))
        size = fitting_size(text, rect.width() * 0.9, size or rect.height() * 0.52, bold=True)
        if text and size >= SMALLEST:
            self.text(text, rect.center(), size, ink, bold=True)

    def tag(self, text: str, at: QPointF, size: float, colour: QColor) -> QRectF:
        """A word on a pill of its own, legible on top of lines."""
        rect = centred(at, text_width(text, size, bold=True) + size * 0.8, size * 1.45)
        self.box(rect, self.theme.card, colour, 1.2, radius=rect.height() / 2)
        self.text(text, at, size, colour, bold=True)
        return rect


def centred(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def inset(rect: QRectF, across: float, down: float | None = None) -> QRectF:
    down = across if down is None else down
    return rect.adjusted(across, down, -across, -down)


def between(start: QPointF, end: QPointF, t: float) -> QPointF:
    return start + (end - start) * t


def cut_top(area: QRectF, height: float) -> tuple[QRectF, QRectF]:
    """The top of an area, and the rest."""
    return QRectF(area.left(), area.top(), area.width(), height), area.adjusted(0, height, 0, 0)


def cut_left(area: QRectF, width: float) -> tuple[QRectF, QRectF]:
    """The left of an area, and the rest."""
    return QRectF(area.left(), area.top(), width, area.height()), area.adjusted(width, 0, 0, 0)
