"""The caption under a stage, which a screen reader announces as it changes."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from recursion_core.tracing import Caption, Choice, Tone
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.fitting import scale_to_fit, shrunk
from recursion_desktop.pages.caption import CAPTION_HEIGHT, STACKED_CAPTION_HEIGHT, paint_caption
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import announce
from recursion_desktop.widgets.painted import Painted

_LEAST_WIDTH = 340


class CaptionBar(Painted):
    def __init__(self) -> None:
        super().__init__("Caption")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.caption = Caption("", Tone.PLAIN)
        self.counters = ""
        self._buttons: tuple[Choice, ...] = ()
        self._stacked = False

    def sizeHint(self) -> QSize:
        height = STACKED_CAPTION_HEIGHT if self._stacked else CAPTION_HEIGHT
        return QSize(0, math.ceil(height * look().scale))

    def set_stacked(self, stacked: bool) -> None:
        self._stacked = stacked
        self.updateGeometry()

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
