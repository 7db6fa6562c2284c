"""The tabs of one window: it builds them, shows one at a time, and tells them what they share."""

import re
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from recursion_core.text_files import is_folder
from recursion_desktop.tabs.catalogue import TABS
from recursion_desktop.tabs.tab import DemoTab, FileKind
from recursion_desktop.widgets.one_at_a_time import OneAtATime
from recursion_desktop.workspace.settings import Settings

_GRAPH_NAME = re.compile(
    r"(gnu)?makefile.*|package-lock\.json|.*\.(dot|gv|mmd|mermaid|mk|mak|make|d|lock)",
    re.IGNORECASE,
)


def kind_of(path: Path) -> FileKind:
    if is_folder(path):
        return FileKind.FOLDER
    if path.suffix.lower() in (".py", ".pyw"):
        return FileKind.PYTHON
    return FileKind.GRAPH if _GRAPH_NAME.fullmatch(path.name) else FileKind.TEXT


class TabSet(QObject):
    chosen = Signal()  # By the lecturer, not by a lesson.
    changed = Signal()  # Some tab shows another step, or something else altogether.

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._presenting = False
        self.built: dict[str, DemoTab] = {}
        self.holder = OneAtATime()
        self.side_panel: QWidget | None = None  # A slide that is shown does not take its focus.
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.bar.setAccessibleName("Topics")
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # ← and → step; Ctrl+1 to 7 choose.
        for entry in TABS.values():
            self.bar.addTab(entry.title)
        self.bar.currentChanged.connect(lambda place: self.show(list(TABS)[place]))
        self.bar.tabBarClicked.connect(self._click)

    @property
    def current(self) -> DemoTab:
        return self.built[self._settings.tab]

    @property
    def title(self) -> str:
        return TABS[self._settings.tab].title

    def build(self, name: str) -> None:
        if name not in self.built:
            self.built[name] = tab = TABS[name].build()
            self.restore_panels(tab)
            self.holder.add(tab)
            if self._presenting:
                tab.workspace.set_presenting(True)
            tab.player.changed.connect(self.changed)
            tab.workspace.shown.connect(self.changed)

    def show(self, name: str, start: bool = True) -> DemoTab:
        """Pass `start=False` if the tab is about to be given something to show."""
        self.build(name)
        self._settings.tab = name
        with QSignalBlocker(self.bar):
            self.bar.setCurrentIndex(list(TABS).index(name))
        panel, focus = self.side_panel, self.holder.window().focusWidget()
        is_editing = panel and focus and panel.isVisible() and panel.isAncestorOf(focus)
        self.holder.show_only(self.current)
        if start:
            self.chosen.emit()
            self.ensure_started()
        if start or not is_editing:
            self.current.setFocus()
        return self.current

    def ensure_started(self) -> None:
        if not self.current.workspace.wanted and not self.current.workspace.jobs.busy:
            self.current.start()

    def open_file(self, path: Path, kind: FileKind, as_graph: bool = False) -> None:
        """In the current tab if that opens such files, unless `as_graph`."""
        stays = not as_graph and kind in self.current.opens
        other = "your_code" if kind is FileKind.PYTHON else "dependencies"
        self.show(self._settings.tab if stays else other).open_file(path)

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        for tab in self.built.values():
            tab.workspace.set_presenting(presenting)
        self.current.setFocus()

    def toggle_panel(self, name: str) -> None:
        setattr(self._settings, name, not getattr(self.current.workspace.view, name))
        for tab in self.built.values():
            view = replace(tab.workspace.view, **{name: getattr(self._settings, name)})
            tab.workspace.set_panels(view.code, view.stack, view.call_tree)

    def restore_panels(self, tab: DemoTab) -> None:
        """The lecturer's own choice, which a slide sets aside."""
        tab.workspace.set_panels(
            self._settings.code, self._settings.stack, self._settings.call_tree
        )

    def _click(self, place: int) -> None:
        if place == self.bar.currentIndex():  # It may be hidden behind a heading.
            self.show(self._settings.tab)
