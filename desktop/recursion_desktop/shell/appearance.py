"""The theme and the size of text, which follow the settings and the room in the window."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.widgets.look import Look, apply_look
from recursion_desktop.workspace.settings import TEXT_SCALES, Settings

_DESIGNED_FOR = 1366, 768  # In a larger window everything grows.
_PRESENTED_AT = 1100, 620  # With the controls hidden, the same picture fits in less.
_LEAST_PRESENTED_GROWTH = 1.125
_LEAST_WITH_SLIDES = 1150  # Beside the lesson panel, text grows only while this width is left.


class Appearance(QObject):
    changed = Signal()

    def __init__(self, settings: Settings, page: QWidget) -> None:
        """It styles whichever window `page` is in."""
        super().__init__(page)
        self.settings, self._page = settings, page
        self.presenting = self._lists_slides = False

    def apply(self) -> None:
        settings, window = self.settings, self._page.window()
        width, height = _PRESENTED_AT if self.presenting else _DESIGNED_FOR
        growth = int(min(window.width() / width, window.height() / height) * 8) / 8
        least = _LEAST_PRESENTED_GROWTH if self.presenting else 1
        scale = settings.text_scale * max(least, growth)
        if self._lists_slides:
            scale = min(scale, max(1, int(window.width() / _LEAST_WITH_SLIDES * 16) / 16))
        apply_look(Look(THEMES[settings.theme], scale, settings.motion, window.width()), window)
        self.changed.emit()

    def make_room_for_slides(self, listed: bool) -> None:
        self._lists_slides = listed
        self.apply()

    def change_text_size(self, way: int) -> None:
        """One size larger or smaller. 0 is back to normal."""
        place = min(max(TEXT_SCALES.index(self.settings.text_scale) + way, 0), len(TEXT_SCALES) - 1)
        self.settings.text_scale = TEXT_SCALES[place] if way else 1.0
        self.apply()

    def set_theme(self, name: str) -> None:
        self.settings.theme = name
        self.apply()

    def toggle_motion(self) -> None:
        self.settings.motion = not self.settings.motion
        self.apply()
