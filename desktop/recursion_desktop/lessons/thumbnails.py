"""Small pictures of slides. A worker paints them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.progress import Progress
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.export.pages import stage_slide
from recursion_desktop.export.painting import page_image
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.painting import paint_page
from recursion_desktop.widgets.look import look
from recursion_desktop.workspace.jobs import Jobs

_SCALE = 0.4
_STAGE = QRectF(0, 0, 720, 405)
_MOST_KEPT = 80  # Each takes 0.6 MB.


class _Subject(NamedTuple):
    """All that a thumbnail depends on."""

    slide: Slide
    heading: str
    position: str
    theme: Theme


def _subject(lesson: Lesson, index: int) -> _Subject:
    slide = replace(lesson.slides[index], notes="")
    return _Subject(slide, lesson.heading_of(index), lesson.position_of(index), look().theme)


Painter = Callable[[Lesson, int, Theme, Progress], QImage]


def as_it_opens(lesson: Lesson, index: int, theme: Theme, progress: Progress) -> QImage:
    """With nothing revealed, so that the class may see it."""
    first_page = next(stage_slide(lesson, index, progress).pages(progress))
    return page_image(first_page, theme, _SCALE)


def as_it_ends(lesson: Lesson, index: int, theme: Theme, progress: Progress) -> QImage:
    """For the author, and so small that a demo is its picture alone."""
    page = stage_slide(lesson, index, progress).last_page
    image = QImage((_STAGE.size() * _SCALE).toSize(), QImage.Format.Format_RGB32)
    image.fill(theme.card)
    with QPainter(image) as painter:
        painter.scale(_SCALE, _SCALE)
        canvas = Canvas(painter, theme, _STAGE)
        paint_page(canvas, _STAGE, page, STAGES_ONLY)
        canvas.box(_STAGE, None, theme.line, 10, radius=0)
    return image


class Thumbnails(QObject):
    made = Signal(int)  # The slide's index.

    def __init__(self, parent: QObject, paint: Painter = as_it_opens) -> None:
        super().__init__(parent)
        self._paint = paint
        self._jobs = Jobs(self)
        self._lesson = Lesson("")
        self._wanted: list[int] = []
        self._kept: dict[int, tuple[_Subject, QImage]] = {}
        self._making: tuple[int, _Subject] | None = None
        self._jobs.failed.connect(self._fail)

    def get(self, lesson: Lesson, index: int) -> QImage | None:
        """None until it has been made, and a null image if it cannot be."""
        subject, image = self._kept.get(index, (None, None))
        return image if subject == _subject(lesson, index) else None

    def want(self, lesson: Lesson, indexes: Iterable[int]) -> None:
        """Make these, in this order, and no others."""
        self._lesson, self._wanted = lesson, list(indexes)
        self._work()

    def _work(self) -> None:
        lesson = self._lesson
        index = next((each for each in self._wanted if self.get(lesson, each) is None), None)
        if index is None:
            self._making = None
            self._jobs.abandon()
        elif self._making != (index, subject := _subject(lesson, index)):
            self._making = index, subject
            self._jobs.start(partial(self._paint, lesson, index, subject.theme), self._store)

    def _store(self, image: QImage) -> None:
        assert self._making
        (index, subject), self._making = self._making, None
        self._kept[index] = subject, image
        unwanted = [each for each in self._kept if each not in self._wanted]
        if len(self._kept) > _MOST_KEPT and unwanted:
            del self._kept[unwanted[0]]
        self.made.emit(index)
        self._work()

    def _fail(self) -> None:
        self._store(QImage())  # The slide itself says why, when it is shown.
