"""Painting without a window, and noting where the text lands."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.text import text_width
from recursion_desktop.drawing.theme import THEMES

SMALLEST_STAGE = QRectF(0, 0, 640, 510)  # In a window of 1024 by 768.


class Proofreader(Canvas):
    """Notes where each piece of text lands."""

    def __init__(self, painter, area):
        super().__init__(painter, THEMES["light"], area)
        self.texts = []
        self.cut = []  # Those that end in … for want of room.

    def text(self, text, at, size, colour=None, *, align=Align.CENTRE, **style):
        width = super().text(text, at, size, colour, align=align, **style)
        if width < text_width(text, size, style.get("bold", False), style.get("mono", False)):
            self.cut.append(text)
        if width and not (transform := self.painter.transform()).isRotating():
            rect = QRectF(at.x() - width * align.value, at.y() - size * 0.36, width, size * 0.72)
            self.texts.append((text, int(size) * transform.m11(), transform.mapRect(rect)))
        return width


def painted(paint, *arguments, area=SMALLEST_STAGE):
    image = QImage(area.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(THEMES["light"].card)
    with QPainter(image) as painter:
        canvas = Proofreader(painter, area)
        paint(canvas, area, *arguments)
    return image, canvas


def some_steps(recording, most=24):
    """The first few, the last few, and others spread between."""
    steps = range(recording.last + 1)
    chosen = {*steps[:5], *steps[-3:], *steps[:: len(steps) // most + 1]}
    return [recording.trace[step] for step in sorted(chosen)]
