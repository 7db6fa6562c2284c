"""What stands beneath the graph: cycles spelled out, the order so far, and a key."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from recursion_core.graphs.demos.graph_demo import GraphDemo
from recursion_core.graphs.demos.picture import Picture, name_of
from recursion_core.tracing import Tone, Trace
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import grown, scale_to_fit, shrunk
from recursion_desktop.drawing.graphs import paint_node
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width

_LEAST_STAGE = 380, 400  # On a smaller one the footer shrinks, and leaves the graph its room.
_ROOMY_STAGE, _MOST_SCALE = (600, 420), 1.35  # On a larger one it grows.
_SIDE = 12
_LINE, _ROW, _KEY = 22, 30, 30
_MOST_ROWS = 2
_BETWEEN_LINES = 26
_MORE_LINES = "more lines"  # The key of a spot.


class Footer:
    """Its height suits the fullest step of the run, so that the graph above holds still."""

    def __init__(self, demo: GraphDemo[Any], trace: Trace) -> None:
        self._demo = demo
        first, last = demo.picture(trace[0]), demo.picture(trace[-1])
        self._line_sets = (_with_rest(first), _with_rest(last), demo.lines_on_the_way())
        self._title = last.row_title
        self._fullest_row = [self._chip_text(n) for n in max(first.row, last.row, key=len)]

    def height(self, visible: QRectF) -> float:
        scale = self._scale(visible)
        return self._full_height(grown(visible, scale)) * scale

    def _scale(self, visible: QRectF) -> float:
        """It grows only while the row of nodes fits on one line."""
        row = sum(_width(text) + 16 for text in (self._title, *self._fullest_row)) + 2 * _SIDE
        width, height = _ROOMY_STAGE
        roomy = min(visible.width() / max(width, row), visible.height() / height, _MOST_SCALE)
        return roomy if roomy > 1 else scale_to_fit(visible, *_LEAST_STAGE)

    def _full_height(self, visible: QRectF) -> float:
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
        scale = self._scale(visible)
        with shrunk(canvas, visible, scale) as room:
            rect = inset(room, _SIDE, 0)
            rect.setTop(rect.bottom() - self._full_height(room))
            self._paint_lines(canvas, room, rect, picture)
            rect.setTop(rect.top() + self._line_rows(room) * _LINE + 2)
            canvas.line(rect.topLeft(), rect.topRight(), canvas.theme.border, 1)
            if not picture.banded:
                source = source and grown(source, scale)
                self._paint_row(canvas, room, rect.adjusted(0, 4, 0, 0), picture, source, t)
            at = QPointF(rect.left(), rect.bottom() - _KEY / 2 - 2)
            if unlabelled and not picture.legend:
                text, colour = "Zoom in for names, or find a node", canvas.theme.finished
                canvas.text(text, at, LEGIBLE, colour, align=Align.LEFT, width=rect.width())
            else:
                self._paint_key(canvas, at, rect.width(), picture)

    # Lines of text

    def _line_rows(self, visible: QRectF) -> int:
        most = max(1, int(visible.height() / (7 if self._demo.extent else 5) / _LINE))
        width = visible.width() - 2 * _SIDE
        return min(max(_rows_for(lines, width) for lines in self._line_sets), most)

    def _paint_lines(self, canvas: Canvas, visible: QRectF, rect: QRectF, picture: Picture) -> None:
        rows = self._line_rows(visible)
        lines: list[str] = []
        for kept in range(len(picture.lines), 0, -1):
            lines = _with_rest(picture, kept)
            if _rows_for(lines, rect.width()) <= rows:
                break
        else:
            lines = [" ".join(lines)]
        if lines != list(picture.lines) and picture.lines:
            strip = QRectF(rect.left(), rect.top(), rect.width(), rows * _LINE)
            canvas.spot(strip, _MORE_LINES, "\n".join(_with_rest(picture)))
        colour = canvas.theme.colour(picture.lines_tone)
        for line, (x, row) in zip(lines, _flowed(lines, rect.width()), strict=True):
            at = rect.topLeft() + QPointF(x, (row + 0.5) * _LINE)
            canvas.text(line, at, LEGIBLE, colour, bold=True, align=Align.LEFT, width=rect.width())
            if x:
                bar = at - QPointF(_BETWEEN_LINES / 2, 0)
                canvas.line(bar - QPointF(0, 8), bar + QPointF(0, 8), canvas.theme.line, 1)

    # The row of nodes

    def _chip_rows(self, visible: QRectF) -> int:
        slots = self._slots(self._fullest_row, visible.width() - 2 * _SIDE)
        rows = int(slots[-1].top() / _ROW) + 1 if slots else 1
        # If it cannot all be shown, the graph gets the room.
        return rows if rows <= _MOST_ROWS else 1

    def _chip_text(self, node: str) -> str:
        return name_of(self._demo.graph, node, 18)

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
        if picture.key:
            canvas.text(picture.key, at, LEGIBLE, colour, align=Align.LEFT, width=width)
        elif not picture.legend and (edge := next(self._demo.shown.edges(), None)):
            a, b = map(self._demo.called, edge)
            text = f"{a} → {b} means {a} needs {b}"
            text = text if text_width(text, LEGIBLE) < width - 120 else "a → b means a needs b"
            canvas.text(text, at, LEGIBLE, colour, align=Align.LEFT, width=width)
        words = "".join(word for word, _ in picture.legend)
        size = max(11, fitting_size(words, width + 16 - 44 * len(picture.legend), LEGIBLE))
        for word, mark in picture.legend:
            paint_node(canvas, centred(at + QPointF(11, 0), 22, 22), "", mark)
            taken = canvas.text(word, at + QPointF(28, 0), size, colour, align=Align.LEFT)
            at = at + QPointF(taken + (44 if size > 11 else 36), 0)


def _with_rest(picture: Picture, kept: int | None = None) -> list[str]:
    """The first lines, and then how many are left out."""
    lines = list(picture.lines[:kept])
    if picture.line_count_is_least:
        return [*lines, "and more"]
    rest = max(picture.line_count, len(picture.lines)) - len(lines)
    return [*lines, f"and {rest:,} more"] if rest else lines


def _flowed(lines: Sequence[str], width: float) -> Iterator[tuple[float, int]]:
    """The left edge and the row of each. Short lines share a row."""
    x, row = 0.0, 0
    for line in lines:
        if x and x + _width(line) > width:
            x, row = 0, row + 1
        yield x, row
        x += _width(line) + _BETWEEN_LINES


def _rows_for(lines: Sequence[str], width: float) -> int:
    return max((row + 1 for _, row in _flowed(lines, width)), default=0)


def _width(text: str) -> float:
    return text_width(text, LEGIBLE, bold=True)
