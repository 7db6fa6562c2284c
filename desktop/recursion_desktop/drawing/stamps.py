"""Pictures that are painted once and then stamped, since a frame shows dozens that are alike."""

import math
import threading
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.theme import Theme

Paint = Callable[[Canvas, QRectF], None]

_MOST_BYTES = 24_000_000
_MARGIN = 2.0  # For outlines that stray outside the rectangle.


class _Kept(threading.local):
    def __init__(self) -> None:
        self.images: dict[Hashable, QImage] = {}
        self.theme: Theme | None = None
        self.bytes = 0

    def start_afresh(self, theme: Theme) -> None:
        self.images, self.theme, self.bytes = {}, theme, 0


_kept = _Kept()


def stamp(canvas: Canvas, rect: QRectF, key: Hashable, paint: Paint) -> None:
    """Equal keys must paint alike in rectangles of one size, whoever uses them."""
    painter = canvas.painter
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        paint(canvas, rect)  # A page keeps its pictures as lines.
        return
    if canvas.theme is not _kept.theme or _kept.bytes > _MOST_BYTES:
        _kept.start_afresh(canvas.theme)
    world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    scale = world.m11() * ratio
    left, top, width, height = rect.x(), rect.y(), rect.width(), rect.height()
    key = key, round(width, 3), round(height, 3), scale, ratio
    if (image := _kept.images.get(key)) is None:
        image = _kept.images[key] = _painted(canvas.theme, width, height, scale, paint)
        image.setDevicePixelRatio(ratio)
        _kept.bytes += image.sizeInBytes()
    # Unscaled and on whole pixels, it stays sharp and is several times quicker.
    x = round((left - _MARGIN) * scale + world.dx() * ratio)
    y = round((top - _MARGIN) * scale + world.dy() * ratio)
    painter.setWorldMatrixEnabled(False)
    painter.drawImage(QPointF(x / ratio, y / ratio), image)
    painter.setWorldMatrixEnabled(True)


def _painted(theme: Theme, width: float, height: float, scale: float, paint: Paint) -> QImage:
    across, down = (math.ceil((side + 2 * _MARGIN) * scale) for side in (width, height))
    image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    rect = QRectF(_MARGIN, _MARGIN, width, height)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(Canvas(painter, theme, rect), rect)
    return image
