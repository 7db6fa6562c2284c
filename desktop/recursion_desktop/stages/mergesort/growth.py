"""How much work mergesort does as the list grows."""

import math

from PySide6.QtCore import QRectF

from recursion_core.progress import Progress
from recursion_core.sorting.demo import MergesortDemo
from recursion_core.sorting.measuring import measure
from recursion_core.sorting.presets import Preset, generate
from recursion_core.tracing import Snapshot, Tone
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.fitting import ShrinkingStage

_SIZES = (2, 5, 10, 20, 50, 100, 200, 500, 1000)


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
