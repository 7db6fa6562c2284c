"""The main window: the tabs, and what they all obey."""

from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from recursion_desktop.look import Look, apply_look
from recursion_desktop.menus import Menus
from recursion_desktop.playback.worker import Jobs
from recursion_desktop.settings import TEXT_SCALES, load_settings, save_settings
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.theme import THEMES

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


class Window(QMainWindow):
    tab_titles = TABS

    def __init__(self, first_tab: str | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Recursion Lab")
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 560)
        self.settings = load_settings()
        self.tabs: dict[str, DemoTab] = {}
        self._resizing = QTimer(self, singleShot=True, interval=80)
        self._resizing.timeout.connect(self.restyle)
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            self.resize(self.screen().availableSize() * 0.9)
        self.restyle()

        self.tab_bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tab_bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.tab_bar.setAccessibleName("Topics")
        for title in TABS.values():
            self.tab_bar.addTab(title)
        self.tab_bar.currentChanged.connect(lambda place: self.show_tab(list(TABS)[place]))
        self.top = QFrame()
        self.top.setObjectName("top")
        top_row = QHBoxLayout(self.top)
        top_row.setContentsMargins(14, 0, 14, 0)
        top_row.addWidget(self.tab_bar, stretch=1)
        self._pages = QStackedWidget()
        self.setCentralWidget(QWidget())
        column = QVBoxLayout(self.centralWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.top)
        column.addWidget(self._pages, stretch=1)

        self.menus = Menus(self)
        wanted = first_tab or self.settings.tab
        self.show_tab(wanted if wanted in TABS else next(iter(TABS)))

    # Tabs

    @property
    def tab(self) -> DemoTab:
        return self.tabs[self.settings.tab]

    def show_tab(self, name: str, start: bool = True) -> DemoTab:
        """Pass `start=False` if the tab is about to be given something to show."""
        if name not in self.tabs:
            self.tabs[name] = tab = import_module(f"recursion_desktop.tabs.{name}.tab").TAB()
            tab.show_panels(self.settings.code, self.settings.stack, self.settings.call_tree)
            self._pages.addWidget(tab)
        self.settings.tab = name
        if start and not self.tab.scenes and not self.tab.jobs.busy:
            self.tab.start()
        with QSignalBlocker(self.tab_bar):
            self.tab_bar.setCurrentIndex(list(TABS).index(name))
        self._pages.setCurrentWidget(self.tab)
        self.tab.setFocus()
        return self.tab

    def forward(self) -> None:
        self.tab.forward()

    def back(self) -> None:
        self.tab.back()

    # Files

    def choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Open a lesson, a graph or items to sort")
        if name:
            self.open_path(Path(name))

    def open_path(self, path: Path) -> None:
        tab = self.tab if self.tab.opens_files and path.is_file() else self.show_tab("dependencies")
        tab.open_file(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_path(
            next(Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile())
        )

    # The look

    def restyle(self) -> None:
        growth = min(self.width() / _DESIGNED_FOR[0], self.height() / _DESIGNED_FOR[1])
        scale = self.settings.text_scale * max(1, int(growth * 8) / 8)
        apply_look(Look(THEMES[self.settings.theme], scale, self.settings.motion))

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
            tab.show_panels(self.settings.code, self.settings.stack, self.settings.call_tree)

    def show_keys(self) -> None:
        from recursion_desktop.key_sheet import KeySheet

        (self.findChild(KeySheet) or KeySheet(self)).show()

    def closeEvent(self, event: QCloseEvent) -> None:
        for jobs in self.findChildren(Jobs):
            jobs.cancel()
        self.settings.geometry = bytes(self.saveGeometry().data())
        save_settings(self.settings)
