"""Full screen, on the projector if there is one, with the presenter view on the other screen."""

from PySide6.QtCore import QElapsedTimer, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.lessons.presenting.overlays import Blank, PointerRing
from recursion_desktop.lessons.presenting.presenter_view import PresenterView
from recursion_desktop.tabs.tab_set import TabSet


class Presentation(QObject):
    active_changed = Signal(bool)
    moved = Signal()  # Into full screen, out of it, or to another screen.

    def __init__(
        self, tabs: TabSet, document: Document, lesson_player: LessonPlayer, page: QWidget
    ) -> None:
        """It fills the screen with whichever window `page` is in."""
        super().__init__(page)
        self._tabs, self._document, self._lesson_player = tabs, document, lesson_player
        self._page = page
        self.active = False
        self.stopwatch = QElapsedTimer()  # From the first F5: leaving does not stop the lecture.
        self.ring = PointerRing(page.window())
        self.blank = Blank(page.window())  # Made after the ring, which it must cover.
        self.presenter_view: PresenterView | None = None
        self._before = QRect(), Qt.WindowState.WindowNoState
        self._projector: QScreen | None = None
        self._settling = QTimer(self, singleShot=True)  # Qt tells of a screen before it has gone.
        self._settling.timeout.connect(self._arrange)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            signal.connect(self._screens_changed)

    def present(self) -> None:
        """The lesson, from where it stands; with no lesson, the current tab."""
        self._lesson_player.resume()
        self._enter()

    def present_from_start(self) -> None:
        self._lesson_player.stop()
        self.present()

    def present_tab(self) -> None:
        self._lesson_player.leave()
        self._enter()

    def leave(self) -> None:
        if not self.active:
            return
        self._set_active(False)
        self._close_presenter_view()
        window, (geometry, state) = self._page.window(), self._before
        window.showNormal()
        if QGuiApplication.screenAt(geometry.center()) is None:  # Its screen has been unplugged.
            room = QGuiApplication.primaryScreen().availableGeometry()
            geometry = QRect(room.topLeft(), geometry.size().boundedTo(room.size() * 0.9))
            geometry.moveCenter(room.center())
        window.setGeometry(geometry)
        window.setWindowState(state)
        window.activateWindow()
        self.moved.emit()

    def toggle_blank(self) -> None:
        self._set_blank(self.active and self.blank.isHidden())

    def _set_blank(self, on: bool) -> None:
        self.blank.set_on(on)
        self._page.setEnabled(not on)  # Or the stage would still take keys.
        self._tabs.current.setFocus()
        if self.presenter_view:
            self.presenter_view.set_blank(on)

    def swap_screens(self) -> None:
        if self.presenter_view:
            self._projector = self.presenter_view.screen()
            self._arrange()

    def _enter(self) -> None:
        window = self._page.window()
        if not self.active:
            self._before = window.normalGeometry(), window.windowState()
            if not self.stopwatch.isValid():
                self.stopwatch.start()
            self._set_active(True)
            self._arrange()
        elif self.blank.isVisible():
            self.toggle_blank()

    def _set_active(self, active: bool) -> None:
        self.active = active
        self._set_blank(False)
        self.active_changed.emit(active)

    # Screens

    def _screens_changed(self) -> None:
        self._projector = None
        self._settling.start()

    def _arrange(self) -> None:
        if not self.active:
            return
        window, primary = self._page.window(), QGuiApplication.primaryScreen()
        # Mirrored screens show the same thing, and the class must not see the notes.
        others = [s for s in QGuiApplication.screens() if not _overlap(s, primary)]
        usual = window.screen() if window.screen() in others else next(iter(others), primary)
        projector = self._projector or usual
        laptop = next((s for s in (primary, *others) if s is not projector), None)
        if laptop is None:
            self._close_presenter_view()
        _fill(window, projector)
        if laptop:
            self.presenter_view = self.presenter_view or self.make_presenter_view()
            _fill(self.presenter_view, laptop)
        window.activateWindow()
        self.moved.emit()

    def make_presenter_view(self) -> PresenterView:
        buttons = {"Blank": self.toggle_blank, "Swap screens": self.swap_screens}
        view = PresenterView(
            self._tabs, self._document, self._lesson_player, self.stopwatch, buttons
        )
        view.addActions(self._page.window().actions())  # The clicker works in either window.
        view.restyle(self._page.window().styleSheet())
        view.set_blank(self.blank.isVisible())
        view.leave_wanted.connect(self.leave)
        return view

    def restyle(self) -> None:
        if self.presenter_view:
            self.presenter_view.restyle(self._page.window().styleSheet())

    def _close_presenter_view(self) -> None:
        view, self.presenter_view = self.presenter_view, None
        if view:
            view.hide()
            view.deleteLater()


def _overlap(one: QScreen, other: QScreen) -> bool:
    return one.geometry().intersects(other.geometry())


def _fill(window: QWidget, screen: QScreen) -> None:
    if window.screen() is not screen or not window.geometry().intersects(screen.geometry()):
        window.setWindowState(Qt.WindowState.WindowNoState)  # A full-screen window stays put.
        window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()
