"""The list of a lesson's slides. Choosing one shows it, and dragging one moves it."""

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QIcon,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPixmap,
)
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.lessons.markdown import plain_line
from recursion_core.words import one_line, shortened
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.inserter import Inserter
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.lessons.thumbnails import Thumbnails, as_it_ends
from recursion_desktop.widgets.controls import DELETE, ENTER, Menu, claims_delete, tooltip
from recursion_desktop.widgets.look import look

_WIDTH, _HEIGHT = 112, 63  # Of a thumbnail.
_PAUSE_MS = 300  # Thumbnails wait until typing and scrolling have stopped.
_REDRAWING = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Resize, QEvent.Type.StyleChange)
_WAYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_MOVING = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier


class SlideList(QListWidget):
    renaming = Signal()
    _listed: Lesson | None = None

    def __init__(self, document: Document, lesson_player: LessonPlayer, inserter: Inserter) -> None:
        super().__init__()
        self._document, self._lesson_player = document, lesson_player
        self._commands = {
            "Duplicate": ("Ctrl+D", inserter.duplicate),
            "Cut": ("Ctrl+X", inserter.cut),
            "Copy": ("Ctrl+C", inserter.copy),
            "Paste": ("Ctrl+V", inserter.paste),
        }
        self.thumbnails = Thumbnails(self, as_it_ends)
        self.thumbnails.made.connect(self._show_thumbnails)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_thumbnails)
        self.verticalScrollBar().valueChanged.connect(lambda: self._pause.start())
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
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
        if event.type() in _REDRAWING and self._listed:
            self._fill(self._listed)
        return claims_delete(event) or super().event(event)

    def list_commands(self, menu: Menu) -> None:
        has_slide = self._document.slide is not None
        for name, (keys, act) in self._commands.items():
            shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
            menu.add(f"{name}\t{shown}", act, enabled=has_slide or name == "Paste")
        menu.addSeparator()
        menu.add("Delete", self._document.delete, enabled=has_slide)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = Menu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list_commands(menu)
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        pressed = QKeySequence(event.keyCombination()).toString()
        if act := dict(self._commands.values()).get(pressed):
            act()
        elif key in _WAYS and event.modifiers() & _MOVING:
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
            self._lesson_player.preview(row)

    def _show_selected(self) -> None:
        lesson_player, row = self._lesson_player, self._document.selected
        is_shown = lesson_player.index == row and (lesson_player.on_stage or lesson_player.waiting)
        if self.count() and not is_shown:
            lesson_player.preview(row)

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
            self.addItem(QListWidgetItem(_icon(None), ""))
        px = look().px
        self.setIconSize(QSize(px(_WIDTH), px(_HEIGHT)))
        for index, slide in enumerate(lesson.slides):
            self.item(index).setText(f"{index + 1}.  {_label(slide)}")
            self.item(index).setToolTip(tooltip(shortened(slide.notes, 300)))
            self.item(index).setSizeHint(QSize(0, px(_HEIGHT + 9)))
        self._pause.start()

    def _show_thumbnails(self) -> None:
        """Of the rows in view. The slide on screen is recorded first."""
        lesson, view = self._document.lesson, self.rect()
        rows = range(self.count() if self.isVisible() else 0)
        shown = [row for row in rows if self.visualItemRect(self.item(row)).intersects(view)]
        for row in shown:
            self.item(row).setIcon(_icon(self.thumbnails.get(lesson, row)))
        if self._lesson_player.waiting:
            self._pause.start()
        else:
            self.thumbnails.want(lesson, shown)


def _icon(image: QImage | None) -> QIcon:
    """A blank one keeps the room."""
    if image is None or image.isNull():
        image = QImage(3 * _WIDTH, 3 * _HEIGHT, QImage.Format.Format_RGB32)
        image.fill(look().theme.window)
    icon = QIcon(QPixmap.fromImage(image))
    icon.addPixmap(QPixmap.fromImage(image), QIcon.Mode.Selected)  # Or Qt would tint it.
    return icon


def _label(slide: Slide) -> str:
    """A slide that follows on is told from its neighbours by how its words or its notes begin."""
    if slide.heading:
        heading = shortened(slide.heading, 80)
        return heading if slide.scenes else plain_line(heading)
    words = slide.question.prompt if slide.question else slide.text or ""
    words = (
        slide.picture.description
        if slide.picture
        else plain_line(words.strip().split("\n")[0][:80])
    )
    wordless = "continued" if slide.scenes else "picture" if slide.picture else "empty"
    return f"({shortened(one_line((words or slide.notes)[:80]), 22) or wordless})"
