"""One picture, as an image or as SVG. It is larger than the window if the whole needs more."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from recursion_core.progress import Progress
from recursion_core.saving import replacing
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import MONO, SANS, Theme
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page

ENDINGS = (".png", ".svg")
LONGEST_SIDE = 12_000
_MOST_PIXELS = 40_000_000
_SHARPNESS = 2


class Picture:
    def __init__(self, page: Page, least: QSizeF, theme: Theme) -> None:
        """`least` is the size of one stage."""
        self._page, self._theme = page, theme
        for each, now, _ in page.sides():
            least = least.expandedTo(each.stage.whole_size(now))
        whole = QSizeF(least.width() * max(1, len(page.prepared)), least.height())
        self.rect = QRectF(QPointF(), whole.boundedTo(QSizeF(LONGEST_SIDE, LONGEST_SIDE)).toSize())
        self.note = ""
        if max(whole.width(), whole.height()) > LONGEST_SIDE:
            self.note = f"It was squeezed to the limit of {LONGEST_SIDE:,} pixels a side."

    def image(self) -> QImage:
        scale = min(_SHARPNESS, (_MOST_PIXELS / (self.rect.width() * self.rect.height())) ** 0.5)
        image = QImage((self.rect.size() * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(self._theme.card)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self._paint(painter)
        return image

    def save(self, path: Path, progress: Progress) -> None:
        data = self._svg() if path.suffix.lower() == ".svg" else self._png()
        with replacing(path) as draft:
            draft.write_bytes(data)
            progress.check()

    def _paint(self, painter: QPainter) -> None:
        paint_page(Canvas(painter, self._theme, self.rect), self.rect, self._page, STAGES_ONLY)

    def _png(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QImageWriter(buffer, b"png")
        if not writer.write(self.image()):
            raise RuntimeError(writer.errorString())
        return bytes(buffer.data().data())

    def _svg(self) -> bytes:
        buffer, page = QBuffer(), self._page
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setSize(self.rect.size().toSize())
        generator.setViewBox(self.rect)
        if page.content:
            generator.setTitle(page.heading)
            generator.setDescription(page.content.description)
        else:
            each, now, caption = next(page.sides())
            generator.setTitle(caption.text)
            generator.setDescription(each.stage.describe(now))
        with QPainter(generator) as painter:
            self._paint(painter)
        svg = bytes(buffer.data().data())
        # Whoever opens it may not have our fonts.
        for font, fallback in ((SANS, "sans-serif"), (MONO, "monospace")):
            svg = svg.replace(
                f'font-family="{font}"'.encode(), f'font-family="{font}, {fallback}"'.encode()
            )
        return svg
