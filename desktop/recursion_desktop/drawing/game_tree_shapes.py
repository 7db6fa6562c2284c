"""The outlines of a game tree's nodes, which tell whose move it is."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_desktop.drawing.canvas import Canvas, centred, inset
from recursion_desktop.drawing.stamps import stamp


class Shape(Enum):
    SHARP = auto()  # Alice's, and among triangles a leaf's.
    ROUND = auto()  # Bob's,
    ROUNDED = auto()  # or less so, to hold a board.
    UP = auto()  # ▲, Alice's as exams draw them,
    DOWN = auto()  # and ▼, Bob's.


def _radius(shape: Shape, box: QRectF) -> float:
    side = min(box.width(), box.height())
    return {Shape.ROUND: side / 2, Shape.ROUNDED: min(side / 4.5, 15)}.get(shape, 0)


def paint_shape(
    canvas: Canvas,
    shape: Shape,
    box: QRectF,
    fill: QColor | None,
    outline: QColor,
    width: float,
    dashed: bool = False,
) -> None:
    def paint(canvas: Canvas, rect: QRectF) -> None:
        if shape not in (Shape.UP, Shape.DOWN):
            canvas.box(rect, fill, outline, width, radius=_radius(shape, rect), dashed=dashed)
            return
        tip, base = (rect.top(), rect.bottom())[:: 1 if shape is Shape.UP else -1]
        points = (rect.center().x(), tip), (rect.left(), base), (rect.right(), base)
        canvas.ink(fill, outline, width, dashed)
        canvas.painter.drawPolygon([QPointF(*point) for point in points])

    stamp(canvas, box, (shape, fill and fill.rgb(), outline.rgb(), width, dashed), paint)


def text_room(shape: Shape, box: QRectF) -> QRectF:
    """Where a value fits inside."""
    if shape not in (Shape.UP, Shape.DOWN):
        return box
    down = box.height() * (0.26 if shape is Shape.UP else -0.26)
    return centred(box.center() + QPointF(0, down), box.width() * 0.62, box.height() * 0.52)


def corners(shape: Shape, box: QRectF) -> QRectF:
    """Its corners are on or near the outline, so that a badge there is not taken for the next's."""
    if shape is Shape.DOWN:
        return box.adjusted(3, 0, -box.width() * 0.3, -box.height() * 0.25)
    if shape is Shape.UP:
        return box.adjusted(box.width() * 0.3, box.height() * 0.25, -3, 0)
    radius = _radius(shape, box)
    return inset(box, 3 + radius * 0.45, radius * 0.1)
