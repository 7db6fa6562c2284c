"""Blocks of Markdown, set down a column at one size of text."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage

from recursion_core.lessons.markdown import (
    Block,
    Blocks,
    Code,
    Displayed,
    Image,
    Item,
    Paragraph,
    Quote,
    Rule,
    Span,
    Spans,
    Table,
)
from recursion_desktop.drawing.canvas import HALF_CAPITAL, Align, Canvas
from recursion_desktop.drawing.formulas import Formula
from recursion_desktop.drawing.images import fitted, paint_image
from recursion_desktop.drawing.text import text_width
from recursion_desktop.pages.slides.lines import Formulas, Line, broken

Mark = Callable[[Canvas, QColor], None]  # Paints something, given the colour of the text.

_HEADING_SIZES = {1: 1.35, 2: 1.15}
_CODE_COLOURS = {"keyword": "active", "string": "done", "number": "conflict", "comment": "finished"}
_ALIGNS = {"left": 0, "center": 0.5, "right": 1}
_LEAST_TO_FIT = 0.8  # A table shrinks this far before its cells wrap.
_UNBROKEN = 1e9  # A width at which no line breaks.


class Column:
    """It grows downwards from (0, 0). Every length is a multiple of the size of the text."""

    def __init__(
        self, formulas: Formulas, images: Mapping[str, QImage], size: int, width: float, bold: bool
    ) -> None:
        self.size, self.width, self.height = size, width, 0.0
        self.used_width = 0.0  # More than `width` if code, a table or a formula is too wide.
        self.marks: list[Mark] = []
        self._formulas, self._images, self._bold = formulas, images, bold
        self._last: Block | None = None

    def add(self, blocks: Blocks) -> None:
        for block in blocks:
            if self._last is not None:
                is_close = all(isinstance(each, Item) for each in (block, self._last))
                self.height += self.size * (0.42 if is_close else 0.62)
            self._set(block, 0, self.size)
            self._last = block

    def paint(
        self, canvas: Canvas, corner: QPointF, colour: QColor, count: int | None = None
    ) -> None:
        """With `count`, only so many of its marks."""
        canvas.painter.save()
        canvas.painter.translate(corner)
        for mark in self.marks[:count]:
            mark(canvas, colour)
        canvas.painter.restore()

    def _set(self, block: Block, left: float, size: int) -> None:
        match block:
            case Paragraph(spans, level):
                size = int(size * _HEADING_SIZES.get(level, 1))
                self._set_words(_bold(spans) if level or self._bold else spans, left, size)
            case Displayed(latex):
                self._set_formula(latex, left, size)
            case Code():
                self._set_code(block, left, int(size * 0.84))
            case Table():
                self._set_table(block, left, int(size * 0.92))
            case Image():
                self._set_image(block, left, size)
            case Item():
                self._set_item(block, left, size)
            case Quote(blocks):
                self._set_quote(blocks, left, size)
            case Rule():
                rule = self._take(left, self.width - left, 2)
                self.marks.append(lambda canvas, _: canvas.box(rule, canvas.theme.line, radius=0))

    def _set_inside(self, blocks: Blocks, left: float, size: int) -> None:
        for place, block in enumerate(blocks):
            self.height += size * 0.25 if place else 0
            self._set(block, left, max(1, int(size * 0.88)) if isinstance(block, Item) else size)

    def _take(self, left: float, width: float, height: float, align: float = 0) -> QRectF:
        self.used_width = max(self.used_width, left + width)
        rect = QRectF(left + max(0, self.width - left - width) * align, self.height, width, height)
        self.height += height
        return rect

    def _set_words(self, spans: Spans, left: float, size: int) -> None:
        for line in broken(spans, self._formulas, size, max(self.width - left, 2 * size)):
            corner = self._take(left, line.width, line.height).topLeft()
            self.marks.append(partial(_paint_line, line, corner))

    def _set_formula(self, latex: str, left: float, size: int) -> None:
        found = self._formulas[latex, True]
        if not isinstance(found, Formula):
            self._set_words((Span(f"${latex}$", formula=True),), left, size)
            return
        scale, margin = size * 1.12, size * 0.15
        height = (found.ascent + found.descent) * scale + 2 * margin
        rect = self._take(left, found.width * scale, height, align=0.5)
        start = rect.topLeft() + QPointF(0, margin + found.ascent * scale)
        self.marks.append(lambda canvas, colour: found.paint(canvas, start, scale, colour))

    def _set_code(self, code: Code, left: float, size: int) -> None:
        widest = max(
            text_width("".join(t for t, _ in line), size, mono=True) for line in code.lines
        )
        rect = self._take(left, widest + 1.6 * size, (len(code.lines) * 1.4 + 1) * size)
        rect.setRight(max(rect.right(), self.width))
        self.marks.append(partial(_paint_code, code, rect, size))

    def _set_image(self, block: Image, left: float, size: int) -> None:
        if (image := self._images.get(block.name)) is None:
            self._set_words(
                (Span(f"[{block.description or block.name}]", italic=True),), left, size
            )
            return
        whole = fitted(image, QSizeF(self.width - left, size * 9))
        rect = self._take(left, whole.width(), whole.height(), align=0.5)
        self.marks.append(lambda canvas, _: paint_image(canvas, rect, image))

    def _set_item(self, item: Item, left: float, size: int) -> None:
        top, first = self.height, len(self.marks)
        indent = size * (1.05 if item.number is None else 0.85 + 0.6 * len(str(item.number)))
        self._set_inside(item.blocks, left + indent, size)
        self.height = max(self.height, top + 1.32 * size)
        ascent = 1.02 * size
        if item.blocks and isinstance(opening := item.blocks[0], Paragraph):
            room = max(self.width - left - indent, 2 * size)
            ascent = broken(opening.spans, self._formulas, size, room)[0].ascent
        at = QPointF(left, top + ascent - HALF_CAPITAL * size)
        self.marks.insert(first, partial(_paint_marker, item.number, at, size, size < self.size))

    def _set_quote(self, blocks: Blocks, left: float, size: int) -> None:
        top, first, width = self.height, len(self.marks), self.width
        self.height += 0.5 * size
        self.width -= 0.7 * size
        self._set_inside(blocks, left + 0.9 * size, size)
        self.width, self.height = width, self.height + 0.5 * size
        rect = QRectF(left, top, width - left, self.height - top)
        self.marks.insert(first, lambda canvas, _: paint_callout(canvas, rect, canvas.theme.active))

    def _set_table(self, table: Table, left: float, size: int) -> None:
        rows = [tuple(map(_bold, table.rows[0])), *table.rows[1:]]
        natural = sum(self._column_widths(rows, size, _UNBROKEN)) + 1.4 * size * len(rows[0])
        if _LEAST_TO_FIT <= (scale := (self.width - left) / natural) < 1:
            size = int(size * scale)
        across, down = 0.7 * size, 0.26 * size
        widths = self._column_widths(rows, size, self.width - left - 2 * across * len(rows[0]))
        for number, row in enumerate(rows):
            cells = [
                broken(c, self._formulas, size, w + 0.5) for c, w in zip(row, widths, strict=True)
            ]
            tallest = max(sum(line.height for line in cell) for cell in cells)
            band = self._take(left, sum(widths) + 2 * across * len(row), tallest + 2 * down, 0.5)
            self.marks.append(partial(_paint_row, band, number == 0))
            x = band.left() + across
            for cell, width, align in zip(cells, widths, table.aligns, strict=True):
                y = band.center().y() - sum(line.height for line in cell) / 2
                for line in cell:
                    corner = QPointF(x + (width - line.width) * _ALIGNS[align], y)
                    self.marks.append(partial(_paint_line, line, corner))
                    y += line.height
                x += width + 2 * across

    def _column_widths(self, rows: list[tuple[Spans, ...]], size: int, room: float) -> list[float]:
        """Each gets its longest word, and a share of the rest by how much more it could use."""
        columns = list(zip(*rows, strict=True))
        most = [max(self._widest(cell, size) for cell in column) for column in columns]
        if sum(most) <= room:
            return most
        least = [max(self._longest_word(cell, size) for cell in column) for column in columns]
        share = max(0, room - sum(least)) / max(1, sum(most) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def _widest(self, spans: Spans, size: int) -> float:
        return max(line.width for line in broken(spans, self._formulas, size, _UNBROKEN))

    def _longest_word(self, spans: Spans, size: int) -> float:
        words = (
            replace(span, text=word)
            for span in spans
            for word in ([span.text] if span.formula or span.code else span.text.split())
        )
        return max((self._widest((word,), size) for word in words), default=0)


def paint_callout(canvas: Canvas, rect: QRectF, colour: QColor) -> None:
    """A pale card with a bar down its left side."""
    canvas.box(rect, canvas.theme.tint(colour, 0.1), radius=8)
    with canvas.clipped(QRectF(rect.left(), rect.top(), 7, rect.height())):
        canvas.box(rect, colour, radius=8)


def _bold(spans: Spans) -> Spans:
    return tuple(replace(span, bold=True) for span in spans)


def _paint_line(line: Line, corner: QPointF, canvas: Canvas, colour: QColor) -> None:
    line.paint(canvas, corner, colour)


def _paint_row(band: QRectF, is_header: bool, canvas: Canvas, _: QColor) -> None:
    theme = canvas.theme
    if is_header:
        canvas.box(band, theme.tint(theme.active, 0.1), radius=0)
    colour, width = (theme.active, 2) if is_header else (theme.line, 1)
    canvas.line(band.bottomLeft(), band.bottomRight(), colour, width)


def _paint_marker(
    number: int | None, at: QPointF, size: int, is_inner: bool, canvas: Canvas, _: QColor
) -> None:
    colour = canvas.theme.active
    if number is None:
        centre = at + QPointF(0.3 * size, 0.05 * size)
        canvas.disc(centre, 0.13 * size, None if is_inner else colour, colour, size / 16)
    else:
        canvas.text(f"{number}.", at, size, colour, bold=True, align=Align.LEFT)


def _paint_code(code: Code, rect: QRectF, size: int, canvas: Canvas, _: QColor) -> None:
    theme = canvas.theme
    canvas.box(rect, theme.window, theme.border, 1.2, radius=10)
    for row, line in enumerate(code.lines):
        at = rect.topLeft() + QPointF(0.8 * size, (1.2 + 1.4 * row) * size)
        for text, kind in line:
            colour, bold = (
                getattr(theme, _CODE_COLOURS.get(kind, "text")),
                kind in ("keyword", "name"),
            )
            at += QPointF(
                canvas.text(text, at, size, colour, bold=bold, mono=True, align=Align.LEFT), 0
            )
