"""How much work mergesort does: on each level of one run, and as the list grows."""

import math

from PySide6.QtCore import QPointF, QRectF

from recursion_core.progress import Progress
from recursion_core.sorting.demo import MergesortDemo
from recursion_core.sorting.measuring import measure
from recursion_core.sorting.presets import Preset, generate
from recursion_core.tracing import Recording, Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.stages.mergesort.merging import Merging

_SIZES = (2, 5, 10, 20, 50, 100, 200, 500, 1000)


class LevelStage(ShrinkingStage[MergesortDemo]):
    name = "work per level"

    @classmethod
    def suits(cls, recording: Recording[MergesortDemo]) -> bool:
        return recording.demo.levels > 0

    def describe(self, now: Snapshot) -> str:
        work = ", ".join(f"{count:,}" for count in self.demo.work_per_level(now))
        return f"Comparisons so far on each level, from the top: {work}."

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        theme, n, work = canvas.theme, len(self.demo.items), self.demo.work_per_level(now)
        area = inset(area, 20, 14)
        merging = Merging.at(now)
        # The last level may be short: some of its lists hold one item, and need no merge.
        names = [counted(min(2**level, n - 2**level), "merge") for level in range(len(work))]
        left = max(text_width(name, LEGIBLE, bold=True) for name in names) + 12
        plot = area.adjusted(left, 56, -text_width(f"{n:,}", LEGIBLE, bold=True) - 14, -40)
        pitch = min(plot.height() / len(work), 96)
        plot.setHeight(pitch * len(work))

        title = "Comparisons on each level"
        canvas.text(
            title,
            area.topLeft() + QPointF(0, 12),
            18,
            bold=True,
            align=Align.LEFT,
            width=area.width(),
        )
        for level, (name, count) in enumerate(zip(names, work, strict=True)):
            track = inset(
                QRectF(plot.left(), plot.top() + level * pitch, plot.width(), pitch),
                0,
                pitch * 0.16,
            )
            busy = merging is not None and merging.owner.depth == level + 1
            y, size = track.center().y(), min(LEGIBLE, pitch * 0.85)
            canvas.box(
                track,
                theme.window,
                theme.active if busy else theme.border,
                2 if busy else 1,
                radius=3,
            )
            filled = track.adjusted(0, 0, -track.width() * (1 - count / n), 0)
            canvas.box(filled, theme.active if busy else theme.done, radius=3)
            canvas.text(name, QPointF(plot.left() - 10, y), size, bold=busy, align=Align.RIGHT)
            canvas.text(
                f"{count:,}", QPointF(plot.right() + 10, y), size, bold=True, align=Align.LEFT
            )
        canvas.line(plot.topRight() - QPointF(0, 4), plot.bottomRight(), theme.text, dashed=True)
        canvas.text(f"n = {n:,}", plot.topRight() - QPointF(0, 14), LEGIBLE, align=Align.RIGHT)
        levels = counted(len(work), "level")
        total = f"{sum(work):,} so far. At most n × {levels} = {n * len(work):,}."
        canvas.paragraph(
            total, QRectF(area.left(), plot.bottom(), area.width(), 44), 18, align=Align.CENTRE
        )


class GrowthStage(ShrinkingStage[MergesortDemo]):
    name = "growth"
    follows_steps = False
    least_size = (440, 300)

    def prepare(self, progress: Progress) -> None:
        def measured(preset: Preset, tone: Tone) -> Series:
            inputs = (generate(preset, n, self.demo.options.seed) for n in _SIZES)
            return Series(
                preset, [(len(keys), measure(keys, progress).comparisons) for keys in inputs], tone
            )

        self.series = [
            measured(Preset.RANDOM, Tone.ACTIVE),
            measured(Preset.SORTED, Tone.DONE),
            Series("n log₂ n", [(n, n * math.log2(n)) for n in _SIZES], Tone.PLAIN, reference=True),
            Series("n²", [(n, n * n) for n in _SIZES], Tone.CONFLICT, reference=True),
        ]

    def describe(self, now: Snapshot) -> str:
        random, _, expected, squared = (f"{line.points[-1][1]:,.0f}" for line in self.series)
        return (
            f"{_SIZES[-1]:,} random items take {random} comparisons: "
            f"close to n log₂ n = {expected}, and far below n² = {squared}."
        )

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        paint_chart(
            canvas, area, self.series, x_title="n", y_title="Comparisons", log_x=True, log_y=True
        )
