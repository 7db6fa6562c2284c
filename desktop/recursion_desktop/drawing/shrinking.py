"""Large text in a small window leaves little room. Then a picture is drawn smaller, not cut."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stage import DemoT, Stage


def scale_to_fit(area: QRectF, width: float, height: float = 0) -> float:
    """The scale, at most 1, at which a picture of that size fits the area."""
    return 1 / max(1, width / max(1, area.width()), height / max(1, area.height()))


def grown(area: QRectF, scale: float) -> QRectF:
    """The area as a picture that is drawn at this scale sees it."""
    return QRectF(area.topLeft() / scale, area.size() / scale)


@contextmanager
def shrunk(canvas: Canvas, area: QRectF, scale: float) -> Iterator[QRectF]:
    """Gives a larger area, which is drawn small enough to fill this one."""
    if scale == 1:
        yield area
        return
    visible, focus, first = canvas.visible, canvas.focus, len(canvas.spots)
    canvas.visible, canvas.focus = grown(visible, scale), None
    canvas.painter.save()
    canvas.painter.scale(scale, scale)
    try:
        yield grown(area, scale)
    finally:
        canvas.painter.restore()
        canvas.visible = visible
    shrink = QTransform.fromScale(scale, scale)
    canvas.focus = focus if canvas.focus is None else shrink.map(canvas.focus)
    canvas.spots[first:] = [replace(s, rect=shrink.mapRect(s.rect)) for s in canvas.spots[first:]]


class ShrinkingStage(Stage[DemoT]):
    least_size = (400, 300)  # In less room, the whole picture shrinks.

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        with shrunk(canvas, area, scale_to_fit(area, *self.least_size)) as room:
            self.paint_in(canvas, room, now, t)

    @abstractmethod
    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        """As `Stage.paint`, in an area of at least `least_size`."""
