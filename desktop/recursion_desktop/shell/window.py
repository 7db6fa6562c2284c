"""The main window: the tabs, and what they all obey."""

from importlib import import_module
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.lessons.presenting.presentation import Presentation
from recursion_desktop.shell.menus import Menus
from recursion_desktop.shell.settings import TEXT_SCALES, load_settings, save_settings
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.look import Look, apply_look
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.one_at_a_time import OneAtATime
from recursion_desktop.widgets.tab_order import focus_next
from recursion_desktop.workspace.jobs import Jobs, workers_standing_aside

# Each folder under `tabs` has a module `tab` whose TAB is its class. It is built when first shown.
TABS = {
    "connect4": "Connect 4",
    "mergesort": "Mergesort",
    "queens": "N-Queens",
    "dependencies": "Dependencies",
    "game_trees": "Game Trees",
    "classics": "Classics",
}
_DESIGNED_FOR = 1366, 768  # In a larger window everything grows.
_PRESENTED_AT = 1100, 620  # With the controls hidden, the same picture fits in less.
_LEAST_PRESENTED_GROWTH = 1.125
_LEAST_WITH_SLIDES = 1150  # Beside the lesson panel, text grows only while this width is left.


def tab_type(name: str) -> type[DemoTab]:
    found: type[DemoTab] = import_module(f"recursion_desktop.tabs.{name}.tab").TAB
    return found


