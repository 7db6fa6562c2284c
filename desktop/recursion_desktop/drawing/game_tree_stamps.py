"""Small pictures that are painted once and then stamped, since a tree shows dozens a frame."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from recursion_desktop.drawing.canvas import Canvas

_MOST_KEPT = 200
_MARGIN = 2.0  # For outlines that stray outside the rectangle.


class Stamps:
    def __init__(self) -> None:
        self._images: dict[Hashable, QImage] = {}

    def stamp(
        self, canvas: Canvas, rect: QRectF, key: Hashable, paint: Callable[[Canvas, QRectF], None]
    ) -> None:
        """Equal keys must paint alike."""
        painter = canvas.painter
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            paint(canvas, rect)  # A page keeps its pictures as lines.
            return
        to_pixels = painter.deviceTransform()
        scale, size = to_pixels.m11(), rect.size()
        key = (
            key,
            round(size.width() * scale),
            round(size.height() * scale),
            scale,
            id(canvas.theme),
        )
        if (image := self._images.get(key)) is None:
            if len(self._images) >= _MOST_KEPT:
                self._images.clear()
            image = self._images[key] = _painted(canvas, size, scale, paint)
        # On whole pixels, so that it stays sharp.
        pixel = to_pixels.map(rect.topLeft() - QPointF(_MARGIN, _MARGIN)).toPoint()
        corner = to_pixels.inverted()[0].map(QPointF(pixel))
        painter.drawImage(QRectF(corner, QSizeF(image.size()) / scale), image)


def _painted(
    canvas: Canvas, size: QSizeF, scale: float, paint: Callable[[Canvas, QRectF], None]
) -> QImage:
    width, height = (
        math.ceil((side + 2 * _MARGIN) * scale) for side in (size.width(), size.height())
    )
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    rect = QRectF(QPointF(_MARGIN, _MARGIN), size)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(Canvas(painter, canvas.theme, rect), rect)
    return image
