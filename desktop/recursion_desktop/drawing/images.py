"""The pictures that a lesson holds: reading them, and painting them sharply at any size."""

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from recursion_core.lessons.pictures import MAX_MEGAPIXELS
from recursion_desktop.drawing.canvas import Canvas, centred

# No other kind is read: an SVG could name files to fetch.
_KINDS = {b"\x89PNG": b"png", b"\xff\xd8\xff": b"jpeg"}


def decoded(data: bytes) -> QImage | None:
    kind = next((kind for mark, kind in _KINDS.items() if data.startswith(mark)), None)
    if kind is None:
        return None
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, kind)
    reader.setAutoTransform(True)
    if reader.size().width() * reader.size().height() > MAX_MEGAPIXELS * 1_000_000:
        return None
    image = reader.read()
    return None if image.isNull() else image


def fitted(image: QImage, room: QSizeF) -> QSizeF:
    return QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)


def paint_image(canvas: Canvas, room: QRectF, image: QImage) -> None:
    """As large as fits, in the middle."""
    painter, size = canvas.painter, fitted(image, room.size())
    rect = centred(room.center(), size.width(), size.height())
    if image.hasAlphaChannel():  # It was most likely drawn for white paper.
        painter.fillRect(rect, Qt.GlobalColor.white)
    pixels = round(painter.deviceTransform().mapRect(rect).width())
    if not canvas.is_page and 0 < pixels < image.width():  # The painter alone would skip pixels.
        image = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(rect, image)
