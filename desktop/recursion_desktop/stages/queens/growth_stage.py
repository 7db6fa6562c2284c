"""Count mode's picture: a log-scale chart of the counts, and the exact figures beside it."""

import math

from PySide6.QtCore import QPointF, QRectF

from recursion_core.queens.growth import GrowthDemo
from recursion_core.tracing import Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST


class GrowthStage(ShrinkingStage[GrowthDemo]):
    name = "growth"
    shows_code = False
    least_size = (540, 300)

    def describe(self, now: Snapshot) -> str:
        counts = enumerate(self.demo.counts_at(now), start=1)
        figures = "; ".join(f"{count:,} for {size}" for size, count in counts) or "none yet"
        return f"A chart of solutions against N, on a log scale: {figures}."

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        counts, sizes = self.demo.counts_at(now), range(1, self.demo.size + 1)
        points = list(enumerate(counts, start=1))
        if len(points) > 3:  # A line from N = 1 would pass over the zeros at 2 and 3.
            del points[:3]
        # The formulas span the whole chart, which keeps its axes still as the counts arrive.
        series = [
            Series("solutions", points, Tone.DONE),
            Series(
                "N! orderings", [(n, math.factorial(n)) for n in sizes], Tone.PLAIN, reference=True
            ),
            Series("2^N^ (doubling)", [(n, 2**n) for n in sizes], Tone.FINISHED, reference=True),
        ]
        table = inset(area, 20, 12)
        pitch = min(table.height() / (len(sizes) + 1), 40)
        size = min(pitch * 0.8, max(LEGIBLE, pitch * 0.6))
        if size >= SMALLEST and area.width() > 32 * size:
            table.setLeft(table.right() - 10 * size)
            area = area.adjusted(0, 0, -table.width() - 24, 0)
            _paint_table(canvas, table, counts, pitch, size)
        paint_chart(canvas, area, series, x_title="N", y_title="Solutions", log_y=True)


def _paint_table(
    canvas: Canvas, rect: QRectF, counts: list[int], pitch: float, size: float
) -> None:
    theme = canvas.theme
    rows = [("N", "Solutions"), *((str(n), f"{count:,}") for n, count in enumerate(counts, 1))]
    for place, row in enumerate(rows):
        line = QRectF(rect.left(), rect.top() + place * pitch, rect.width(), pitch)
        latest = 0 < place == len(counts)
        if latest:
            canvas.box(line, theme.tint(theme.done))
        for text, x in zip(row, (line.left() + size * 1.8, line.right() - 8), strict=True):
            at = QPointF(x, line.center().y())
            canvas.text(text, at, size, bold=latest or not place, align=Align.RIGHT)
    canvas.line(
        rect.topLeft() + QPointF(0, pitch), rect.topRight() + QPointF(0, pitch), theme.line, 1
    )
