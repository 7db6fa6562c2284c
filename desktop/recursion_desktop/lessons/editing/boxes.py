"""The editor's text boxes. Each acts on every key, so that saving never misses the last word."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from recursion_desktop.widgets.controls import tooltip

_ANY_LENGTH = 2**30


class LineBox(QLineEdit):
    def __init__(
        self, name: str, act: Callable[[str], object], hint: str = "", most: int = _ANY_LENGTH
    ) -> None:
        super().__init__(placeholderText=hint or name, maxLength=most)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(hint or name))
        self.textEdited.connect(act)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class TextBox(QPlainTextEdit):
    refused = Signal(str)

    def __init__(
        self, name: str, act: Callable[[str], object], hint: str = "", most: int = _ANY_LENGTH
    ) -> None:
        super().__init__(placeholderText=hint or name)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self._act, self._most, self._accepted = act, most, ""
        self.textChanged.connect(self._edit)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 36)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_text(self, text: str) -> None:
        """Replace the text without acting on it."""
        self._accepted = text
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)

    def _edit(self) -> None:
        if len(text := self.toPlainText()) > self._most:
            self.show_text(self._accepted)
            self.refused.emit(f"That would pass the limit of {self._most:,} characters.")
        else:
            self._accepted = text
            self._act(text)


def row(*parts: QWidget | QBoxLayout, shares: tuple[int, ...] = ()) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, shares)


def column(*parts: QWidget | QBoxLayout, shares: tuple[int, ...] = ()) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, shares)


def _filled(
    layout: QBoxLayout, parts: tuple[QWidget | QBoxLayout, ...], shares: tuple[int, ...]
) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for part, share in zip(parts, shares or [0] * len(parts), strict=True):
        if isinstance(part, QWidget):
            layout.addWidget(part, share)
        else:
            layout.addLayout(part, share)
    return layout
