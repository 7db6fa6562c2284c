"""Vector PDF with selectable text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import Theme

_UNITS_PER_INCH = 96


class Pdf:
    def __init__(self, writer: QPdfWriter, painter: QPainter, page: QRectF, theme: Theme) -> None:
        self._writer, self._painter, self._page, self._theme = writer, painter, page, theme
        self.pages = 0

    def new_page(self) -> Canvas:
        if self.pages:
            self._writer.newPage()
        self.pages += 1
        return Canvas(self._painter, self._theme, self._page)


@contextmanager
def writing_pdf(path: Path, title: str, page: QRectF, theme: Theme) -> Iterator[Pdf]:
    # Through memory, because Qt does not say when a write to a file fails.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Recursion Lab")
    writer.setResolution(_UNITS_PER_INCH)
    writer.setPageSize(QPageSize(page.size() / _UNITS_PER_INCH, QPageSize.Unit.Inch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        yield Pdf(writer, painter, page, theme)
    path.write_bytes(buffer.data().data())
