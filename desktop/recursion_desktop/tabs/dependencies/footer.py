"""What stands beneath the graph: cycles spelled out, the order so far, and a key."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from recursion_core.graphs.graph_demo import GraphDemo
from recursion_core.graphs.picture import Picture
from recursion_core.tracing import Tone, Trace
from recursion_core.words import shortened
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.graphs import paint_node
from recursion_desktop.drawing.text import LEGIBLE, text_width

_SIDE = 12
_LINE, _ROW, _KEY = 22, 30, 30
_MOST_ROWS = 2
_BETWEEN_COLUMNS = 28


class Footer:
    """Its height suits the fullest step of the run, so that the graph above holds still."""

    def __init__(self, demo: GraphDemo[Any], trace: Trace) -> None:
        self._demo = demo
        first, last = demo.picture(trace[0]), demo.picture(trace[-1])
        lines = [first.lines, last.lines, demo.lines_on_the_way()]
        self._line_count = max(map(len, lines))
        self._widest = max((_width(line) for some in lines for line in some), default=0)
        self._title = last.row_title
        self._fullest_row = max(first.row, last.row, key=len)

    def height(self, visible: QRectF) -> float:
        return self._line_rows(visible) * _LINE + self._chip_rows(visible) * _ROW + _KEY + 8

    def paint(
        self,
        canvas: Canvas,
        visible: QRectF,
        picture: Picture,
        source: QRectF | None,
        t: float,
        unlabelled: bool,
    ) -> None:
        """`source` is where the newest node of the row glides from."""
        rect = inset(visible, _SIDE, 0)
        rect.setTop(rect.bottom() - self.height(visible))
        self._paint_lines(canvas, visible, rect, picture)
        rect.setTop(rect.top() + self._line_rows(visible) * _LINE + 2)
        canvas.line(rect.topLeft(), rect.topRight(), canvas.theme.border, 1)
        self._paint_row(canvas, visible, rect.adjusted(0, 4, 0, 0), picture, source, t)
        at = QPointF(rect.left(), rect.bottom() - _KEY / 2 - 2)
        if unlabelled and not picture.legend:
            text = "Zoom in for names, or find a node"
            canvas.text(
                text, at, LEGIBLE, canvas.theme.finished, align=Align.LEFT, width=rect.width()
            )
        else:
            self._paint_key(canvas, at, rect.width(), picture)

    # Lines of text

    def _columns(self, visible: QRectF) -> int:
        room = visible.width() - 2 * _SIDE + _BETWEEN_COLUMNS
        return max(1, int(room / (self._widest + _BETWEEN_COLUMNS)))

    def _line_rows(self, visible: QRectF) -> int:
        most = max(1, int(visible.height() / (7 if self._demo.extent else 5) / _LINE))
        return min(math.ceil(self._line_count / self._columns(visible)), most)

    def _paint_lines(self, canvas: Canvas, visible: QRectF, rect: QRectF, picture: Picture) -> None:
        columns = self._columns(visible)
        places = columns * self._line_rows(visible)
        lines = list(picture.lines[:places])
        total = max(picture.line_count, len(picture.lines))
        if len(lines) < total or picture.line_count_is_least:
            lines = lines[: max(places - 1, 1)]
            rest = "more" if picture.line_count_is_least else f"{total - len(lines):,} more"
            lines.append(f"… and {rest}")
        colour, pitch = canvas.theme.colour(picture.lines_tone), rect.width() / columns
        for place, line in enumerate(lines[:places]):
            row, column = divmod(place, columns)
            at = rect.topLeft() + QPointF(column * pitch, (row + 0.5) * _LINE)
            canvas.text(line, at, LEGIBLE, colour, bold=True, align=Align.LEFT, width=pitch)

    # The row of nodes

    def _chip_rows(self, visible: QRectF) -> int:
        texts = [self._chip_text(node) for node in self._fullest_row]
        slots = self._slots(texts, visible.width() - 2 * _SIDE)
        rows = int(slots[-1].top() / _ROW) + 1 if slots else 1
        return (
            rows if rows <= _MOST_ROWS else 1
        )  # If it cannot all be shown, the graph gets the room.

    def _chip_text(self, node: str) -> str:
        return shortened(self._demo.called(node), 18)

    def _slots(self, texts: Sequence[str], width: float) -> list[QRectF]:
        slots = []
        x, y = _width(self._title) + 10, 0.0
        for text in texts:
            wide = _width(text) + 12
            if x + wide > width:
                x, y = 0, y + _ROW
            slots.append(QRectF(x, y + 2, wide, _ROW - 4))
            x += wide + 4
        return slots

    def _paint_row(
        self,
        canvas: Canvas,
        visible: QRectF,
        rect: QRectF,
        picture: Picture,
        source: QRectF | None,
        t: float,
    ) -> None:
        theme, start = canvas.theme, rect.topLeft() + QPointF(0, _ROW / 2)
        title = picture.row_title or self._title
        taken = canvas.text(title, start, LEGIBLE, bold=True, align=Align.LEFT)
        if not picture.row:
            canvas.text(
                "nothing yet",
                start + QPointF(taken + 10, 0),
                LEGIBLE,
                theme.finished,
                align=Align.LEFT,
            )
            return
        names, room = (
            [self._chip_text(node) for node in picture.row],
            self._chip_rows(visible) * _ROW,
        )
        # The earliest nodes make way, and are counted in their place.
        for kept in range(len(names), 0, -1):
            dropped = picture.row_length - kept
            texts = [f"{dropped:,} before"] * bool(dropped) + names[-kept:]
            slots = self._slots(texts, rect.width())
            if slots[-1].bottom() <= room:
                break
        for place, (text, slot) in enumerate(zip(texts, slots, strict=True)):
            slot.translate(rect.topLeft())
            if source and place == len(texts) - 1:
                slot.moveCenter(between(source.center(), slot.center(), t))
            tone = Tone.FINISHED if dropped and not place else picture.row_tone
            fill, outline, ink = theme.cell(tone)
            canvas.box(slot, fill, outline, 2 if tone is Tone.ACTIVE else 1)
            canvas.text(text, slot.center(), LEGIBLE, ink, bold=True)

    # The key

    def _paint_key(self, canvas: Canvas, at: QPointF, width: float, picture: Picture) -> None:
        colour = canvas.theme.finished
        if not picture.legend and (edge := next(self._demo.shown.edges(), None)):
            a, b = (shortened(self._demo.called(node), 14) for node in edge)
            text = f"{a} → {b} means {a} needs {b}"
            text = text if text_width(text, LEGIBLE) < width - 120 else "a → b means a needs b"
            canvas.text(text, at, LEGIBLE, colour, align=Align.LEFT, width=width)
        for word, mark in picture.legend:
            paint_node(canvas, centred(at + QPointF(11, 0), 22, 22), "", mark)
            taken = canvas.text(word, at + QPointF(28, 0), LEGIBLE, colour, align=Align.LEFT)
            at = at + QPointF(taken + 44, 0)


def _width(text: str) -> float:
    return text_width(text, LEGIBLE, bold=True)
