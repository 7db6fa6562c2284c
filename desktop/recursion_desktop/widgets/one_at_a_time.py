"""One of several large widgets at a time."""

from PySide6.QtWidgets import QVBoxLayout, QWidget


class OneAtATime(QWidget):
    """The others wait outside the window, so that a new text size or theme need not restyle them.

    In a QStackedWidget they would hold up F5 for a tenth of a second.
    """

    def __init__(self) -> None:
        super().__init__()
        self._wings = QWidget()
        self.destroyed.connect(self._wings.deleteLater)
        self._shown: QWidget | None = None
        self._box = QVBoxLayout(self)
        self._box.setContentsMargins(0, 0, 0, 0)

    def add(self, widget: QWidget) -> None:
        widget.setParent(self._wings)

    def show_only(self, widget: QWidget) -> None:
        if widget is not self._shown:
            before, self._shown = self._shown, widget
            if before:
                before.hide()
            self._box.addWidget(widget)
            widget.show()
            if before:
                self.add(before)
