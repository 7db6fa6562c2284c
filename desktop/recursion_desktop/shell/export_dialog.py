"""The one export dialog: each format, what it is for, its options and its length."""

from functools import partial
from itertools import pairwise
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from recursion_core.lessons.lesson import Lesson
from recursion_core.words import shortened
from recursion_desktop.export.document import Export
from recursion_desktop.export.formats import FORMATS, Format
from recursion_desktop.export.options import DEFAULTS
from recursion_desktop.export.picture import Draw, OnePicture
from recursion_desktop.shell.export_controls import CONTROLS, OF_ONE_LESSON
from recursion_desktop.widgets.controls import Button, Label, Picker
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.workspace.jobs import Jobs


class ExportDialog(QDialog):
    """It is kept, so that it opens on the last format and options."""

    chosen = Signal(object)  # The `Export`, counted and ready to be saved.

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setWindowTitle("Export")
        self.kind, self.options = FORMATS[0], DEFAULTS
        self._sources: dict[str, Lesson] = {}
        self._last_source: Lesson | None = None
        self._draw: Draw | None = None
        self._document: Export[Any] | None = None
        self.length = Notice()
        self._jobs = Jobs(self)
        self._jobs.failed.connect(self._refuse)
        self.rejected.connect(self._jobs.cancel)

        self.source = Picker("Export: {}", {"scene": ""}, lambda _: self._change_source())
        self.formats = {kind: QRadioButton(kind.title) for kind in FORMATS}
        self.controls: dict[str, QWidget] = {}
        self._button_row, self._lists = QHBoxLayout(), QVBoxLayout()
        self.save = Button("Save as…", partial(self._jobs.when_settled, self._accept), primary=True)
        self._arrange()

    def _arrange(self) -> None:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setHorizontalSpacing(24)
        grid.setColumnStretch(1, 1)
        for row, (kind, button) in enumerate(self.formats.items()):
            group.addButton(button)
            button.setAccessibleDescription(kind.purpose)
            button.clicked.connect(partial(self._change_format, kind))
            grid.addWidget(button, row, 0)
            grid.addWidget(Label(kind.purpose, secondary=True), row, 1)
        self._button_row.addWidget(self.source)
        self._button_row.addStretch()
        foot = QHBoxLayout()
        foot.addWidget(self.length, stretch=1)
        foot.addWidget(Button("Cancel", self.reject))
        foot.addWidget(self.save)
        self.save.setDefault(True)
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        column.setSpacing(12)
        grid.setVerticalSpacing(4)
        for layout in (grid, self._button_row, self._lists, foot):
            column.addLayout(layout)

    def offer(self, lesson: Lesson, scene: Lesson, draw: Draw) -> None:
        """`draw` gives the picture on screen."""
        is_same_lesson = lesson == self._sources.get("lesson")
        self._sources, self._draw = {"lesson": lesson, "scene": scene}, draw
        names = {"lesson": "the whole lesson", "scene": "this scene"}
        self.source.choices = names if lesson.slides else {"scene": names["scene"]}
        if not is_same_lesson:
            self.source.set_value(next(iter(self.source.choices)))
        self.formats[self.kind].setChecked(True)
        self._change_source()
        self.open()
        self.formats[self.kind].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A list of options must not push Save off the foot of the screen."""
        hidden = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
        if self.isVisible() and hidden > 0:
            self.move(self.x(), self.y() - hidden)

    @property
    def _lesson(self) -> Lesson:
        return self._sources["scene" if self._is_picture else self.source.value]

    @property
    def _is_picture(self) -> bool:
        return issubclass(self.kind, OnePicture)

    def _change_source(self) -> None:
        """The same source keeps its tasks, so that a key matches the worksheet made before it."""
        if (source := self._sources[self.source.value]) != self._last_source:
            forgotten = {name: getattr(DEFAULTS, name) for name in OF_ONE_LESSON}
            self.options, self._last_source = replace(self.options, **forgotten), source
        self._change_format(self.kind)

    def _change_format(self, kind: Format, _checked: bool = True) -> None:
        self.kind = kind
        for control in self.controls.values():
            control.hide()
            control.deleteLater()
        self.controls = {
            name: CONTROLS[name](
                self._lesson, getattr(self.options, name), partial(self._change_option, name)
            )
            for name in kind.takes
        }
        for control in self.controls.values():
            if isinstance(control, Button):
                self._button_row.insertWidget(self._button_row.count() - 1, control)
            else:
                self._lists.addWidget(control)
        for before, after in pairwise((self.source, *self.controls.values())):
            self.setTabOrder(before, after)
        self.source.setEnabled(not self._is_picture)
        self.source.set_value(self.source.value)
        if self._is_picture:
            self.source.setText("Export: the picture on screen")
        self._count()

    def _change_option(self, name: str, value: object) -> None:
        self.options = replace(self.options, **{name: value})
        self._count()

    def _count(self) -> None:
        self._document = None
        self._jobs.waiting.clear()  # A press of Save was meant for what was being counted.
        self.save.setEnabled(True)
        self.length.say("Counting…")
        more: dict[str, Any] = {"draw": self._draw} if self._is_picture else {}
        job = partial(self.kind, self._lesson, options=self.options, **more)
        self._jobs.start(job, self._show_length)

    def _show_length(self, document: Export[Any]) -> None:
        self._document = document
        self.length.say(
            f"{document.title} of “{shortened(document.lesson.title, 40)}”: {document.size}."
        )

    def _refuse(self, error: Exception) -> None:
        self.length.report(error)
        self.save.setEnabled(False)

    def _accept(self) -> None:
        if self._document:
            self.accept()
            self.chosen.emit(self._document)
