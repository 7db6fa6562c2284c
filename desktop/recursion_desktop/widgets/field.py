"""A line of input that acts by itself, and takes a paste of any length."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import (
    QLineEdit,
    QSizePolicy,
)

from recursion_desktop.widgets.controls import DELETE, ENTER, tooltip
from recursion_desktop.widgets.look import look

TYPING_PAUSE_MS = 600
MOST_SHOWN = 50_000  # Characters in a field. Qt stalls on laying out many more.


class Field(QLineEdit):
    """Acts on its text at Enter, or after a pause in typing."""

    entered = Signal()  # The lecturer is done with it, so the keys can go back to the stage.

    def __init__(
        self, name: str, act: Callable[[str], object], *, characters: int = 14, grows: bool = True
    ) -> None:
        super().__init__()
        self._unshown = ""  # A text that is too long for the box, which is then empty.
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setToolTip(tooltip(name))
        self.setMaxLength(2**30)  # Qt would cut a long paste short without a word.
        across = QSizePolicy.Policy.Expanding if grows else QSizePolicy.Policy.Fixed
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)
        self._act, self._characters = act, characters
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._commit)
        self.textEdited.connect(self._edit)
        self.setValidator(_LengthGuard(self, self._hold))

    def sizeHint(self) -> QSize:
        return QSize(look().px(24 + 9.5 * self._characters), super().sizeHint().height())

    def show_text(self, text: str) -> None:
        """Replace the text without acting on it."""
        self._pause.stop()
        if text != self.text():
            self._hold("")
            self.setText(text)
            self.setCursorPosition(0)

    def text(self) -> str:
        return self._unshown or super().text()

    def setPlaceholderText(self, text: str) -> None:
        self._placeholder = text
        self._hold(self._unshown)

    def _hold(self, text: str) -> None:
        self._unshown = text
        length = f"{len(text):,} characters; type to replace"
        super().setPlaceholderText(length if text else self._placeholder)

    def _edit(self, shown: str) -> None:
        if shown:
            self._hold("")
        self._pause.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        removes = event.key() in DELETE or event.matches(QKeySequence.StandardKey.Undo)
        if self._unshown and removes:
            self.show_text("")
        if event.key() in ENTER:
            self._commit()
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def flush(self) -> None:
        """Act now on anything typed that is still waiting for its pause."""
        if self._pause.isActive():
            self._commit()

    def _commit(self) -> None:
        self._pause.stop()
        self._act(self.text())


class _LengthGuard(QValidator):
    """Sees a paste before Qt lays it out, and takes a long one out of the box."""

    def __init__(self, field: Field, hold: Callable[[str], None]) -> None:
        super().__init__(field)
        self._hold = hold

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if len(text) > MOST_SHOWN:
            self._hold(text)
            text, position = "", 0
        return QValidator.State.Acceptable, text, position
