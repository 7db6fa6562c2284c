"""A number as dots in d rows, above the chain of calls that tries each d."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.prime import PrimeDemo
from recursion_core.tracing import Call, Event, Snapshot, Tone
from recursion_desktop.drawing.canvas import Canvas, between, centred, cut_top, inset
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width
from recursion_desktop.stages.classics.stage import ClassicStage

_MOST_DOTS = 400
_CHAIN = 124


class DivisionStage(ClassicStage[PrimeDemo]):
    name = "divisions"

    def describe(self, now: Snapshot) -> str:
        return f"{self._sum(self._rows(now))}, after {now.count(Event.CALL):,} calls."

    def _rows(self, now: Snapshot) -> int:
        """The last divisor tried, or 0."""
        division = now.latest("divide")
        return int(division["d"]) if division else 0

    def _sum(self, rows: int) -> str:
        n = self.demo.n
        if not rows:
            return f"{n:,}"
        return f"{n:,} = {rows:,} × {n // rows:,}" + (f" + {n % rows:,}" if n % rows else "")

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        heading, area = cut_top(area, 56)
        picture, chain = cut_top(area, area.height() - _CHAIN)
        # The last division was another call's, so a question has the dots in a heap.
        rows = 0 if now.asked else self._rows(now)
        text = f"n = {self.demo.n:,} and d = {now['d']:,}" if now.asked else self._sum(rows)
        canvas.text(text, heading.center(), fitting_size(text, area.width(), 32, True), bold=True)
        if self.demo.n > _MOST_DOTS:
            self._paint_block(canvas, inset(picture, 60, 26), rows)
        else:
            before = self._rows(self.trace[max(0, now.index - 1)])
            self._paint_dots(canvas, inset(picture, 4, 8), before, rows, t)
        self._paint_chain(canvas, chain, now, t)

    def _dots(self, area: QRectF, rows: int) -> tuple[list[QPointF], float]:
        """Column by column, and how far apart. Before any division they lie in a heap."""
        n = self.demo.n
        if not rows:
            pitch = min(34.0, min(area.width(), area.height()) / (1.2 * n**0.5 + 1))
            heap = (0.6 * pitch * (dot + 0.5) ** 0.5 * 1j ** (1.528 * dot) for dot in range(n))
            return [area.center() + QPointF(z.real, z.imag) for z in heap], pitch
        columns = -(-n // rows)
        pitch = min(34.0, area.width() / columns, area.height() / rows)
        first = area.center() - QPointF(columns - 1, rows - 1) * (pitch / 2)
        return [first + QPointF(*divmod(dot, rows)) * pitch for dot in range(n)], pitch

    def _paint_dots(self, canvas: Canvas, area: QRectF, before: int, rows: int, t: float) -> None:
        theme, n = canvas.theme, self.demo.n
        (starts, old_pitch), (ends, pitch) = self._dots(area, before), self._dots(area, rows)
        radius = 0.4 * (old_pitch + (pitch - old_pitch) * t)
        left_over = n % rows if rows else 0
        exact = rows and not left_over
        for dot, (start, end) in enumerate(zip(starts, ends, strict=True)):
            if dot >= n - left_over:
                canvas.box(
                    centred(between(start, end, t), 2 * radius, 2 * radius),
                    theme.looking,
                    theme.text,
                    radius=1,
                )
            else:
                canvas.disc(
                    between(start, end, t), radius, theme.conflict if exact else theme.active
                )
        if exact and t == 1:
            canvas.box(inset(QRectF(ends[0], ends[-1]), -pitch * 0.65), None, theme.conflict, 2.5)

    def _paint_block(self, canvas: Canvas, area: QRectF, rows: int) -> None:
        """Too many to draw as dots, so not to scale."""
        theme, n = canvas.theme, self.demo.n
        left_over = n % rows if rows else 0
        colour = theme.conflict if rows and not left_over else theme.active
        canvas.box(area, theme.tint(colour), colour, 2.5)
        text = f"{rows:,} rows of {n // rows:,}" if rows else f"{n:,} dots"
        canvas.text(text, area.center(), 24, bold=True, width=area.width())
        if left_over:
            height = max(6, area.height() * left_over / rows)
            column = QRectF(area.right() + 6, area.top(), 20, height)
            canvas.box(column, theme.looking, theme.text, radius=2)
            at = QPointF(area.right() - 20, area.top() - 14)
            canvas.text(f"{left_over:,} left over", at, LEGIBLE, bold=True)

    def _paint_chain(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        """A page of the calls so far: divisors going right, the answer coming back left."""
        theme, made = canvas.theme, now.count(Event.CALL)
        widest = text_width(f"rem {self.demo.n**0.5:.0f}", LEGIBLE)
        slots = max(2, int(area.width() / (widest + 14)))
        pitch = area.width() / slots
        first = max(0, now.depth - 1) // slots * slots
        for index in range(first, min(made, first + slots)):
            call = Call(self.trace, index)
            at = QPointF(area.left() + (index - first + 0.5) * pitch, area.center().y())
            box, d = centred(at, pitch - 18, 44), call.arguments["d"]
            returned, current = call.returned_by(now.index), call.depth == now.depth
            tone = Tone.LOOKING if current else Tone.FINISHED if returned else Tone.ACTIVE
            with canvas.faded(t if call.first == now.index else 1):
                canvas.cell(box, str(d), tone, 22)
                if index:
                    tip = QPointF(box.left() - 3, at.y())
                    canvas.arrowhead(tip, tip - QPointF(1, 0), theme.line, 11)
            canvas.spot(box, GoTo(call.first), self.recording.signature(call))
            if index < now.count("divide"):
                canvas.text(f"rem {self.demo.n % d}", at + QPointF(0, 40), LEGIBLE, theme.finished)
            if returned:
                coming = 1 - t if call.last == now.index and index + 1 < made else 0
                colour = theme.done if call.result else theme.conflict
                canvas.tag(str(call.result), at + QPointF(pitch * coming, -40), LEGIBLE, colour)
