"""The window's lesson: the parts that hold, file, play and edit it, joined together."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedWidget

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, Slide, point_at
from recursion_core.tracing import Scene
from recursion_core.words import one_line
from recursion_desktop.lessons.editing.document import UNTITLED, Document
from recursion_desktop.lessons.editing.lesson_files import LessonFiles
from recursion_desktop.lessons.playing.headings import HeadingBar, HeadingPage
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Toggle

if TYPE_CHECKING:
    from recursion_desktop.lessons.editing.panel import LessonPanel
    from recursion_desktop.shell.window import Window


class Lessons(QObject):
    def __init__(self, window: "Window", stack: QStackedWidget) -> None:
        """The first page of `stack` holds the tabs."""
        super().__init__(window)
        self._window = window
        self.document = Document(self)
        self.lesson_player = LessonPlayer(window, self.document)
        self.lesson_files = LessonFiles(window, self.document)
        self.heading_page = HeadingPage(self.lesson_player, self.document, stack)
        self.heading_bar = HeadingBar(self.lesson_player, self.document)
        self.panel_place = QHBoxLayout()
        self.panel_button = Toggle("Lesson", self.show_panel, tip="Show the lesson's slides")
        self._edited = self.lesson
        self._scenes_at_edit: tuple[Scene, ...] | None = None
        self.document.opened.connect(self._open)
        self.document.changed.connect(self._follow)

    @cached_property
    def panel(self) -> "LessonPanel":
        """Made when it is first wanted, so that it does not slow the launch."""
        from recursion_desktop.lessons.editing.panel import LessonPanel

        panel = LessonPanel(self._window, self)
        self.panel_place.addWidget(panel)
        return panel

    @property
    def panel_is_open(self) -> bool:
        return self.panel_button.isChecked()

    @property
    def lesson(self) -> Lesson:
        return self.document.lesson

    def current_slide(self) -> Slide | None:
        """The tab as a slide: the lesson's own if it is showing one, or else its whole run."""
        tab, index = self._window.tab, self.lesson_player.index
        if tab.recording is None:
            return None
        if tab.in_lesson and index is not None and tab.scenes == self.lesson.slides[index].scenes:
            slide = self.lesson.slides[index]
            return replace(slide, heading=self.lesson.heading_of(index), view=tab.view)
        titles = [recording.title for recording in tab.player.recordings]
        return Slide(tab.scenes, " against ".join(titles), view=tab.view)

    # Editing

    def add(self) -> None:
        """What is on screen becomes a slide, after the selected one."""
        if slide := self._capture():
            self.lesson_player.leave()
            try:
                self.document.add(slide)
            except InputError as error:
                self.lesson_files.banner.complain(str(error))
            self.show_panel(True)

    def recapture(self) -> None:
        """The selected slide keeps its words, and takes the rest from the screen."""
        if self.document.slide and (new := self._capture()):
            self.document.revise(scenes=new.scenes, view=new.view, start=new.start, end=new.end)
            self.lesson_player.jump(self.document.selected)

    def _capture(self) -> Slide | None:
        tab, slide = self._window.tab, self.current_slide()
        if slide is None or tab.recording is None:
            return None
        # A run that has been watched to its end is wanted whole, but a game as it stands.
        if tab.player.at_end and tab.playback.prepared[0].stage.shows_code:
            return replace(slide, notes="")
        return replace(slide, notes="", start=point_at(tab.recording, tab.player.step))

    def travel(self, way: int) -> None:
        """UNDO or REDO, in the lesson or in the tab."""
        if not self._ends_blank():
            mine = self.document.can_travel(way) and self._edited_last()
            (self.document if mine else self._window.tab).travel(way)

    def _edited_last(self) -> bool:
        """Whether Ctrl+Z is meant for the lesson, and not for a move or an edit in the tab."""
        if not self.panel_is_open:
            return False
        focus = QApplication.focusWidget()
        in_panel = focus is not None and self.panel.isAncestorOf(focus)
        return in_panel or self._window.tab.scenes == self._scenes_at_edit

    # Playing

    def forward(self) -> None:
        self._press(1, lambda tab: tab.forward())

    def back(self) -> None:
        self._press(-1, lambda tab: tab.back())

    def next_step(self) -> None:
        """Some clickers send the arrows, so they too turn the page. They never play a move."""
        self._press(1, DemoTab.forward)

    def previous_step(self) -> None:
        self._press(-1, DemoTab.back)

    def _press(self, way: int, move: Callable[[DemoTab], bool]) -> None:
        if not self._ends_blank():
            self.lesson_player.press(way, move)

    def _ends_blank(self) -> bool:
        """On a blank screen a press only brings the picture back, so that nothing goes unseen."""
        presentation = self._window.presentation
        if is_blank := presentation.blank.isVisible():
            presentation.toggle_blank()
        return is_blank

    def change_slide(self, way: int) -> None:
        index = self.lesson_player.index
        index = 0 if index is None else index + way
        if not self._ends_blank() and 0 <= index < len(self.lesson.slides):
            self.lesson_player.jump(index, heading=self.lesson.opens_section(index))

    def with_tab(self, act: Callable[[DemoTab], object]) -> None:
        """Keys do nothing to a tab that is hidden behind a heading."""
        if not self._ends_blank() and (
            self.lesson_player.on_stage or not self.lesson_player.following
        ):
            act(self._window.tab)

    # What is shown

    def show_panel(self, shown: bool) -> None:
        self.panel_button.setChecked(shown and not self._window.presenting)
        if self.panel_is_open or self.panel_place.count():
            self.panel.setVisible(self.panel_is_open)

    def toggle_panel(self) -> None:
        self.show_panel(not self.panel_button.isChecked())
        (self.panel.slides if self.panel_is_open else self._window.tab).setFocus()

    def set_presenting(self, presenting: bool) -> None:
        self.show_panel(False)  # It stays shut after Esc, since the class would see the notes.
        for part in (self.heading_bar, self.lesson_files.banner, self.lesson_files.offer):
            part.set_presenting(presenting)

    def _open(self) -> None:
        self.show_panel(True)

    def _follow(self) -> None:
        if self.lesson is not self._edited:
            self._edited, self._scenes_at_edit = self.lesson, self._window.tab.scenes
        named = self.lesson != UNTITLED
        title = one_line(self.lesson.title.replace("[*]", ""))
        self._window.setWindowTitle(f"{title}[*] – Recursion Lab" if named else "Recursion Lab[*]")
        self._window.setWindowModified(self.document.unsaved)
