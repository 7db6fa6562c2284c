"""A document on A4 or Letter: its margins, the line along its top, and its page numbers."""

from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from recursion_core.progress import Progress
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.theme import BLACK_AND_WHITE
from recursion_desktop.export.document import Export
from recursion_desktop.export.paper.boxes import Box
from recursion_desktop.export.pdf import writing_pdf

_SIZES = {"a4": (793.7, 1122.5), "letter": (816, 1056)}  # At 96 to the inch.


class Sheet(Struct, frozen=True):
    body: Box
    aside: str  # Beside the lesson's title.
    foot: str


class Printed(Export[Sheet]):
    ending, unit = ".pdf", "page"

    @abstractmethod
    def lay_out(self, progress: Progress) -> list[Sheet]: ...

    @property
    def paper(self) -> QRectF:
        return QRectF(0, 0, *_SIZES[self.options.paper])

    @property
    def body(self) -> QRectF:
        return self.paper.adjusted(48, 88, -48, -60)

    def _count(self, progress: Progress) -> int:
        self._sheets = self.lay_out(progress)
        return len(self._sheets)

    def parts(self, progress: Progress) -> Iterator[Sheet]:
        return iter(self._sheets)

    def write(self, path: Path, parts: Iterator[Sheet]) -> None:
        title = f"{self.lesson.title}: {self.title}"
        with writing_pdf(path, title, self.paper, BLACK_AND_WHITE) as pdf:
            for sheet in parts:
                canvas = pdf.new_page()
                self._paint_margins(canvas, sheet)
                sheet.body.paint(canvas, self.body.topLeft())

    def _paint_margins(self, canvas: Canvas, sheet: Sheet) -> None:
        body = self.body
        left, right = QPointF(body.left(), 54), QPointF(body.right(), 54)
        room = body.width() - canvas.text(sheet.aside, right, 13, align=Align.RIGHT) - 20
        canvas.paragraph(self.lesson.title, QRectF(body.left(), 38, room, 32), 20, bold=True)
        canvas.line(left + QPointF(0, 20), right + QPointF(0, 20), canvas.theme.text, 1)
        canvas.text(sheet.foot, QPointF(body.center().x(), body.bottom() + 20), 11)
