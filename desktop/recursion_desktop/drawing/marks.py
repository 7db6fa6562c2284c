"""Shapes that say what a colour says, for a washed-out projector and for colour-blind eyes."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF

from recursion_desktop.drawing.canvas import Canvas


def cross_lines(centres: Iterable[QPointF], arm: float) -> list[QLineF]:
    ways = QPointF(arm, arm), QPointF(arm, -arm)
    return [QLineF(at - way, at + way) for at in centres for way in ways]


def paint_cross(canvas: Canvas, at: QPointF, radius: float) -> None:
    """Filled red is as dark as filled green, so what is at fault wears this badge too."""
    colour, arm = canvas.theme.conflict, radius * 0.42
    canvas.disc(at, radius, canvas.theme.card, colour, radius / 7)
    for way in (QPointF(arm, arm), QPointF(arm, -arm)):
        canvas.line(at - way, at + way, colour, radius / 4)
