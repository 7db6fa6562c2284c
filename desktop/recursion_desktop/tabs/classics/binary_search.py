"""One row a call, each holding what is left of the list."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.binary_search import MOST_CHOICES, BinarySearchDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Event, Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.tabs.classics.stage import ClassicStage, cut_top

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
        if first:
            at = QPointF(heading.left(), heading.center().y())
            canvas.text(f"↑ {first} above", at, LEGIBLE, canvas.theme.active, align=Align.LEFT)
        for index in range(first, min(max(made, 1), first + rows)):
            row = QRectF(area.left(), area.top() + (index - first) * pitch, area.width(), pitch)
            call = Call(self.trace, index)
            arriving = 1 - t if index and call.first == now.index else 0
            with canvas.faded(1 - arriving):
                self._paint_row(canvas, row.translated(0, -pitch * arriving), call, now, t)

    def _cells(self, row: QRectF, low: int, high: int) -> dict[int, QRectF]:
        """Under the whole list if that fits; else spread out, or cut to its ends and middle."""
        height = min(46.0, row.height() - 28)
        y = row.top() + 22 + height / 2
        if self._size <= max(MOST_CHOICES, row.width() / self._cell):
            width = min(76.0, row.width() / self._size)
            left = row.center().x() - width * self._size / 2
            xs = {place: left + (place + 0.5) * width for place in range(low, high + 1)}
        else:
            room, count = row.width() - _ANSWER, high - low + 1
            centre = row.left() + room / 2
            width = min(self._cell + 14, room / 5)
            if count <= max(MOST_CHOICES, room / self._cell):
                width = min(width, room / max(count, 1))
                xs = {p: centre + (p - (low + high) / 2) * width for p in range(low, high + 1)}
            else:
                reach = (room - width) / 2
                xs = {low: centre - reach, (low + high) // 2: centre, high: centre + reach}
        return {place: centred(QPointF(x, y), width - 3, height) for place, x in xs.items()}

    def _paint_row(self, canvas: Canvas, row: QRectF, call: Call, now: Snapshot, t: float) -> None:
        theme, low, high = canvas.theme, call.arguments["lo"], call.arguments["hi"]
        cells = self._cells(row, low, high)
        own = [self.trace[s] for s in range(call.first, min(call.first + 3, now.index + 1))]
        kinds = {step.kind: step for step in own if step.has_call and step.call == call}
        mid = kinds["probe"]["mid"] if "probe" in kinds else -1
        previous: tuple[int, QRectF] | None = None
        for place, rect in cells.items():
            tone = Tone.ACTIVE if kinds else Tone.PLAIN
            if place == mid:
                tone = Tone.DONE if "found" in kinds else Tone.LOOKING
            elif "found" in kinds or (
                "compare" in kinds and kinds["compare"].value == (place > mid)
            ):
                tone = Tone.FINISHED
            self._paint_item(canvas, rect, place, tone, place == mid)
            canvas.spot(rect, (call.depth, place), f"a[{place}] = {self.demo.labels[place]}")
            if previous and place - previous[0] > 1:
                gap = QRectF(previous[1].topRight(), rect.bottomLeft())
                dropped = "found" in kinds or (
                    "compare" in kinds and kinds["compare"].value == (place == high)
                )
                text = f"{place - previous[0] - 1:,} more"
                canvas.cell(inset(gap, 3, 4), text, Tone.FINISHED if dropped else Tone.PLAIN, 16)
            previous = place, rect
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
        above = QPointF(rect.center().x(), rect.top() - 11)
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


STAGES = (RangeStage,)
