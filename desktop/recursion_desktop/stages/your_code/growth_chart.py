"""How the calls and the depth grow with one argument."""

from PySide6.QtCore import QRectF

from recursion_core.programs.demo import ProgramDemo
from recursion_core.tracing import Recording, Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.fitting import ShrinkingStage


class GrowthStage(ShrinkingStage[ProgramDemo]):
    name = "growth"
    follows_steps = False

    @classmethod
    def suits(cls, recording: Recording[ProgramDemo]) -> bool:
        return recording.demo.growth is not None

    def describe(self, now: Snapshot) -> str:
        growth = self.demo.growth
        assert growth
        return (
            f"With {growth.parameter} = {growth.sizes[-1]:,}, {growth.call} makes "
            f"{counted(growth.calls[-1], 'call')}, and goes {growth.depths[-1]:,} deep."
        )

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        growth = self.demo.growth
        assert growth
        series = [
            Series("calls", [*zip(growth.sizes, growth.calls, strict=True)]),
            Series("depth", [*zip(growth.sizes, growth.depths, strict=True)], Tone.DONE),
        ]
        log_y = max(growth.calls) > 100 * max(growth.depths)
        paint_chart(
            canvas, area, series, x_title=growth.parameter, y_title=growth.call, log_y=log_y
        )
