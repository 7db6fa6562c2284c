"""The page that opens a section of a lesson."""

from msgspec import Struct
from PySide6.QtCore import QRectF

from recursion_core.lessons.lesson import Lesson
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.pages.page import Page


class Section(Struct, frozen=True):
    title: str  # The lesson's.
    heading: str
    number: int  # Of the slide, from 1.
    count: int
    complaint: str = ""  # Why the slide itself cannot be shown.

    @property
    def description(self) -> str:
        return f"{self.heading} {self.complaint}".strip()

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        theme = canvas.theme
        canvas.painter.fillRect(rect, theme.card)
        room = inset(rect, rect.width() * 0.09, rect.height() * 0.09)
        if self.title != self.heading:
            at = room.topLeft()
            canvas.text(self.title, at, 24, theme.finished, align=Align.LEFT, width=room.width())
        middle = inset(room, 0, room.height() * 0.26)
        canvas.paragraph(self.heading, middle, min(60, room.width() / 13), bold=True)
        below = QRectF(room.left(), middle.bottom(), room.width(), room.height() * 0.2)
        canvas.paragraph(self.complaint, below, 22, theme.conflict)
        position = f"{self.number} of {self.count}"
        canvas.text(position, room.bottomLeft(), 20, theme.finished, align=Align.LEFT)
        track = QRectF(room.left() + 130, room.bottom() - 3, room.width() - 130, 6)
        canvas.box(track, theme.border, radius=3)
        track.setWidth(track.width() * self.number / self.count)
        canvas.box(track, theme.active, radius=3)


def section_page(lesson: Lesson, index: int, complaint: str = "") -> Page:
    heading, count = lesson.heading_of(index), len(lesson.slides)
    if lesson.has_heading_page(index) and not lesson.slides[index].scenes:
        heading = lesson.title  # The slide shows its own heading.
    section = Section(lesson.title, heading, index + 1, count, complaint)
    return Page(content=section, heading=heading)
