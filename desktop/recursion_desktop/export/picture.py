"""One picture, as PNG, SVG or PDF. It is larger than the window if the whole needs more."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.theme import THEMES, Theme
from recursion_desktop.export.describing import caption_of, description_of
from recursion_desktop.export.document import Export
from recursion_desktop.export.options import DEFAULTS, Options
from recursion_desktop.export.pages import stage_slide
from recursion_desktop.export.painting import SLIDE, to_pillow, to_png
from recursion_desktop.export.pdf import writing_pdf
from recursion_desktop.export.svg import OutlinedCanvas, svg_of
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page

LONGEST_SIDE = 12_000
_MOST_PIXELS = 40_000_000
_SHARPNESS = 2
_RIM = 2  # Around a cropped picture.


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
        return self._image(self._paint)

    def _image(self, paint: Callable[[Canvas], None]) -> QImage:
        scale = min(_SHARPNESS, (_MOST_PIXELS / (self.rect.width() * self.rect.height())) ** 0.5)
        image = QImage((self.rect.size() * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(self._theme.card)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            paint(Canvas(painter, self._theme, self.rect))
        return image

    def _paint(self, canvas: Canvas) -> None:
        paint_page(canvas, self.rect, self._page, STAGES_ONLY)

    def _paint_unframed(self, canvas: Canvas) -> None:
        """A pair keeps its cards, which part the two."""
        if len(self._page.prepared) == 1:
            scene, now, _ = next(self._page.sides())
            with canvas.clipped(self.rect):
                paint_stage(canvas, self.rect, scene.stage, now)
        else:
            self._paint(canvas)

    def svg(self) -> str:
        def paint(painter: QPainter) -> None:
            self._paint(OutlinedCanvas(painter, self._theme, self.rect))

        page = self._page
        return svg_of(self.rect, paint, caption_of(page) or page.heading, description_of(page))

    def write_pdf(self, path: Path, title: str) -> None:
        """Cropped to what is drawn."""
        drawn = self._drawn_part()
        with writing_pdf(path, title, QRectF(QPointF(), drawn.size()), self._theme) as pdf:
            painter = pdf.new_page().painter
            painter.translate(-drawn.topLeft())
            painter.fillRect(self.rect, self._theme.card)
            self._paint_unframed(Canvas(painter, self._theme, self.rect))

    def _drawn_part(self) -> QRectF:
        from PIL import Image, ImageChops  # It would slow the launch.

        image = to_pillow(self._image(self._paint_unframed))
        blank = Image.new("RGB", image.size, self._theme.card.name())
        left, top, right, bottom = ImageChops.difference(image, blank).getbbox() or (
            0,
            0,
            *image.size,
        )
        scale = self.rect.width() / image.width
        return inset(QRectF(QPointF(left, top) * scale, QPointF(right, bottom) * scale), -_RIM)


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
        path.write_bytes(to_png(next(parts).image()))


class SvgPicture(OnePicture):
    title, ending = "Picture as SVG", ".svg"
    purpose = "One picture that is sharp at any size, for a web page"

    def write(self, path: Path, parts: Iterator[Picture]) -> None:
        path.write_text(next(parts).svg(), encoding="utf-8", newline="\n")


class PdfPicture(OnePicture):
    title, ending, flag = "Picture as PDF", ".pdf", "--picture"
    purpose = "One picture, cropped, for LaTeX"

    def write(self, path: Path, parts: Iterator[Picture]) -> None:
        next(parts).write_pdf(path, self.lesson.title)
