"""A small picture of each slide, drawn in a worker when its row comes into view."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.progress import Progress
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.export.pages import stage_slide
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.painting import paint_page
from recursion_desktop.widgets.look import look
from recursion_desktop.workspace.jobs import Jobs

WIDTH, HEIGHT = 112, 63
_PAGE = QRectF(0, 0, 6 * WIDTH, 6 * HEIGHT)
_SHARPNESS = 3
_MOST_KEPT = 200

_Key = tuple[Slide, Theme]


def _key(lesson: Lesson, index: int) -> _Key:
    """The slide, less whatever its thumbnail does not show."""
    slide = lesson.standing_alone(index)
    if slide.scenes:
        slide = Slide(slide.scenes, view=View(slide.view.stage), start=slide.start, end=slide.end)
    return replace(slide, notes=""), look().theme


def _blank(theme: Theme, sign: str = "") -> QImage:
    image = QImage(WIDTH * _SHARPNESS, HEIGHT * _SHARPNESS, QImage.Format.Format_RGB32)
    image.fill(theme.card)
    with QPainter(image) as painter:
        canvas, rect = Canvas(painter, theme, _PAGE), QRectF(image.rect())
        canvas.text(sign, rect.center(), 80, theme.conflict)
        canvas.box(inset(rect, 1), None, theme.line, 3, radius=0)
    return image


def _draw(key: _Key, progress: Progress) -> QImage:
    slide, theme = key
    page, image = stage_slide(Lesson("", (slide,)), 0, progress).last_page, _blank(theme)
    with QPainter(image) as painter:
        painter.setClipRect(inset(QRectF(image.rect()), 3))
        painter.scale(image.width() / _PAGE.width(), image.width() / _PAGE.width())
        paint_page(Canvas(painter, theme, _PAGE), _PAGE, page, STAGES_ONLY)
    return image


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = Jobs(self)
        self._jobs.failed.connect(lambda error: self._keep(_blank(look().theme, "⚠")))
        self._kept: list[tuple[_Key, QImage]] = []  # A slide cannot be a key: it has dicts.
        self._drawing: _Key | None = None

    def blank(self) -> QImage:
        return _blank(look().theme)

    def get(self, lesson: Lesson, index: int) -> QImage | None:
        key = _key(lesson, index)
        return next((image for made, image in self._kept if made == key), None)

    def want(self, lesson: Lesson, rows: Iterable[int]) -> None:
        """Draw the first that is missing. Words come before demos, which can be slow."""
        missing = [_key(lesson, row) for row in rows if self.get(lesson, row) is None]
        if self._drawing in missing and self._jobs.busy:
            return
        self._jobs.abandon()
        if missing:
            self._drawing = min(missing, key=lambda key: len(key[0].scenes))
            self._jobs.start(partial(_draw, self._drawing), self._keep)

    def _keep(self, image: QImage) -> None:
        assert self._drawing
        self._kept = [(self._drawing, image), *self._kept[:_MOST_KEPT]]
        self.drawn.emit()
