"""Text, code and tables as boxes, and lines to write on."""

from itertools import accumulate, zip_longest

from PySide6.QtCore import QPointF, QRectF

from recursion_core.lessons.markdown import Paragraph, Span
from recursion_core.tasks.task import Blank, Code, Table
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.text import text_width, wrapped
from recursion_desktop.export.paper.boxes import Box
from recursion_desktop.pages.slides.prose import Prose

SIZE = 13  # Nearly ten points.
_CODE_SIZE, _CODE_PITCH = 11, 15
_WRITING = 28  # The height of a line of handwriting.


def set_prose(text: Prose, width: float, size: int = SIZE) -> Box:
    column = text.column(size, width)
    return Box(
        max(width, column.used_width),
        column.height,
        lambda canvas: column.paint(canvas, QPointF(), canvas.theme.text),
    ).within(width)


def plain(text: str, width: float, size: int = SIZE, bold: bool = False) -> Box:
    """Each line is a paragraph, and nothing in it is markup."""
    blocks = tuple(Paragraph((Span(line),)) for line in text.split("\n"))
    return set_prose(Prose(blocks, bold=bold), width, size)


def code_box(code: Code, key: bool = False) -> Box:
    left = 32 if code.numbered else 10
    width = left + 10 + max(text_width(line, _CODE_SIZE, mono=True) for line in code.lines)
    height = 12 + _CODE_PITCH * len(code.lines)

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.box(QRectF(0, 0, width, height), None, theme.border, 0.8, radius=4)
        for row, line in enumerate(code.lines):
            y, is_faulty = 6 + (row + 0.5) * _CODE_PITCH, key and row in code.answer
            if is_faulty:
                canvas.box(QRectF(3, y - 7, width - 6, 15), None, theme.text, 1.2, radius=7)
            if code.numbered:
                canvas.text(str(row + 1), QPointF(22, y), 10, theme.finished, align=Align.RIGHT)
            at = QPointF(left, y)
            canvas.text(line, at, _CODE_SIZE, bold=is_faulty, mono=True, align=Align.LEFT)

    return Box(width, height, draw)


def table_box(table: Table, key: bool) -> Box:
    """A column to fill in is as wide on the worksheet as in the key."""
    header, *body = table.given
    rows = [(header, ()), *zip_longest(body, table.answer, fillvalue=())]
    widths = [text_width(title, SIZE, bold=True) + 14 for title in header]
    for given, answer in rows[1:]:
        for column, text in enumerate((*given, *answer)):
            needed = text_width(text, SIZE, bold=True) + 14
            widths[column] = max(widths[column], needed, 64 * (column >= len(given)))
    lefts = [0, *accumulate(widths)]
    pitch = _WRITING - 2 if table.answer else 21

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        for row, (given, answer) in enumerate(rows):
            texts = [*given, *(answer if key else ())]
            for column, (width, text) in enumerate(zip_longest(widths, texts, fillvalue="")):
                cell = QRectF(lefts[column], row * pitch, float(width), pitch)
                fill = None if row else theme.tint(theme.text, 0.08)
                canvas.box(cell, fill, theme.border, 0.7, radius=0)
                canvas.text(text, cell.center(), SIZE, bold=column >= len(given))

    return Box(lefts[-1], pitch * len(rows), draw)


def blank_box(blank: Blank, width: float, key: bool) -> Box:
    start = text_width(blank.label, SIZE) + 8 if blank.label else 0
    answer = wrapped(blank.answer, width - start, SIZE, bold=True)
    if not blank.label:  # Printed output, whose spaces count.
        answer = blank.answer.split("\n")
    count, pitch = (len(answer), 19) if key else (max(blank.lines, len(answer)), _WRITING)

    def draw(canvas: Canvas) -> None:
        canvas.text(blank.label, QPointF(0, pitch - 9), SIZE, align=Align.LEFT)
        for row in range(count):
            y = (row + 1) * pitch
            if key:
                at, mono = QPointF(start, y - 9), not blank.label
                canvas.text(answer[row], at, SIZE, bold=True, mono=mono, align=Align.LEFT)
            else:
                left = QPointF(0 if row else start, y)
                canvas.line(left, QPointF(width, y), canvas.theme.border, 0.6)

    return Box(width, count * pitch, draw)


def framed(inner: Box, margin: float, weight: float = 1.2) -> Box:
    whole = QRectF(0, 0, inner.width + 2 * margin, inner.height + 2 * margin)

    def draw(canvas: Canvas) -> None:
        canvas.box(inset(whole, weight / 2), None, canvas.theme.text, weight, radius=5)
        inner.paint(canvas, QPointF(margin, margin))

    return Box(whole.width(), whole.height(), draw)
