"""What the stages of Karatsuba and Strassen share: the cost, now and as the input grows."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.products import Product
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.text import LEGIBLE, text_width

TRAIL_HEIGHT = 26
COST_HEIGHT = 48

_MOST_BLOCKS = 64  # A longer bar is not divided into its multiplications.


def paint_trail(canvas: Canvas, area: QRectF, names: list[str]) -> None:
    """The calls that lead to the one on show. The outermost are dropped to make room."""
    while len(names) > 2 and text_width("  ›  ".join(names), LEGIBLE) > area.width():
        names = ["…", *names[2:]]
    at, text = QPointF(area.left(), area.center().y()), "  ›  ".join(names)
    canvas.text(text, at, LEGIBLE, canvas.theme.active, align=Align.LEFT, width=area.width())


def lineage(call: Call) -> list[Call]:
    """From the outermost call down to this one."""
    return [*lineage(call.parent), call] if call.parent else [call]


def paint_product(canvas: Canvas, rect: QRectF, call: Call | None, now: Snapshot) -> None:
    """Behind a sub-product: dashed until it is called, amber while it runs, then green."""
    theme = canvas.theme
    if call is None or call.first > now.index:
        canvas.box(rect, None, theme.line, 1.2, dashed=True)
    elif call.last >= now.index:
        canvas.box(rect, theme.tint(theme.looking, 0.3), theme.text, 2.5)
    else:
        canvas.box(rect, theme.tint(theme.done, 0.08), theme.done, 1.2)


def paint_cost(canvas: Canvas, area: QRectF, demo: Product[Any], now: Snapshot) -> None:
    theme = canvas.theme
    bars = {
        demo.title: (demo.multiplications(now), theme.active),
        "Schoolbook": (demo.schoolbook, theme.line),
    }
    most = max(demo.schoolbook, demo.total)
    left = area.left() + max(text_width(name, LEGIBLE) for name in bars) + 10
    unit = min(22, (area.right() - left - text_width(f"{most:,}", LEGIBLE, True) - 10) / most)
    for row, (name, (count, colour)) in enumerate(bars.items()):
        y = area.bottom() - 32 + 22 * row
        canvas.text(name, QPointF(area.left(), y), LEGIBLE, align=Align.LEFT)
        if most > _MOST_BLOCKS:
            canvas.painter.fillRect(QRectF(left, y - 7, unit * count, 14), colour)
        else:
            for block in range(count):
                canvas.painter.fillRect(QRectF(left + unit * block, y - 7, unit * 0.8, 14), colour)
        end = QPointF(left + unit * count + 4, y)
        canvas.text(f"{count:,}", end, LEGIBLE, bold=True, align=Align.LEFT)


class GrowthStage(ShrinkingStage[Product[Any]]):
    name = "growth"
    follows_steps = False

    def prepare(self, progress: Progress) -> None:
        self._points = self.demo.growth(progress)

    def describe(self, now: Snapshot) -> str:
        """What doubling the size does to each count, as measured."""
        size, made, schoolbook = self._points[-1]
        half, made_then, plain_then = next(p for p in self._points if p[0] == size // 2)
        return (
            f"From {half} to {size} {self.demo.size_unit}, {self.demo.topic} needs "
            f"{made / made_then:.2g} times the multiplications, "
            f"and the schoolbook {schoolbook / plain_then:.2g} times."
        )

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        series = (
            Series(self.demo.topic, [(size, made) for size, made, _ in self._points]),
            Series("Schoolbook", [(size, cost) for size, _, cost in self._points], Tone.FINISHED),
        )
        y_title = f"Multiplications, {self.demo.unit}"
        paint_chart(canvas, area, series, x_title=self.demo.size_name, y_title=y_title)
