"""What a comparison comes to, large, in the place of its two captions."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing.comparing import Verdict
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.text import fitting_size

_LARGEST = 46


def paint_verdict(canvas: Canvas, rect: QRectF, verdict: Verdict) -> None:
    theme = canvas.theme
    colour, room = theme.colour(verdict.tone), rect.adjusted(16, 2, -16, -4)
    canvas.box(rect.adjusted(1, 1, -1, -1), theme.tint(colour), colour, 2, radius=8)
    top = room.height() * 0.66
    size = fitting_size(verdict.headline, room.width(), min(_LARGEST, top * 0.85), bold=True)
    at = QPointF(room.center().x(), room.top() + top / 2 + 2)
    canvas.text(verdict.headline, at, size, colour, bold=True)
    canvas.paragraph(verdict.detail, room.adjusted(0, top, 0, 0), 18, align=Align.CENTRE)
