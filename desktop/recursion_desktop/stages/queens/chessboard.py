"""A chessboard and its pieces, drawn as shapes so that they are sharp at any size."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath

from recursion_core.queens.board import Square
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.marks import cross_lines

LEAST_SQUARE_FOR_A_CROWN = 13
_LEAST_SQUARE_FOR_ROUND_DOTS = 30  # Hundreds of round ones would take a third of a frame.

# The queen is designed in a square 100 wide, about its centre.
_POINTS = ((-36, -19), (-19, -30), (0, -34), (19, -30), (36, -19))
_NOTCHES = ((-18, 3), (-7, -1), (7, -1), (18, 3))


def _queen_shape() -> QPainterPath:
    shape = QPainterPath(QPointF(-23, 19))
    for point, notch in zip(_POINTS, (*_NOTCHES, (23, 19)), strict=True):
        shape.lineTo(*point)
        shape.lineTo(*notch)
    shape.quadTo(0, 13, -23, 19)
    shape.setFillRule(Qt.FillRule.WindingFill)
    for point in _POINTS:
        shape.addEllipse(QPointF(*point), 5.5, 5.5)
    shape.moveTo(-23, 22)
    shape.quadTo(0, 16, 23, 22)
    shape.lineTo(22, 28)
    shape.lineTo(-22, 28)
    shape.closeSubpath()
    shape.addRoundedRect(QRectF(-29, 31, 58, 8), 4, 4)
    return shape


class Chessboard:
    """Made afresh for each frame."""

    def __init__(self, canvas: Canvas, size: int, rect: QRectF) -> None:
        self.canvas, self.size = canvas, size
        self.rect, self.pitch = rect, max(rect.width(), 1) / size

    @cached_property
    def _queen(self) -> QPainterPath:
        return _queen_shape()  # Not one for all boards: a path must not cross threads.

    def squares(self) -> list[Square]:
        """In the order of the search: down each column, from the left."""
        return [(row, col) for col, row in product(range(self.size), repeat=2)]

    def square(self, square: Square) -> QRectF:
        left, top, pitch = self.rect.left(), self.rect.top(), self.pitch
        return QRectF(left + square[1] * pitch, top + square[0] * pitch, pitch, pitch)

    def centre(self, square: Square) -> QPointF:
        return self.square(square).center()

    def column(self, col: int) -> QRectF:
        return self.square((0, col)).united(self.square((self.size - 1, col)))

    def paint(self) -> None:
        theme = self.canvas.theme
        self._frame()
        self.shade((s for s in self.squares() if sum(s) % 2), theme.tint(theme.line, 0.2))

    def paint_tiny(self, queens: Iterable[Square], colour: QColor) -> None:
        """Too small for crowns, or for a chequer to be more than noise."""
        painter, pitch = self.canvas.painter, self.pitch
        left, top = self.rect.left(), self.rect.top()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._frame()
        for row, col in queens:
            painter.fillRect(QRectF(left + col * pitch, top + row * pitch, pitch, pitch), colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def shade(self, squares: Iterable[Square], colour: QColor, side: float = 1) -> None:
        """`side` is a fraction of a square."""
        margin, painter = (1 - side) / 2, self.canvas.painter
        if rects := [QRectF(col + margin, row + margin, side, side) for row, col in squares]:
            with self._in_squares():
                painter.setBrush(QBrush(colour))
                painter.drawRects(rects)

    def dots(self, squares: Iterable[Square], colour: QColor) -> None:
        if self.pitch < _LEAST_SQUARE_FOR_ROUND_DOTS:
            self.shade(squares, colour, side=0.16)
            return
        self.canvas.ink(colour, None)
        for square in squares:
            self.canvas.painter.drawEllipse(
                self.centre(square), 0.06 * self.pitch, 0.06 * self.pitch
            )

    def queen(self, at: QPointF, colour: QColor, scale: float = 1, halo: bool = False) -> None:
        """A halo keeps her shape clear of the lines that run beneath her."""
        painter = self.canvas.painter
        painter.save()
        painter.translate(at)
        painter.scale(self.pitch * scale / 100, self.pitch * scale / 100)
        if halo:
            self.canvas.ink(None, self.canvas.theme.card, 6)
            painter.drawPath(self._queen)
        painter.fillPath(self._queen, colour)
        painter.restore()

    def crosses(self, squares: Iterable[Square], colour: QColor) -> None:
        arm = self.pitch * 0.15
        self.canvas.lines(cross_lines(map(self.centre, squares), arm), colour, max(1.5, arm * 0.38))

    def tick(self, at: QPointF, colour: QColor) -> None:
        arm = self.pitch * 0.11
        points = [at + QPointF(x, y) * arm for x, y in ((-1.1, 0.1), (-0.3, 0.9), (1.2, -0.9))]
        self.canvas.shape(points, None, colour, max(1.5, arm * 0.38))

    def _frame(self) -> None:
        self.canvas.painter.fillRect(inset(self.rect, -1), self.canvas.theme.line)
        self.canvas.painter.fillRect(self.rect, self.canvas.theme.card)

    @contextmanager
    def _in_squares(self) -> Iterator[None]:
        """Paint in units of one square. Antialiasing would show seams where squares meet."""
        painter = self.canvas.painter
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.translate(self.rect.topLeft())
            painter.scale(self.pitch, self.pitch)
            yield
        finally:
            painter.restore()
