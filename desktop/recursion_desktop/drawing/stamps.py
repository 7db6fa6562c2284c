"""Pictures that are painted once and then stamped, since a frame shows dozens that are alike."""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import Theme

Paint = Callable[[Canvas, QRectF], None]

_MOST_BYTES = 24_000_000
_MARGIN = 2.0  # For outlines that stray outside the rectangle.


class _Kept(threading.local):
    def __init__(self) -> None:
        self.images: OrderedDict[Hashable, QImage] = OrderedDict()  # The last used comes last.
        self.theme: Theme | None = None
        self.bytes = 0

    def start_afresh(self, theme: Theme) -> None:
        self.images, self.theme, self.bytes = OrderedDict(), theme, 0

    def add(self, key: Hashable, image: QImage) -> None:
        self.bytes += image.sizeInBytes()
        while self.images and self.bytes > _MOST_BYTES:
            self.bytes -= self.images.popitem(last=False)[1].sizeInBytes()
        self.images[key] = image


_kept = _Kept()


def stamp(canvas: Canvas, rect: QRectF, key: Hashable, paint: Paint) -> None:
    """Equal keys must paint alike in rectangles of one size, whoever uses them."""
    painter = canvas.painter
    if canvas.is_page:
        paint(canvas, rect)
        return
    if canvas.theme is not _kept.theme:
        _kept.start_afresh(canvas.theme)
    world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    scale = world.m11() * ratio
    left, top, width, height = rect.x(), rect.y(), rect.width(), rect.height()
    key = key, round(width, 3), round(height, 3), scale, ratio
    if (image := _kept.images.get(key)) is None:
        image = _painted(canvas.theme, width, height, scale, paint)
        image.setDevicePixelRatio(ratio)
        _kept.add(key, image)
    _kept.images.move_to_end(key)
    x = _pixel((left - _MARGIN) * scale + world.dx() * ratio)
    y = _pixel((top - _MARGIN) * scale + world.dy() * ratio)
    _put(painter, image, x, y)


class Backdrop:
    """The part of a picture that holds still through a glide, with its spots and its focus."""

    def __init__(self) -> None:
        self._kept: tuple[object, QImage, Canvas] | None = None

    def paint(
        self, canvas: Canvas, rect: QRectF, key: object, paint: Callable[[Canvas], None]
    ) -> None:
        """It hides whatever was painted in `rect` before."""
        if canvas.is_page:
            paint(canvas)
            return
        world, ratio = canvas.painter.worldTransform(), canvas.painter.device().devicePixelRatioF()
        to_pixels = world * QTransform.fromScale(ratio, ratio)
        pixels = to_pixels.mapRect(rect.intersected(canvas.visible)).toAlignedRect()
        key, kept = (key, pixels, to_pixels, ratio, canvas.theme), self._kept
        if kept is None or kept[0] != key:
            image = QImage(pixels.size().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
            image.fill(canvas.theme.card)
            with QPainter(image) as painter:
                painter.translate(-pixels.topLeft())
                painter.setWorldTransform(to_pixels, combine=True)
                paint(own := Canvas(painter, canvas.theme, canvas.visible))
            image.setDevicePixelRatio(ratio)
            self._kept = kept = key, image, own
        _, image, own = kept
        _put(canvas.painter, image, pixels.x(), pixels.y())
        canvas.spots += own.spots
        canvas.focus = own.focus


def _pixel(place: float) -> int:
    """Halves always go up. With `round` they would go the other way in a shifted backdrop."""
    return math.floor(round(place, 6) + 0.5)


def _put(painter: QPainter, image: QImage, x: int, y: int) -> None:
    """Unscaled and on whole pixels, an image stays sharp and is several times quicker."""
    painter.setWorldMatrixEnabled(False)
    painter.drawImage(QPointF(x, y) / image.devicePixelRatio(), image)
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
