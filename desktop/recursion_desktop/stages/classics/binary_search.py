"""One row a call, each holding what is left of the list."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.binary_search import BinarySearchDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Event, Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, cut_top, inset
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.stages.classics.stage import ClassicStage

_LEAST_ROW = 62
_ANSWER = 78  # The room kept for a result, beside rows that are too long to draw whole.


class RangeStage(ClassicStage[BinarySearchDemo]):
    name = "ranges"

    def prepare(self, progress: Progress) -> None:
        self._size = len(self.demo.labels)
        longest = max(self.demo.labels, key=len)
        self._cell = max(30.0, text_width(longest, LEGIBLE, bold=True) + 8)

    def describe(self, now: Snapshot) -> str:
        probes = (self.trace[step] for step in self.trace.steps("probe") if step <= now.index)
        probed = ", ".join(self.demo.labels[probe["mid"]] for probe in probes) or "nothing"
        return f"Searching {self._size:,} items for {self.demo.wanted}. Probed so far: {probed}."

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        heading, area = cut_top(area, 40)
        wanted = f"Find {self.demo.wanted}"
        canvas.text(wanted, heading.center(), 24, bold=True, width=area.width())
        rows = max(1, min(self._size.bit_length() + 1, int(area.height() / _LEAST_ROW)))
        pitch, made = min(110.0, area.height() / rows), now.count(Event.CALL)
        first = max(0, min(made - rows, now.depth - 1))
        hidden = {"↑": first, "↓": made - first - rows}
        text = "  ".join(f"{way} {count} more" for way, count in hidden.items() if count > 0)
        at = QPointF(heading.left(), heading.center().y())
        canvas.text(text, at, LEGIBLE, canvas.theme.active, align=Align.LEFT)
        for index in range(first, min(max(made, 1), first + rows)):
            row = QRectF(area.left(), area.top() + (index - first) * pitch, area.width(), pitch)
            call = Call(self.trace, index)
            arriving = 1 - t if index and call.first == now.index else 0
            with canvas.faded(1 - arriving):
                self._paint_row(canvas, row.translated(0, -pitch * arriving), call, now, t)

    def _cells(self, row: QRectF, low: int, high: int, mid: int = -1) -> dict[int, QRectF]:
        """Under the whole list if that fits; else spread out, or cut to its ends and middle."""
        height = min(46.0, row.height() - 28)
        y = row.top() + 22 + height / 2
        if self._size <= max(self.demo.most_drawn, row.width() / self._cell):
            width = min(76.0, row.width() / self._size)
            left = row.center().x() - width * self._size / 2
            xs = {place: left + (place + 0.5) * width for place in range(low, high + 1)}
        else:
            room, count = row.width() - _ANSWER, high - low + 1
            centre = row.left() + room / 2
            width = min(self._cell + 14, room / 5)
            if count <= max(self.demo.most_drawn, room / self._cell):
                width = min(width, room / max(count, 1))
                xs = {p: centre + (p - (low + high) / 2) * width for p in range(low, high + 1)}
            else:
                reach = (room - width) / 2
                ends = {low: centre - reach, mid: centre, high: centre + reach}
                xs = {place: x for place, x in ends.items() if place >= 0}
        return {place: centred(QPointF(x, y), width - 3, height) for place, x in xs.items()}

    def _progress_of(self, call: Call, now: Snapshot) -> tuple[int, dict[int, Tone]]:
        """What a call has probed (or −1), and the tones to the left of it, at it and right."""
        tones = dict.fromkeys((-1, 0, 1), Tone.ACTIVE if now.index else Tone.PLAIN)
        if now.index <= call.first or self.trace[call.first + 1].kind != "probe":
            return -1, tones
        tones[0] = Tone.LOOKING
        if now.index > call.first + 1:
            outcome = self.trace[call.first + 2]
            if outcome.kind == "found":
                tones = {-1: Tone.FINISHED, 0: Tone.DONE, 1: Tone.FINISHED}
            else:
                tones[1 if outcome.value else -1] = Tone.FINISHED
        return self.trace[call.first + 1]["mid"], tones

    def _paint_row(self, canvas: Canvas, row: QRectF, call: Call, now: Snapshot, t: float) -> None:
        theme, low, high = canvas.theme, call.arguments["lo"], call.arguments["hi"]
        mid, tones = self._progress_of(call, now)
        cells = self._cells(row, low, high, mid)
        for place, rect in cells.items():
            tone = tones[(place > mid) - (place < mid)]
            self._paint_item(canvas, rect, place, tone, place == mid)
            canvas.spot(rect, (call.depth, place), f"a[{place}] = {self.demo.labels[place]}")
        for left, right in pairwise(cells):
            if skipped := right - left - 1:
                gap = inset(QRectF(cells[left].topRight(), cells[right].bottomLeft()), 3, 4)
                canvas.cell(gap, f"{skipped:,} more", tones[1 if right > mid else -1], LEGIBLE)
        if cells:
            span = cells[low].united(cells[high])
        else:
            near = min(low, self._size - 1)
            span = self._cells(row, near, near)[near]
            span = centred(span.center(), 66, span.height())
            span.moveLeft(max(row.left(), min(span.left(), row.right() - 66)))
            canvas.box(span, None, theme.conflict, 2, dashed=True)
            canvas.text("empty", span.center(), LEGIBLE, theme.conflict, bold=True)
        if call.returned_by(now.index):
            rising = 1 - t if call.last == now.index and call.children else 0
            self._paint_result(canvas, row, span, call, rising)

    def _paint_item(
        self, canvas: Canvas, rect: QRectF, place: int, tone: Tone, probed: bool
    ) -> None:
        theme = canvas.theme
        canvas.cell(rect, self.demo.labels[place], tone, 22)
        if tone is Tone.FINISHED:
            corner = QPointF(9, -9)
            canvas.line(rect.bottomLeft(), rect.bottomLeft() + corner, theme.line)
            canvas.line(rect.topRight(), rect.topRight() - corner, theme.line)
        above = QPointF(rect.center().x(), rect.top() - 13)
        colour = theme.text if probed else theme.finished
        if probed or text_width(str(place), LEGIBLE) < rect.width():
            canvas.text(str(place), above, LEGIBLE, colour, bold=probed)

    def _paint_result(
        self, canvas: Canvas, row: QRectF, span: QRectF, call: Call, rising: float
    ) -> None:
        text = f"↑ {call.result}"
        reach = text_width(text, LEGIBLE, bold=True) / 2 + 12
        if span.right() + 2 * reach <= row.right() + 8:
            at = QPointF(span.right() + reach, span.center().y())
        elif span.left() - 2 * reach >= row.left():
            at = QPointF(span.left() - reach, span.center().y())
        else:
            at = QPointF(row.right() - reach, row.top() - 18)
        colour = canvas.theme.conflict if call.result is None else canvas.theme.done
        canvas.tag(text, between(at, at + QPointF(0, row.height()), rising), LEGIBLE, colour)
