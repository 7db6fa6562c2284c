"""Painting as SVG."""

import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.text import font

_NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>\s*")


def fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def svg_of(
    rect: QRectF, paint: Callable[[QPainter], object], title: str = "", description: str = ""
) -> str:
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default has no clipping.
    generator.setOutputDevice(buffer)
    generator.setResolution(96)  # As a browser counts.
    generator.setSize(rect.size().toSize())
    generator.setViewBox(rect)
    generator.setTitle(title)
    generator.setDescription(description)
    with QPainter(generator) as painter:
        paint(painter)
    svg = fit_for_xml(bytes(buffer.data().data()).decode())
    # Qt opens a group at each change of pen, and another around that if it is clipped.
    return _EMPTY_GROUP.sub("", _EMPTY_GROUP.sub("", svg))


class OutlinedCanvas(Canvas):
    """Letters are shapes, which need no font. Over them is unseen text, to select and search."""

    def _write(self, text: str, start: QPointF, size: int, bold: bool, mono: bool = False) -> None:
        pen, outlines = self.painter.pen(), QPainterPath()
        outlines.setFillRule(Qt.FillRule.WindingFill)  # A letter's strokes may overlap.
        outlines.addText(start, font(size, bold, mono), text)
        if not outlines.isEmpty():  # Qt would write a faulty path.
            self.ink(pen.color(), None)
            self.painter.drawPath(outlines)
        self.painter.setPen(QColor(0, 0, 0, 0))
        super()._write(text, start, size, bold, mono)
        self.painter.setPen(pen)
