"""A slide's takeaway, which covers the captions at its end."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.pages.slides.frame import describe_takeaway, paint_takeaway
from recursion_desktop.pages.slides.prose import Prose
from recursion_desktop.widgets.notices import announce
from recursion_desktop.widgets.painted import Painted


class TakeawayBar(Painted):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("Takeaway")
        self.setParent(parent)
        self._takeaway: Prose | None = None
        self.hide()

    def say(self, takeaway: Prose | None) -> None:
        self._takeaway = takeaway
        self.setVisible(bool(takeaway))
        if takeaway:
            self.setAccessibleDescription(describe_takeaway(takeaway))
            announce(self, self.accessibleDescription())
            self.raise_()
            self.update()

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        if self._takeaway:
            paint_takeaway(canvas, rect, self._takeaway)
