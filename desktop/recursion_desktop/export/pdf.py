"""Vector PDF with selectable text."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from recursion_core.words import one_line
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import BLACK_AND_WHITE, Theme

_UNITS_PER_INCH = 96


class Bookmark(NamedTuple):
    title: str
    page: int  # From 0.
    is_inner: bool


class Pdf:
    def __init__(self, writer: QPdfWriter, painter: QPainter, page: QRectF, theme: Theme) -> None:
        self._writer, self._painter, self._page, self._theme = writer, painter, page, theme
        self.pages = 0
        self.bookmarks: list[Bookmark] = []

    def new_page(self) -> Canvas:
        if self.pages:
            self._writer.newPage()
        self.pages += 1
        return Canvas(self._painter, self._theme, self._page)

    def bookmark(self, title: str, is_inner: bool = False) -> None:
        """Of the latest page. An inner one stands under the last that is not."""
        self.bookmarks.append(Bookmark(one_line(title), self.pages - 1, is_inner))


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
    if theme is BLACK_AND_WHITE:  # Images and a turtle's lines bring colours of their own.
        writer.setColorModel(QPdfWriter.ColorModel.Grayscale)
    with QPainter(writer) as painter:
        yield (pdf := Pdf(writer, painter, page, theme))
    data = bytes(buffer.data().data())
    if pdf.bookmarks:
        _write_with_bookmarks(path, data, pdf.bookmarks)
    else:
        path.write_bytes(data)


def _write_with_bookmarks(path: Path, data: bytes, bookmarks: list[Bookmark]) -> None:
    """Qt writes none."""
    from pypdf import PdfWriter  # It would slow the launch.

    writer, outer = PdfWriter(clone_from=BytesIO(data)), None
    for title, page, is_inner in bookmarks:
        parent = outer if is_inner else None
        item = writer.add_outline_item(title=title, page_number=page, parent=parent, is_open=False)
        outer = outer if is_inner else item
    writer.page_mode = "/UseOutlines"
    writer.write(path)
