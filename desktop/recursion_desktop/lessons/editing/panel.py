"""The side panel: the list of slides, and the ways to add to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.boxes import LineBox, column, row
from recursion_desktop.lessons.editing.capture import Capture
from recursion_desktop.lessons.editing.demo_form import DemoForm
from recursion_desktop.lessons.editing.inserter import Inserter
from recursion_desktop.lessons.editing.slide_list import SlideList
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Button, Label, MenuButton
from recursion_desktop.widgets.look import look

_WIDTH = 268
_HOW_TO_ADD = "Set up any tab as the class should see it, then press + This demo."


class LessonPanel(QScrollArea):
    def __init__(
        self,
        tabs: TabSet,
        document: Document,
        lesson_player: LessonPlayer,
        capture: Capture,
        inserter: Inserter,
    ) -> None:
        super().__init__(widgetResizable=True)
        self._document, self._lesson_player = document, lesson_player

        self.title = LineBox("Title of the lesson", document.rename)
        self.slides = SlideList(document, lesson_player, inserter)
        self.hint = Label(_HOW_TO_ADD, secondary=True)
        self.hint.setWordWrap(True)
        self.add = Button("", capture.add, tip="Make a slide of a tab as it stands (Ctrl+L)")
        self.add_text = Button(
            "+ Text", inserter.add_text, tip="Bullets, formulas, code or a table"
        )
        self.add_question = Button("+ Question", inserter.add_question, tip="One of your own")
        self.add_file = Button(
            "+ From a file…", inserter.choose_file, tip="A PDF deck, Markdown, an image or a lesson"
        )
        self.undo = self._list_button("Undo", "Undo the last change to the lesson", document.undo)
        self.up = self._list_button("↑", "Move the slide up", partial(self.slides.shift, -1))
        self.down = self._list_button("↓", "Move the slide down", partial(self.slides.shift, 1))
        self.more = MenuButton("Slide", self.slides.list_commands, tip="Duplicate, copy or delete")
        self.demo = DemoForm(tabs, document, lesson_player, capture)
        self._arrange()

        self.title.returnPressed.connect(self.slides.setFocus)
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
        adding = column(
            row(self.add, self.add_text, shares=(1, 1)),
            row(self.add_question, self.add_file, shares=(1, 1)),
        )
        moving = row(self.up, self.down, self.more, self.undo)
        parts = self.title, adding, self.hint, self.slides, moving, self.demo
        layout = column(*parts, shares=(0, 0, 0, 1, 0, 0))
        layout.setContentsMargins(14, 10, 0, 10)
        body = QWidget()
        body.setLayout(layout)
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(body)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Lesson")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(look().px(_WIDTH), 0)

    def _follow(self) -> None:
        document, slide = self._document, self._document.slide
        is_demo = slide is not None and bool(slide.scenes)
        self.title.show_text(document.lesson.title)
        self.add.setText("+ Demo…" if self._lesson_player.hides_tabs else "+ This demo")
        self.hint.setVisible(not is_demo and not self._lesson_player.following)
        self.undo.setEnabled(document.can_undo)
        self.up.setEnabled(document.selected > 0)
        self.down.setEnabled(document.selected < len(document.lesson.slides) - 1)
        self.demo.setVisible(is_demo)
        if slide and is_demo:
            self.demo.show_slide(slide)
