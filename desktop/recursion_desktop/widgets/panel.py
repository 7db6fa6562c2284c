"""A panel beside the stage, such as the code."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.fitting import shrunk
from recursion_desktop.pages.panel import panel_scale
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.painted import Painted


class Panel(Painted):
    def __init__(self, name: str, painter: Callable[[Canvas, QRectF], None]) -> None:
        super().__init__(name)
        self._painter = painter

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        scale = look().scale
        with shrunk(canvas, rect, panel_scale(self.width(), scale) / scale) as room:
            self._painter(canvas, room)
