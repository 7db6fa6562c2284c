"""What the panels beside the stage have in common."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize

from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.shrinking import shrunk
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.painted import Painted

HEADING_HEIGHT = 34
_LEAST_WIDTH = 270


class Panel(Painted):
    def __init__(self, name: str, painter: Callable[[Canvas, QRectF], None]) -> None:
        super().__init__(name)
        self._painter = painter

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 70)

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        with shrunk(canvas, rect, panel_scale(self.width()) / look().scale) as room:
            self._painter(canvas, room)


def panel_scale(pixels: int) -> float:
    """In a panel this wide, text grows only while a line of code has room."""
    return min(look().scale, max(1, pixels / _LEAST_WIDTH))


def paint_heading(canvas: Canvas, rect: QRectF, title: str, aside: str = "") -> QRectF:
    """Returns the room left below it."""
    colour, y = canvas.theme.finished, rect.top() + 18
    used = canvas.text(
        title.upper(), QPointF(rect.left() + 16, y), 12, colour, bold=True, align=Align.LEFT
    )
    room = rect.width() - used - 44
    canvas.text(aside, QPointF(rect.right() - 16, y), 13, colour, align=Align.RIGHT, width=room)
    return rect.adjusted(0, HEADING_HEIGHT, 0, -6)
