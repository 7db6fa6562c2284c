"""The main window. It makes the parts, lays them out and joins their signals."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from recursion_core.key_names import native
from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.lessons.presenting.presentation import Presentation
from recursion_desktop.shell.appearance import Appearance
from recursion_desktop.shell.banners import FloatingBanners
from recursion_desktop.shell.key_sheet import KeySheet
from recursion_desktop.shell.menus import Menus
from recursion_desktop.shell.saving import Saving
from recursion_desktop.tabs.catalogue import TABS
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Button, Menu
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.tab_order import focus_next
from recursion_desktop.workspace.jobs import Jobs, workers_standing_aside
from recursion_desktop.workspace.settings import load_settings, save_settings

if TYPE_CHECKING:
    from recursion_desktop.shell.exporter import Exporter


class Window(QMainWindow):
    def __init__(self, first_tab: str | None = None) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 560)
        self.settings = load_settings()
        self._page = page = QWidget()
        self.setCentralWidget(page)
        self.appearance = Appearance(self.settings, page)
        self._resizing = QTimer(self, singleShot=True, interval=80)
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            self.resize(self.screen().availableSize() * 0.9)
        self.appearance.apply()

        self.tab_set = tabs = TabSet(self.settings, self)
        self.lessons = lessons = Lessons(tabs, self.settings, page)
        self.presentation = Presentation(
            tabs, lessons.document, lessons.lesson_player, self.settings, page
        )
        self._saving = Saving(tabs, lessons)
        self.menus = Menus(tabs, lessons, self.presentation, self.appearance, self._saving)
        tip = native("Go full screen (F5 or Ctrl+Shift+P)")
        self.present_button = Button("Present", self.presentation.present, tip=tip, primary=True)
        self._arrange(page)
        self._connect()
        self._show_title()
        wanted = first_tab or self.settings.tab
        tabs.show(wanted if wanted in TABS else next(iter(TABS)))

    def _arrange(self, page: QWidget) -> None:
        lessons = self.lessons
        self.setMenuBar(self.menus)
        self.addActions(self.menus.commands)  # So that keys work while the menu bar is hidden.
        self.top = QFrame()
        self.top.setObjectName("top")
        top_row = QHBoxLayout(self.top)
        top_row.setContentsMargins(14, 0, 14, 0)
        top_row.setSpacing(7)
        top_row.addWidget(self.tab_set.bar, stretch=1)
        top_row.addWidget(lessons.panel_button)
        top_row.addWidget(self.present_button)

        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.top)
        column.addLayout(lessons.body, stretch=1)
        self._banners = FloatingBanners(
            lessons.banners,
            page,
            stage=lambda: self.tab.playback.stage_view,
            notes=lambda: lessons.details if lessons.panel_is_open else None,
        )

    def _connect(self) -> None:
        self._resizing.timeout.connect(self.appearance.apply)
        self.appearance.changed.connect(self.presentation.restyle)
        self.lessons.panel_button.toggled.connect(self.appearance.make_room_for_slides)
        self.lessons.document.changed.connect(self._show_title)
        self.presentation.changed.connect(self._follow_presentation)
        self.presentation.moved.connect(self.appearance.apply)
        self.menus.keys_wanted.connect(self.show_keys)
        self.menus.guide_wanted.connect(self.show_guide)
        self.menus.export_wanted.connect(lambda: self._exporter.ask())
        self.menus.copy_wanted.connect(lambda: self._exporter.copy_picture())
        self.menus.quit_wanted.connect(self.close)
        self._saving.close_wanted.connect(self.close)

    @property
    def tab(self) -> DemoTab:
        return self.tab_set.current

    @property
    def tabs(self) -> dict[str, DemoTab]:
        """Those that have been built so far."""
        return self.tab_set.built

    @property
    def notice(self) -> Notice:
        return self.lessons.notice

    @cached_property
    def _exporter(self) -> "Exporter":
        # Its worksheets import every topic, which a launch cannot afford.
        from recursion_desktop.shell.exporter import Exporter

        return Exporter(self.tab_set, self.lessons, self._page)

    def show_tab(self, name: str) -> DemoTab:
        return self.tab_set.show(name)

    def open_path(self, path: Path, as_graph: bool = False) -> None:
        self.presentation.set_blank(False)
        self.lessons.lesson_files.open_path(path, as_graph)

    def show_keys(self) -> None:
        (self.findChild(KeySheet) or KeySheet(self)).show()

    def show_guide(self) -> None:
        from recursion_desktop.shell.guide import Guide

        (self.findChild(Guide) or Guide(self)).show()

    def point_to_lessons(self) -> None:
        """A line above the first picture, which goes with the first move."""
        menu, notice = Menu(self), self.tab.notice

        def list_lessons() -> None:
            self.lessons.lesson_files.list_built_in(menu)
            menu.popup(notice.button.mapToGlobal(notice.button.rect().bottomLeft()))

        text = native("Whole lectures are ready to give: open one, press F5, then PgDn.")
        self.tab.workspace.when_ready(lambda: notice.say(text, ("Built-in lessons", list_lessons)))

    def _show_title(self) -> None:
        title = self.lessons.document.title.replace("[*]", "")
        self.setWindowTitle(f"{title}[*] – Recursion Lab" if title else "Recursion Lab[*]")
        self.setWindowModified(self.lessons.document.unsaved)

    def _follow_presentation(self) -> None:
        presenting, bare = self.presentation.active, not self.presentation.shows_controls
        self.menus.setVisible(not presenting)
        self.top.setVisible(not presenting)
        self.lessons.set_presenting(presenting)
        self.lessons.heading_bar.set_presenting(bare)
        self.tab_set.set_presenting(bare)
        self.appearance.presenting = bare
        if presenting and self.isFullScreen():  # Otherwise its size is about to change.
            self.appearance.apply()

    # Qt's events

    def event(self, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.UpdateRequest:
            return super().event(event)
        with workers_standing_aside():
            return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return focus_next(self, forwards) or super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_path(
            next(Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile())
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.appearance.apply()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.presentation.leave()
        if not self._saving.may_close():
            event.ignore()
            return
        self.lessons.close()
        for tab in self.tabs.values():
            tab.saved_inputs.write_now()
        for owner in (self, *self.tabs.values()):
            for jobs in owner.findChildren(Jobs):
                jobs.cancel()
        self.settings.geometry = bytes(self.presentation.full_screen.usual_geometry().data())
        save_settings(self.settings)
