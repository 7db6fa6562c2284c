"""Where the lecturer types a show of hands."""

import re

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from recursion_core.errors import InputError
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.pages.slides.question import LETTERS, ROUNDS
from recursion_desktop.widgets.controls import Button, Label


def read_hands(text: str, choices: int) -> tuple[int, ...]:
    """None at all if nothing is typed."""
    words = re.findall(r"[^\s,;]+", text)
    if words and (len(words) != choices or not all(re.fullmatch(r"\d{1,4}", w) for w in words)):
        raise InputError(f"Type {choices} whole numbers, one for each choice.")
    hands = tuple(map(int, words))
    if hands and not any(hands):
        raise InputError("No hand has been counted.")
    return hands


class HandsBar(QWidget):
    """A field for each round of voting. The bars follow as soon as a count is whole."""

    closed = Signal()

    def __init__(self, lesson_player: LessonPlayer) -> None:
        super().__init__()
        self._lesson_player = lesson_player
        self._index: int | None = None  # Of the slide that it is open on.
        self.fields = [QLineEdit() for _ in ROUNDS]
        self.complaint = Label()
        self.complaint.setProperty("error", True)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.addWidget(self.complaint)
        column.addLayout(row)
        for name, field in zip(ROUNDS, self.fields, strict=True):
            field.setAccessibleName(name)
            field.textEdited.connect(self._count)
            field.returnPressed.connect(self._finish)
            field.installEventFilter(self)
            row.addWidget(Label(name))
            row.addWidget(field, stretch=1)
        row.addWidget(Button("Done", self._finish))
        self.hide()
        lesson_player.changed.connect(self._follow)

    @property
    def choices(self) -> int:
        """Of the question on screen, if there is one."""
        question = self._lesson_player.question
        return len(question.choices) if question and self._lesson_player.page else 0

    def open(self) -> None:
        """At the first round that has not been counted."""
        if not self.choices:
            return
        votes, self._index = self._lesson_player.votes, self._lesson_player.index
        for field, hands in zip(self.fields, (*votes, (), ()), strict=False):
            field.setText(" ".join(map(str, hands)))
            field.setPlaceholderText(f"Hands for {' '.join(LETTERS[: self.choices])}")
        self.complaint.hide()
        self.show()
        field = self.fields[min(len(votes), len(ROUNDS) - 1)]
        field.selectAll()
        field.setFocus()
        self.activateWindow()  # The key may have been pressed in the presenter view.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc shuts the bar, and does not end the presentation."""
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape:
            return False
        event.accept()
        if event.type() is QEvent.Type.KeyPress:
            self._shut()
        return True

    def _count(self) -> str:
        """Returns what is wrong, if anything is."""
        try:
            rounds = [read_hands(field.text(), self.choices) for field in self.fields]
        except InputError as error:
            return str(error)
        self.complaint.hide()
        self._lesson_player.count_hands(tuple(filter(None, rounds)))
        return ""

    def _finish(self) -> None:
        if fault := self._count():
            self.complaint.setText(fault)
            self.complaint.show()
        else:
            self._shut()

    def _shut(self) -> None:
        self.closed.emit()
        self.hide()

    def _follow(self) -> None:
        if self.isVisible() and (self._lesson_player.index != self._index or not self.choices):
            self._shut()
