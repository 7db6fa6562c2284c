"""Linear, binary and ternary recursion side by side, each as the calls of a real run."""

from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF

from recursion_core.classics.classic import SHAPES, Classic
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Snapshot
from recursion_core.words import counted, listed
from recursion_desktop.drawing.canvas import Align, Canvas, cut_left, cut_top, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.text import fitting_size
from recursion_desktop.drawing.trees import whole_tree

# Each shape's input, chosen to go equally deep, and its share of the width.
_RUNS = {
    "linear": (SHAPES["linear"], 0.24),
    "binary": (SHAPES["binary"].but(tree="D(B(A, C), F(E, G))"), 0.3),
    "ternary": (SHAPES["ternary"].but(x="11111111", y="11111111"), 0.46),
}
_ROOMY = 100  # More rows and columns than any of them has.


class ShapesStage(ShrinkingStage[Classic[Any]]):
    name = "shapes"
    follows_steps = shows_code = False
    least_size = (600, 340)

    @classmethod
    def suits(cls, recording: Recording[Classic[Any]]) -> bool:
        return any(recording.scene.demo == scene.demo for scene, _ in _RUNS.values())

    def prepare(self, progress: Progress) -> None:
        self._runs = [record_scene(scene, progress) for scene, _ in _RUNS.values()]

    def describe(self, now: Snapshot) -> str:
        counts = listed([str(len(run.trace.call_first)) for run in self._runs])
        depth = max(self._runs[0].trace.call_depth)
        return f"Each dot is a call. To reach base cases {depth} deep, they make {counts} calls."

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        rest = area = inset(area, 8, 12)
        for run, (_, share) in zip(self._runs, _RUNS.values(), strict=True):
            column, rest = cut_left(rest, area.width() * share)
            canvas.box(inset(column, 4, 0), canvas.theme.window)
            _paint_run(canvas, inset(column, 10, 8), run, min(32, area.width() / 26))


def _paint_run(canvas: Canvas, area: QRectF, run: Recording[Any], size: float) -> None:
    theme, shape = canvas.theme, run.demo.shape
    name, area = cut_top(area, size * 1.5)
    rule, area = cut_top(area, size * 2)
    area, foot = cut_top(area, area.height() - size * 2.8)
    total, example = cut_top(foot, size * 1.5)
    canvas.text(shape.name.capitalize(), name.center(), size, bold=True)
    text = f"each call makes {shape.widest}"
    canvas.paragraph(text, rule, size * 0.72, theme.active, bold=True, align=Align.CENTRE)
    canvas.text(counted(len(run.trace.call_first), "call"), total.center(), size, bold=True)
    fitted = fitting_size(run.title, example.width(), size * 0.75)
    canvas.text(run.title, example.center(), fitted, theme.finished)

    layout = whole_tree(run.trace.roots()[0], lambda call: call.children, _ROOMY, _ROOMY)
    assert layout
    centres: dict[Any, QPointF] = {placed: layout.centre(placed, area) for placed in layout.nodes}
    edges = [QLineF(centres[p.parent], centres[p]) for p in layout.nodes if p.parent]
    canvas.lines(edges, theme.line, 2)
    for placed, centre in centres.items():
        in_row = sum(other.row == placed.row for other in layout.nodes)
        radius = min(size * 0.5, area.width() / in_row * 0.44)
        canvas.disc(centre, radius, theme.active if placed.children else theme.done)