class Window(QMainWindow):
    tab_chosen = Signal()  # By the lecturer, not by a lesson.
    stepped = Signal()  # Some tab's player has changed.
    restyled = Signal()
    tab_titles = TABS

    def __init__(self, first_tab: str | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Recursion Lab[*]")
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 560)
        self.settings = load_settings()
        self.tabs: dict[str, DemoTab] = {}
        self.presenting = self._lists_slides = False
        self._resizing = QTimer(self, singleShot=True, interval=80)
        self._resizing.timeout.connect(self.restyle)
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            self.resize(self.screen().availableSize() * 0.9)
        self.restyle()

        self.tab_bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tab_bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.tab_bar.setAccessibleName("Topics")
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # ← and → step; Ctrl+1 to 6 choose.
        for title in TABS.values():
            self.tab_bar.addTab(title)
        self.tab_bar.currentChanged.connect(lambda place: self.show_tab(list(TABS)[place]))
        self.tab_bar.tabBarClicked.connect(self._click_tab)
        self._holder = OneAtATime()
        stack = QStackedWidget()
        stack.addWidget(self._holder)
        self.lessons = Lessons(self, stack)
        self.lessons.panel_button.toggled.connect(self._make_room_for_slides)
        self.page = QWidget()
        self.setCentralWidget(self.page)
        self.presentation = Presentation(self)
        self.present_button = Button(
            "Present", self.presentation.present, tip="Go full screen (F5)", primary=True
        )
        self._arrange(stack)

        wanted = first_tab or self.settings.tab
        self.show_tab(wanted if wanted in TABS else next(iter(TABS)))
        self.menus = Menus(self)  # While the tab's first scene is being recorded.

    def _arrange(self, stack: QWidget) -> None:
        lessons = self.lessons
        self.top = QFrame()
        self.top.setObjectName("top")
        top_row = QHBoxLayout(self.top)
        top_row.setContentsMargins(14, 0, 14, 0)
        top_row.setSpacing(7)
        top_row.addWidget(self.tab_bar, stretch=1)
        top_row.addWidget(lessons.panel_button)
        top_row.addWidget(self.present_button)

        column, body, show = QVBoxLayout(self.page), QHBoxLayout(), QVBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.top, lessons.lesson_files.offer, lessons.lesson_files.banner):
            column.addWidget(widget)
        column.addLayout(body, stretch=1)
        body.addLayout(lessons.panel_place)
        body.addLayout(show, stretch=1)
        show.addWidget(lessons.heading_bar)
        show.addWidget(stack, stretch=1)

    # Tabs

    @property
    def tab(self) -> DemoTab:
        return self.tabs[self.settings.tab]

    @property
    def notice(self) -> Notice:
        """The tab's, unless a lesson's heading is in front of it."""
        page = self.lessons.heading_page
        return page.notice if page.isVisible() else self.tab.notice

    def build_tab(self, name: str) -> None:
        if name not in self.tabs:
            self.tabs[name] = tab = tab_type(name)()
            self.restore_panels(tab)
            self._holder.add(tab)
            if self.presenting:
                tab.set_presenting(True)
            tab.player.changed.connect(self.stepped)

    def show_tab(self, name: str, start: bool = True) -> DemoTab:
        """Pass `start=False` if the tab is about to be given something to show."""
        self.build_tab(name)
        self.settings.tab = name
        with QSignalBlocker(self.tab_bar):
            self.tab_bar.setCurrentIndex(list(TABS).index(name))
        lessons, focus = self.lessons, self.focusWidget() or self
        is_editing = lessons.panel_is_open and lessons.panel.isAncestorOf(focus)
        self._holder.show_only(self.tab)
        if start:
            self.tab_chosen.emit()
            self.ensure_started()
        if start or not is_editing:
            self.tab.setFocus()
        return self.tab

    def ensure_started(self) -> None:
        if not self.tab.scenes and not self.tab.jobs.busy:
            self.tab.start()

    def _click_tab(self, place: int) -> None:
        if place == self.tab_bar.currentIndex():  # It may be hidden behind a heading.
            self.show_tab(self.settings.tab)

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = presenting
        self.menuBar().setVisible(not presenting)
        self.top.setVisible(not presenting)
        self.lessons.set_presenting(presenting)
        for tab in self.tabs.values():
            tab.set_presenting(presenting)
        self.tab.setFocus()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return focus_next(self, forwards) or super().focusNextPrevChild(forwards)

    # Files

    def open_path(self, path: Path, as_graph: bool = False) -> None:
        self.lessons.lesson_files.open_path(path, as_graph)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_path(
            next(Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile())
        )

    # The look

    def restyle(self) -> None:
        width, height = _PRESENTED_AT if self.presenting else _DESIGNED_FOR
        growth = int(min(self.width() / width, self.height() / height) * 8) / 8
        least = _LEAST_PRESENTED_GROWTH if self.presenting else 1
        scale = self.settings.text_scale * max(least, growth)
        if self._lists_slides:
            scale = min(scale, max(1, int(self.width() / _LEAST_WITH_SLIDES * 16) / 16))
        settings = self.settings
        apply_look(Look(THEMES[settings.theme], scale, settings.motion, self.width()), self)
        self.restyled.emit()

    def _make_room_for_slides(self, listed: bool) -> None:
        self._lists_slides = listed
        self.restyle()

    def event(self, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.UpdateRequest:
            return super().event(event)
        with workers_standing_aside():
            return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.restyle()

    def change_text_size(self, way: int) -> None:
        """One size larger or smaller. 0 is back to normal."""
        place = min(max(TEXT_SCALES.index(self.settings.text_scale) + way, 0), len(TEXT_SCALES) - 1)
        self.settings.text_scale = TEXT_SCALES[place] if way else 1.0
        self.restyle()

    def set_theme(self, name: str) -> None:
        self.settings.theme = name
        self.restyle()

    def toggle_motion(self) -> None:
        self.settings.motion = not self.settings.motion
        self.restyle()

    def toggle_panel(self, name: str) -> None:
        setattr(self.settings, name, not getattr(self.tab.view, name))
        for tab in self.tabs.values():
            view = replace(tab.view, **{name: getattr(self.settings, name)})
            tab.show_panels(view.code, view.stack, view.call_tree)

    def restore_panels(self, tab: DemoTab) -> None:
        """The lecturer's own choice, which a slide sets aside."""
        tab.show_panels(self.settings.code, self.settings.stack, self.settings.call_tree)

    def show_keys(self) -> None:
        from recursion_desktop.shell.key_sheet import KeySheet

        (self.findChild(KeySheet) or KeySheet(self)).show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.presentation.leave()
        tabs_agree = all(tab.may_close(self.close) for tab in self.tabs.values())
        if not (tabs_agree and self.lessons.lesson_files.may_close()):
            event.ignore()
            return
        self.lessons.lesson_player.close()
        for owner in (self, *self.tabs.values()):
            for jobs in owner.findChildren(Jobs):
                jobs.cancel()
        self.settings.geometry = bytes(self.saveGeometry().data())
        save_settings(self.settings)
