"""The caption under a stage, which a screen reader announces as it changes."""

from PySide6.QtCore import QRectF, Qt

from recursion_core.tracing import Caption, Choice, Tone
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.fitting import scale_to_fit, shrunk
from recursion_desktop.pages.caption import paint_caption
from recursion_desktop.widgets.notices import announce
from recursion_desktop.widgets.painted import Painted

_LEAST_WIDTH = 340


class CaptionBar(Painted):
    def __init__(self) -> None:
        super().__init__("Caption")
        self.caption = Caption("", Tone.PLAIN)
        self.counters = ""
        self._buttons: tuple[Choice, ...] = ()

    def say(self, caption: Caption, counters: str = "", buttons: tuple[Choice, ...] = ()) -> None:
        if caption != self.caption and self.isVisible():
            announce(self, caption.text)
        self.caption, self.counters, self._buttons = caption, counters, buttons
        self.setAccessibleDescription(f"{caption.text} {counters}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if buttons else Qt.FocusPolicy.NoFocus)
        self.update()

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        with shrunk(canvas, rect, scale_to_fit(rect, _LEAST_WIDTH)) as room:
            paint_caption(canvas, room, self.caption, self.counters, self._buttons)
