"""The one question about unsaved work, be it a lesson or a tab's file."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Act = Callable[[], object]

_Answer = QMessageBox.StandardButton


def ask_about_unsaved(over: QWidget, text: str, discard: Act, save: Act | None = None) -> None:
    """It takes the place of a question that is still open. Cancel does nothing."""
    for earlier in over.window().findChildren(QMessageBox):
        if earlier.isVisible():
            earlier.reject()
    answers = _Answer.Discard | _Answer.Cancel | (_Answer.Save if save else _Answer.NoButton)
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", text, answers, over.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(_Answer.Save if save else _Answer.Cancel)

    def obey() -> None:
        answer = box.standardButton(box.clickedButton())
        box.deleteLater()
        if answer == _Answer.Discard:
            discard()
        elif answer == _Answer.Save and save:
            save()

    box.finished.connect(obey)
    box.open()
