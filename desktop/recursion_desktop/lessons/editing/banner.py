"""A line across the window about the lesson as a whole, with buttons in place of a dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.notices import Notice

Answers = dict[str, Callable[[], object]]


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice()
        self.buttons: dict[str, Button] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(14, 8, 14, 0)
        self._row.addWidget(self.notice, stretch=1)
        self.hide()

    def ask(self, text: str, answers: Answers) -> None:
        self.notice.say(text)
        self._offer(answers)

    def complain(self, text: str, answers: Answers | None = None) -> None:
        self.notice.complain(text)
        self._offer((answers or {}) | {"Dismiss": self.clear})

    def drop_complaint(self) -> None:
        """Unless it offers a way out, which may still be wanted."""
        if list(self.buttons) == ["Dismiss"]:
            self.clear()

    def clear(self) -> None:
        self.notice.clear()
        self.hide()

    def set_presenting(self, presenting: bool) -> None:
        self.setVisible(bool(self.notice.text) and not presenting)

    def _offer(self, answers: Answers) -> None:
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {
            text: Button(text, partial(self._answer, act)) for text, act in answers.items()
        }
        for button in self.buttons.values():
            self._row.addWidget(button)
        self.show()

    def _answer(self, act: Callable[[], object]) -> None:
        self.clear()
        act()
