"""The open lesson: the parts that hold, file, play and edit it, joined together."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from recursion_core.lessons.lesson import Lesson
from recursion_core.tracing import Scene
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.capture import Capture
from recursion_desktop.lessons.editing.inserter import Inserter
from recursion_desktop.lessons.editing.lesson_files import LessonFiles
from recursion_desktop.lessons.playing.headings import HeadingBar, HeadingPage
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Toggle
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.workspace.settings import Settings

if TYPE_CHECKING:
    from recursion_desktop.lessons.editing.details import SlideDetails
    from recursion_desktop.lessons.editing.panel import LessonPanel


class Lessons(QObject):
    def __init__(self, tabs: TabSet, settings: Settings, page: QWidget) -> None:
        """Progress and questions appear over `page`."""
        super().__init__(page)
        self._tabs = tabs
        self._presenting = False
        self.document = document = Document(self)
        self.lesson_player = player = LessonPlayer(tabs, document)
        self.capture = Capture(tabs, document, player)
        self.lesson_files = files = LessonFiles(tabs, document, self.capture, settings, page)
        self.banners = files.offer, files.banner, self.capture.offer
        self.tabs_or_heading = QStackedWidget()
        self.tabs_or_heading.addWidget(tabs.holder)
        self.heading_page = HeadingPage(player, document, self.tabs_or_heading)
        self.heading_bar = HeadingBar(player, document)
        self.inserter = inserter = Inserter(document, player, page)
        self.body, self._beside_panel = QHBoxLayout(), QVBoxLayout()
        self.body.addLayout(self._beside_panel, stretch=1)
        self._beside_panel.addWidget(self.heading_bar)
        self._beside_panel.addWidget(self.tabs_or_heading, stretch=1)
        self.panel_button = Toggle("Lesson", self.show_panel, tip="Show the lesson's slides")
        self._edited = self.lesson
        self._scenes_at_edit: tuple[Scene, ...] | None = None
        document.opened.connect(self._open_panel)
        document.changed.connect(self._note_edit)
        for source in (self.capture, inserter):
            source.added.connect(self._open_panel)
            source.failed.connect(files.banner.complain)
        inserter.reading.connect(files.banner.drop_complaint)
        files.slides_found.connect(inserter.insert_file)

    # The editor is made when it is first opened, which at many a lecture is never.

    @cached_property
    def panel(self) -> "LessonPanel":
        from recursion_desktop.lessons.editing.panel import LessonPanel

        tabs, player = self._tabs, self.lesson_player
        panel = LessonPanel(tabs, self.document, player, self.capture, self.inserter)
        panel.hide()
        panel.slides.renaming.connect(self.details.rename)
        self.details.heading.returnPressed.connect(panel.slides.setFocus)
        self.body.insertWidget(0, panel)
        tabs.side_panel = panel
        return panel

    @cached_property
    def details(self) -> "SlideDetails":
        from recursion_desktop.lessons.editing.details import SlideDetails

        details = SlideDetails(self.document, self.lesson_player, self.inserter)
        self._beside_panel.addWidget(details)
        return details

    @property
    def lesson(self) -> Lesson:
        return self.document.lesson

    @property
    def notice(self) -> Notice:
        """The tab's, unless a heading is in front of it."""
        page = self.heading_page
        return page.notice if page.isVisible() else self._tabs.current.notice

    @property
    def panel_is_open(self) -> bool:
        return self.panel_button.isChecked()

    @property
    def is_being_edited(self) -> bool:
        """Whether Undo and Save are meant for the lesson, and not for the tab."""
        if not self.panel_is_open:
            return False
        focus = QApplication.focusWidget()
        in_panel = focus is not None and any(
            p.isAncestorOf(focus) for p in (self.panel, self.details)
        )
        return in_panel or self._tabs.current.workspace.scenes == self._scenes_at_edit

    def show_panel(self, shown: bool) -> None:
        self.panel_button.setChecked(shown and not self._presenting)
        if self.panel_is_open or self._tabs.side_panel:
            self.panel.setVisible(self.panel_is_open)
            self.details.set_open(self.panel_is_open)
        self.heading_page.set_framed(self.panel_is_open)
        self.capture.watches_slides = self.panel_is_open

    def toggle_panel(self) -> None:
        self.show_panel(not self.panel_is_open)
        (self.panel.slides if self.panel_is_open else self._tabs.current).setFocus()

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self.show_panel(False)  # It stays shut after Esc, since the class would see the notes.
        for banner in self.banners:
            banner.set_presenting(presenting)

    def close(self) -> None:
        self.lesson_files.close()
        self.lesson_player.close()

    def _open_panel(self) -> None:
        self.show_panel(True)

    def _note_edit(self) -> None:
        if self.lesson is not self._edited:
            self._edited, self._scenes_at_edit = self.lesson, self._tabs.current.workspace.scenes
