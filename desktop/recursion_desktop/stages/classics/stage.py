"""What the classics' stages share: the name of the shape, above a picture of their own."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.classic import Classic
from recursion_core.classics.shapes import Shape
from recursion_core.tracing import Snapshot, Tone
from recursion_core.words import shortened
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.text import LEGIBLE, text_width

ClassicT = TypeVar("ClassicT", bound=Classic[Any])

OUTPUT_HEIGHT = 54

_HEADING = 38
_MARGIN = 14
_MOST_BRANCHES = 5


class ClassicStage(ShrinkingStage[ClassicT]):
    least_size = (440, 300)

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        _paint_shape(canvas, area.adjusted(_MARGIN, 0, -_MARGIN, 0), self.demo.shape_at(now))
        self.paint_picture(canvas, area.adjusted(_MARGIN, _HEADING + 4, -_MARGIN, -10), now, t)

    @abstractmethod
    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        """As `Stage.paint`, in the room that the heading leaves."""


def _paint_shape(canvas: Canvas, area: QRectF, shape: Shape) -> None:
    theme, middle = canvas.theme, area.top() + _HEADING / 2 + 1
    top, branches = QPointF(area.left() + 15, middle - 8), min(shape.widest, _MOST_BRANCHES)
    for branch in range(branches):
        end = top + QPointF((branch - (branches - 1) / 2) * 32 / branches, 16)
        canvas.line(top, end, theme.text, 1.2)
        canvas.disc(end, 2.6, theme.text)
    canvas.disc(top, 3.4, theme.text)
    at = QPointF(area.left() + 40, middle)
    at += QPointF(canvas.text(shape.title, at, LEGIBLE, bold=True, align=Align.LEFT) + 12, 0)
    room = area.right() - at.x()
    canvas.text(shape.evidence, at, LEGIBLE, theme.finished, align=Align.LEFT, width=room)
    rule = QPointF(0, _HEADING)
    canvas.line(area.topLeft() + rule, area.topRight() + rule, theme.border, 1)


def paint_output(
    canvas: Canvas, area: QRectF, labels: Sequence[str], source: QPointF | None, t: float
) -> None:
    """The end of the list `out`, along the bottom. Its newest item flies in from `source`."""
    view = area.intersected(canvas.visible)  # It stays in view when the picture is zoomed.
    row = QRectF(view.left(), view.bottom() - 44, view.width(), 44)
    canvas.box(row, canvas.theme.window, canvas.theme.border)
    cells: list[tuple[str, float]] = []
    room = row.width() - 74
    for label in reversed(labels):
        text = shortened(label, 14)
        width = max(36.0, text_width(text, 20, bold=True) + 16)
        if (room := room - width - 4) < 0:
            break
        cells.insert(0, (text, width))
    at = QPointF(row.left() + 12, row.center().y())
    title = "out …" if len(cells) < len(labels) else "out"
    canvas.text(title, at, LEGIBLE, bold=True, mono=True, align=Align.LEFT)
    x = row.left() + 70
    for place, (text, width) in enumerate(cells, start=1):
        centre = QPointF(x + width / 2, at.y())
        if source is not None and place == len(cells):
            centre = between(source, centre, t)
        canvas.cell(centred(centre, width, 34), text, Tone.DONE, 20)
        x += width + 4
