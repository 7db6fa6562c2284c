"""The rounded card that a picture stands on, in a widget or on a page."""

from itertools import product

from PySide6.QtCore import QPointF, QRectF

from recursion_desktop.drawing.canvas import Canvas, centred, inset

CORNER = 8


def paint_card(canvas: Canvas, rect: QRectF, radius: float = CORNER) -> None:
    canvas.box(inset(rect, 0.5), canvas.theme.card, canvas.theme.border, 1, radius=radius - 0.5)


def cover_with_card(canvas: Canvas, rect: QRectF, radius: int) -> None:
    """Every pixel of a widget. A large curved shape is slow, so each corner is a small card's."""
    painter, theme = canvas.painter, canvas.theme
    width, height = rect.width(), rect.height()
    side = min(radius + 1, width // 2, height // 2)
    painter.fillRect(rect, theme.card)
    for x, y in ((-1, -1), (width - 1, height - 1)):  # Past the edge, for fractional scaling.
        painter.fillRect(QRectF(x, 0, 2, height), theme.border)
        painter.fillRect(QRectF(0, y, width, 2), theme.border)
    for x, y in product((0, width), (0, height)):
        corner = centred(QPointF(x, y), 2 * side, 2 * side)
        with canvas.clipped(corner):
            painter.fillRect(corner, theme.window)
            small = corner.translated(-side if x else side, -side if y else side)
            paint_card(canvas, small, side - 1)
