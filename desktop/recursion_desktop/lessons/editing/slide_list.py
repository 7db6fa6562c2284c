"""The list of a lesson's slides. Choosing one shows it, and dragging one moves it."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from recursion_core.lessons.lesson import Lesson
from recursion_core.words import one_line, shortened
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.widgets.controls import DELETE, ENTER, claims_delete, tooltip

_WAYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_MOVING = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier


class SlideList(QListWidget):
    renaming = Signal()

    def __init__(self, document: Document, lesson_player: LessonPlayer) -> None:
        super().__init__()
        self._document, self._lesson_player = document, lesson_player
        self._listed: Lesson | None = None
        self.setAccessibleName("Slides")
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.currentRowChanged.connect(self._choose)
        self.clicked.connect(self._show_selected)
        self.doubleClicked.connect(self.renaming)
        document.changed.connect(self._follow)
        self._follow()

    def shift(self, way: int) -> None:
        self._document.move(self._document.selected + way)

    def event(self, event: QEvent) -> bool:
        return claims_delete(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _WAYS and event.modifiers() & _MOVING:
            self.shift(_WAYS[key])
        elif key in DELETE:
            self._document.delete()
        elif key is Qt.Key.Key_F2:
            self.renaming.emit()
        elif key in ENTER:
            self._show_selected()
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        with QSignalBlocker(self):
            dragged = self.item(self._document.selected)
            super().dropEvent(event)
        self._listed = None
        self._document.move(self.row(dragged))

    def _choose(self, row: int) -> None:
        if row >= 0 and row != self._document.selected:
            self._lesson_player.jump(row)

    def _show_selected(self) -> None:
        lesson_player, row = self._lesson_player, self._document.selected
        is_shown = lesson_player.index == row and (lesson_player.on_stage or lesson_player.waiting)
        if self.count() and not is_shown:
            lesson_player.jump(row)

    def _follow(self) -> None:
        lesson = self._document.lesson
        with QSignalBlocker(self):
            if lesson is not self._listed:
                self._listed = lesson
                self._fill(lesson)
            self.setCurrentRow(self._document.selected)

    def _fill(self, lesson: Lesson) -> None:
        while self.count() > len(lesson.slides):
            self.takeItem(self.count() - 1)
        while self.count() < len(lesson.slides):
            self.addItem(QListWidgetItem())
        for index, slide in enumerate(lesson.slides):
            # A slide that follows on is told from its neighbours by how its notes begin.
            opening = shortened(one_line(slide.notes[:80]), 22) or "continued"
            heading = shortened(slide.heading, 80) or f"({opening})"
            self.item(index).setText(f"{index + 1}.  {heading}")
            self.item(index).setToolTip(tooltip(shortened(slide.notes, 300)))
