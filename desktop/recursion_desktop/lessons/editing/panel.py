"""The side panel: the list of slides, and everything about the selected one."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from recursion_core.lessons.lesson import Point, Slide, point_at, step_at
from recursion_core.tracing import Recording, StepSize
from recursion_core.words import shortened
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.capture import Capture
from recursion_desktop.lessons.editing.slide_list import SlideList
from recursion_desktop.lessons.playing.lesson_player import FIRST, LAST, LessonPlayer
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Button, Label, Menu, MenuButton, Picker, Toggle
from recursion_desktop.widgets.look import look

_WIDTH = 268
_MILESTONES_LISTED = 16


def _line(name: str, act: Callable[[str], object]) -> QLineEdit:
    """Unlike a Field it acts on every key, so that saving never misses the last word."""
    line = QLineEdit(placeholderText=name, maxLength=2**30)
    line.setAccessibleName(name)
    line.textEdited.connect(act)
    return line


def _row(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget)
    return row


class LessonPanel(QScrollArea):
    def __init__(
        self, tabs: TabSet, document: Document, lesson_player: LessonPlayer, capture: Capture
    ) -> None:
        super().__init__(widgetResizable=True)
        self._tabs, self._document, self._lesson_player = tabs, document, lesson_player

        self.title = _line("Title of the lesson", document.rename)
        self.slides = SlideList(document, lesson_player)
        self.hint = Label("Set up any tab as the class should see it, then add it.", secondary=True)
        self.hint.setWordWrap(True)
        self.add = Button("Add to lesson", capture.add, tip="Make a slide of what is on screen")
        self.undo = self._list_button("Undo", "Undo the last change to the lesson", document.undo)
        self.up = self._list_button("↑", "Move the slide up", partial(self.slides.shift, -1))
        self.down = self._list_button("↓", "Move the slide down", partial(self.slides.shift, 1))
        self.delete = self._list_button("Delete", "Delete the slide", document.delete)
        self.heading = _line("Heading", lambda text: document.revise(heading=text))
        self.notes = QPlainTextEdit(placeholderText="Notes, for your eyes only")
        self.notes.setAccessibleName("Notes")
        self.notes.setTabChangesFocus(True)
        self.notes.textChanged.connect(lambda: document.revise(notes=self.notes.toPlainText()))
        self.start = MenuButton("", partial(self._list_points, "start"), tip="The first step")
        self.end = MenuButton("", partial(self._list_points, "end"), tip="The last step")
        sizes = {size: size.value for size in StepSize}
        self.step_size = Picker("Step: {}", sizes, lambda size: self._set_view(step_size=size))
        self.predict = Toggle("Predict", lambda on: self._set_view(predict=on))
        self.recapture = Button(
            "Replace with the screen",
            capture.recapture,
            tip="Keep the heading and notes, and take the rest from what is on screen",
        )
        self._arrange()

        self.slides.renaming.connect(self._rename)
        for line in (self.title, self.heading):
            line.returnPressed.connect(self.slides.setFocus)
        document.changed.connect(self._follow)
        lesson_player.changed.connect(self._follow)
        self._follow()

    def _list_button(self, text: str, name: str, act: Callable[[], object]) -> Button:
        def click() -> None:
            if not button.hasFocus():
                self.slides.setFocus()  # So that Ctrl+Z comes here.
            act()

        button = Button(text, click, tip=name)
        button.setAccessibleName(name)
        return button

    def _arrange(self) -> None:
        self._details = QWidget()
        details = QVBoxLayout(self._details)
        details.setContentsMargins(0, 8, 0, 0)
        details.addWidget(self.heading)
        details.addWidget(self.notes, stretch=1)
        details.addLayout(_row(self.start, self.end))
        details.addLayout(_row(self.step_size, self.predict))
        details.addWidget(self.recapture)

        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(14, 10, 0, 10)
        column.addWidget(self.title)
        column.addWidget(self.add)
        column.addWidget(self.hint)
        column.addWidget(self.slides, stretch=1)
        column.addLayout(_row(self.up, self.down, self.delete, self.undo))
        column.addWidget(self._details, stretch=1)
        self.setWidget(body)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Lesson")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(look().px(_WIDTH), 0)

    def _rename(self) -> None:
        self.heading.setFocus()
        self.heading.selectAll()

    def _follow(self) -> None:
        document, slide = self._document, self._document.slide
        _show_text(self.title, document.lesson.title)
        self.hint.setVisible(slide is None)
        self._details.setVisible(slide is not None)
        self.undo.setEnabled(document.can_undo)
        self.delete.setEnabled(slide is not None)
        self.up.setEnabled(document.selected > 0)
        self.down.setEnabled(document.selected < len(document.lesson.slides) - 1)
        if slide is None:
            return
        _show_text(self.heading, slide.heading)
        if slide.notes != self.notes.toPlainText():
            with QSignalBlocker(self.notes):
                self.notes.setPlainText(slide.notes)
        self.start.setText(f"From {self._name_of(slide, slide.start, 'start')}")
        self.end.setText(f"To {self._name_of(slide, slide.end, 'end')}")
        self.step_size.set_value(slide.view.step_size)
        self.predict.setChecked(slide.view.predict)

    def _set_view(self, **fields: Any) -> None:
        if slide := self._document.slide:
            self._document.revise(view=replace(slide.view, **fields))

    # The range

    def _recording(self, slide: Slide) -> Recording[Any] | None:
        """The slide's first recording, if it is on screen."""
        tab = self._tabs.current
        return tab.workspace.recording if tab.workspace.scenes == slide.scenes else None

    def _name_of(self, slide: Slide, point: Point | None, which: str) -> str:
        if point is None or (point == 0 and which == "start"):
            return which
        recording = self._recording(slide)
        return f"{step_at(recording, point, which == 'end'):,}" if recording else "…"

    def _list_points(self, which: str, menu: Menu) -> None:
        slide = self._document.slide
        assert slide
        chosen, choose = getattr(slide, which), partial(self._set_point, which)
        whole = 0 if which == "start" else None
        menu.add(f"The {which} of the run", partial(choose, whole), checked=chosen == whole)
        recording = self._recording(slide)
        if recording is None:
            show = partial(self._lesson_player.jump, self._document.selected)
            menu.add("Show the slide, to choose a step", show)
            return
        step, marks = self._tabs.current.player.own_step, recording.milestones
        menu.add(f"The step on screen ({step:,})", partial(choose, point_at(recording, step)))
        menu.addSeparator()
        first = max(1, bisect_left(marks, step) - _MILESTONES_LISTED // 2)
        for number in range(first, len(marks) - 1)[:_MILESTONES_LISTED]:
            caption = recording.caption(recording.at(marks[number])).text
            text = f"Step {marks[number]:,}: {shortened(caption, 70)}"
            menu.add(text, partial(choose, number), checked=chosen == number)

    def _set_point(self, which: str, point: Point | None) -> None:
        slide = self._document.slide
        assert slide
        fields: dict[str, Any] = {which: point}
        new, recording = replace(slide, **fields), self._recording(slide)
        end = new.end
        if (
            recording
            and end is not None
            and step_at(recording, new.start) > step_at(recording, end)
        ):
            fields = {"start": 0, "end": None} | fields  # The other end gives way.
        self._document.revise(**fields)
        self._lesson_player.jump(self._document.selected, FIRST if which == "start" else LAST)


def _show_text(line: QLineEdit, text: str) -> None:
    if text != line.text():
        line.setText(text)
        line.setCursorPosition(0)
