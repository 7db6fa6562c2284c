"""One picture, as an image or as SVG. It is larger than the window if the whole needs more."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import MONO, SANS, THEMES, Theme
from recursion_desktop.export.document import Export
from recursion_desktop.export.options import DEFAULTS, Options
from recursion_desktop.export.pages import stage_slide
from recursion_desktop.export.painting import SLIDE
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page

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

    def _paint(self, painter: QPainter) -> None:
        paint_page(Canvas(painter, self._theme, self.rect), self.rect, self._page, STAGES_ONLY)

    def png(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QImageWriter(buffer, b"png")
        if not writer.write(self.image()):
            raise RuntimeError(writer.errorString())
        return bytes(buffer.data().data())

    def svg(self) -> bytes:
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


Draw = Callable[[Progress], Picture]


class OnePicture(Export[Picture]):
    """What `draw` gives, which is what is on screen, or else the last picture of a slide."""

    unit, most = "picture", 1

    def __init__(
        self,
        lesson: Lesson,
        progress: Progress,
        options: Options = DEFAULTS,
        draw: Draw | None = None,
    ) -> None:
        self._draw = draw
        super().__init__(lesson, progress, options)
        if len(lesson.slides) > 1:
            self.warnings.append(
                "A picture holds one slide, "
                f"so this is the first of {len(lesson.slides)}: see --slide."
            )
        if self._picture.note:
            self.warnings.append(self._picture.note)

    def _count(self, progress: Progress) -> int:
        self._picture = (self._draw or self._last_picture)(progress)
        return 1

    def _last_picture(self, progress: Progress) -> Picture:
        page = stage_slide(self.lesson, 0, progress).last_page
        return Picture(page, SLIDE.size() * 0.75, THEMES["light"])

    def parts(self, progress: Progress) -> Iterator[Picture]:
        yield self._picture


class PngPicture(OnePicture):
    title, ending = "Picture as PNG", ".png"
    purpose = "One picture, for any document"

    def write(self, path: Path, parts: Iterator[Picture]) -> None:
        path.write_bytes(next(parts).png())


class SvgPicture(OnePicture):
    title, ending = "Picture as SVG", ".svg"
    purpose = "One picture that is sharp at any size, for a web page"

    def write(self, path: Path, parts: Iterator[Picture]) -> None:
        path.write_bytes(next(parts).svg())
