"""A page as a slide."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter

from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page

if TYPE_CHECKING:
    from PIL.Image import Image

SLIDE = QRectF(0, 0, 1280, 720)
WITHIN_MARGINS = inset(SLIDE, 16, 12)


def paint_slide(canvas: Canvas, page: Page, t: float = 1) -> None:
    canvas.painter.fillRect(SLIDE, canvas.theme.card if page.content else canvas.theme.window)
    paint_page(canvas, SLIDE if page.content else WITHIN_MARGINS, page, t=t)


def page_image(page: Page, theme: Theme, scale: float, t: float = 1) -> QImage:
    image = QImage((SLIDE.size() * scale).toSize(), QImage.Format.Format_RGBX8888)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_slide(Canvas(painter, theme, SLIDE), page, t)
    return image


def to_png(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise RuntimeError(writer.errorString())
    return bytes(buffer.data().data())


def to_pillow(image: QImage) -> "Image":
    from PIL import Image  # It would slow the launch.

    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGBX")
