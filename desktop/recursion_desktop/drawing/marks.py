"""Shapes that say what a colour says, for a washed-out projector and for colour-blind eyes."""

from PySide6.QtCore import QPointF

from recursion_desktop.drawing.canvas import Canvas


def paint_cross(canvas: Canvas, at: QPointF, radius: float) -> None:
    """Filled red is as dark as filled green, so what is at fault wears this badge too."""
    colour, arm = canvas.theme.conflict, radius * 0.42
    canvas.disc(at, radius, canvas.theme.card, colour, radius / 7)
    for way in (QPointF(arm, arm), QPointF(arm, -arm)):
        canvas.line(at - way, at + way, colour, radius / 4)
