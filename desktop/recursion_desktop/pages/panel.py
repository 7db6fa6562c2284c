"""What the cards of a page have in common: the words along their tops, and their scale."""

from PySide6.QtCore import QPointF, QRectF

from recursion_desktop.drawing.canvas import Align, Canvas

HEADING_HEIGHT = 34
TITLE_HEIGHT = 36
_LEAST_WIDTH = 270


def panel_scale(pixels: float, text_scale: float) -> float:
    """In a panel this wide, text grows only while a line of code has room."""
    return min(text_scale, max(1, pixels / _LEAST_WIDTH))


def paint_heading(canvas: Canvas, rect: QRectF, title: str, aside: str = "") -> QRectF:
    """Returns the room left below it."""
    colour, y = canvas.theme.finished, rect.top() + 18
    used = canvas.text(
        title.upper(), QPointF(rect.left() + 16, y), 12, colour, bold=True, align=Align.LEFT
    )
    room = rect.width() - used - 44
    canvas.text(aside, QPointF(rect.right() - 16, y), 13, colour, align=Align.RIGHT, width=room)
    return rect.adjusted(0, HEADING_HEIGHT, 0, -6)


def paint_title(canvas: Canvas, rect: QRectF, title: str) -> None:
    """The name of one side of a comparison, along the top of its card."""
    room = QRectF(rect.left() + 12, rect.top() + 3, rect.width() - 24, TITLE_HEIGHT)
    canvas.paragraph(title, room, 18, bold=True, align=Align.CENTRE)
