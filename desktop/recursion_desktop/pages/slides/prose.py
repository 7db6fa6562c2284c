"""Markdown that is ready to paint, at whatever size fits."""

from bisect import bisect_left
from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage

from recursion_core.lessons.markdown import (
    Blocks,
    Image,
    Paragraph,
    Span,
    formulas_in,
    plain_text,
    reveals,
    walk,
)
from recursion_core.progress import Progress
from recursion_core.words import one_line, quoted
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.formulas import Formula, formula
from recursion_desktop.drawing.images import decoded
from recursion_desktop.pages.slides.typesetting import Column

READABLE = 24  # On a page 720 high, from the back row.
_SMALLEST = 9
_MOST_KEPT = 40


def largest_size(most: int, fits: Callable[[int], bool]) -> int:
    if fits(most):
        return most
    sizes = range(most - 1, _SMALLEST, -1)
    return most - 1 - bisect_left(sizes, True, key=fits)


class Prose:
    """Making one sets its formulas and reads its images, which is a worker's job."""

    def __init__(
        self,
        blocks: Blocks,
        images: Mapping[str, bytes] | None = None,
        progress: Progress | None = None,
        bold: bool = False,
    ) -> None:
        self.groups = reveals(blocks)
        self.problems: list[str] = []
        self.images: dict[str, QImage] = {}
        self._bold = bold
        self._formulas: dict[tuple[str, bool], Formula | str] = {}
        self._columns: dict[tuple[int, float], tuple[Column, list[int]]] = {}
        for key in dict.fromkeys(formulas_in(blocks)):
            (progress or Progress()).check()
            self._formulas[key] = made = formula(*key)
            if isinstance(made, str):
                self.problems.append(f"The formula {quoted(key[0])} cannot be set: {made}.")
        for name in dict.fromkeys(b.name for b in walk(blocks) if isinstance(b, Image)):
            if (image := decoded((images or {}).get(name, b""))) is None:
                self.problems.append(f"The slide holds no image called {quoted(name)}.")
            else:
                self.images[name] = image

    @classmethod
    def literal(cls, text: str, bold: bool = False) -> "Prose":
        return cls((Paragraph((Span(one_line(text)),)),) if text.strip() else (), bold=bold)

    def __bool__(self) -> bool:
        return bool(self.groups)

    def plain(self, shown: int | None = None) -> str:
        """With `shown`, only so many of its groups."""
        return "\n".join(plain_text(group) for group in self.groups[:shown])

    def column(self, size: int, width: float) -> Column:
        return self._set(size, width)[0]

    def fits(self, size: int, room: QSizeF) -> bool:
        column = self.column(size, room.width())
        return column.height <= room.height() and column.used_width <= room.width() + 1

    def size_for(self, room: QSizeF, most: int) -> int:
        return largest_size(most, lambda size: self.fits(size, room))

    def paint(
        self,
        canvas: Canvas,
        rect: QRectF,
        most: int,
        colour: QColor | None = None,
        *,
        down: float = 0.5,
        shown: int | None = None,
    ) -> None:
        """`down` is the part of the spare height that is left above it."""
        column, ends = self._set(self.size_for(rect.size(), most), rect.width())
        corner = rect.topLeft() + QPointF(0, max(0, rect.height() - column.height) * down)
        with canvas.clipped(inset(rect, -8)):
            count = None if shown is None else [0, *ends][shown]
            column.paint(canvas, corner, colour or canvas.theme.text, count)

    def _set(self, size: int, width: float) -> tuple[Column, list[int]]:
        """With it, how many marks it has at the end of each group."""
        width = round(width)
        if (found := self._columns.get((size, width))) is None:
            column, ends = Column(self._formulas, self.images, size, width, self._bold), []
            for group in self.groups:
                column.add(group)
                ends.append(len(column.marks))
            if len(self._columns) > _MOST_KEPT:
                self._columns.clear()
            found = self._columns[size, width] = column, ends
        return found
