"""A field that appears on the drawing, for a node's name."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from recursion_core.key_names import native
from recursion_desktop.widgets.controls import ENTER
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.stage_view import StageView


class NameBox(QLineEdit):
    def __init__(self, view: StageView) -> None:
        super().__init__(view)
        self.setAccessibleName("Name of the node")
        self.setPlaceholderText(native("Name, then Enter"))
        self._view = view
        self._accept: Callable[[str], None] | None = None
        self.hide()

    def ask(self, name: str, at: QPointF | None, accept: Callable[[str], None]) -> None:
        """Enter accepts a changed name. Esc, or a click elsewhere, leaves things as they were."""
        view, self._accept = self._view, accept
        centre = view.rect().center() if at is None else view.position_of(at).toPoint()
        width, height = min(look().px(170), view.width()), self.sizeHint().height()
        left = max(0, min(centre.x() - width // 2, view.width() - width))
        top = max(0, min(centre.y() - height // 2, view.height() - height))
        self.setGeometry(left, top, width, height)
        self.setText(name)
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*ENTER, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
            event.accept()  # The stage beneath has its own use for some keys.
            return
        self._view.setFocus()
        self.hide()
        if event.key() in ENTER and self.isModified() and self._accept:
            self._accept(self.text())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self.hide()
