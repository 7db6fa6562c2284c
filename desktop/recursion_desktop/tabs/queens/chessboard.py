"""A chessboard and its pieces, drawn as shapes so that they are sharp at any size."""

from collections.abc import Iterable
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from recursion_core.queens.board import Square
from recursion_desktop.drawing.canvas import Canvas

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
    """Made afresh for each frame. `move_to` lets one of them draw many small boards."""

    def __init__(self, canvas: Canvas, size: int, rect: QRectF) -> None:
        self.canvas, self.size = canvas, size
        self.move_to(rect)
        self._queen = _queen_shape()
        self._dark = _unit_squares(s for s in self.squares() if sum(s) % 2)

    def move_to(self, rect: QRectF) -> None:
        self.rect, self.pitch = rect, rect.width() / self.size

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

    def chequer(self) -> None:
        theme = self.canvas.theme
        self.canvas.painter.fillRect(self.rect, theme.card)
        self._fill(self._dark, theme.tint(theme.line, 0.2))

    def frame(self, colour: QColor) -> None:
        self.canvas.ink(None, colour, 1)
        self.canvas.painter.drawRect(self.rect)

    def shade(self, squares: Iterable[Square], colour: QColor) -> None:
        self._fill(_unit_squares(squares), colour)

    def dots(self, squares: Iterable[Square], colour: QColor, diameter: float) -> None:
        """`diameter` is a fraction of a square."""
        if centres := [self.centre(square) for square in squares]:
            self.canvas.ink(None, colour, diameter * self.pitch)
            self.canvas.painter.drawPoints(centres)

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

    def cross(self, at: QPointF, colour: QColor, scale: float = 1) -> None:
        arm = self.pitch * 0.15 * scale
        for way in (QPointF(arm, arm), QPointF(arm, -arm)):
            self.canvas.line(at - way, at + way, colour, max(1.5, arm * 0.38))

    def tick(self, at: QPointF, colour: QColor, scale: float = 1) -> None:
        arm = self.pitch * 0.15 * scale
        points = [at + QPointF(x, y) * arm for x, y in ((-1.1, 0.1), (-0.3, 0.9), (1.2, -0.9))]
        self.canvas.shape(points, None, colour, max(1.5, arm * 0.38))

    def _fill(self, unit_squares: list[QRectF], colour: QColor) -> None:
        if not unit_squares:
            return
        painter = self.canvas.painter
        painter.save()
        # Antialiased squares would show seams where they meet.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.translate(self.rect.topLeft())
        painter.scale(self.pitch, self.pitch)
        self.canvas.ink(colour, None)
        painter.drawRects(unit_squares)
        painter.restore()


def _unit_squares(squares: Iterable[Square]) -> list[QRectF]:
    return [QRectF(col, row, 1, 1) for row, col in squares]
