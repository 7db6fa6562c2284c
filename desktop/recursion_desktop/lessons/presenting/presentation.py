"""Full screen, on the projector if there is one, with the presenter view on the other screen."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from recursion_desktop.lessons.presenting.overlays import Blank, PointerRing

if TYPE_CHECKING:
    from recursion_desktop.lessons.presenting.presenter_view import PresenterView
    from recursion_desktop.shell.window import Window


class Presentation(QObject):
    changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.active = False
        self.stopwatch = QElapsedTimer()  # From the first F5: leaving does not stop the lecture.
        self.ring = PointerRing(window)
        self.blank = Blank(window)  # Made after the ring, which it must cover.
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
        self._window.lessons.lesson_player.resume()
        self._enter()

    def present_from_start(self) -> None:
        self._window.lessons.lesson_player.stop()
        self.present()

    def present_tab(self) -> None:
        self._window.lessons.lesson_player.leave()
        self._enter()

    def leave(self) -> None:
        if not self.active:
            return
        self._set_active(False)
        self._close_presenter_view()
        window, (geometry, state) = self._window, self._before
        window.showNormal()
        if QGuiApplication.screenAt(geometry.center()) is None:  # Its screen has been unplugged.
            room = QGuiApplication.primaryScreen().availableGeometry()
            geometry = QRect(room.topLeft(), geometry.size().boundedTo(room.size() * 0.9))
            geometry.moveCenter(room.center())
        window.setGeometry(geometry)
        window.setWindowState(state)
        window.activateWindow()
        window.restyle()

    def toggle_blank(self) -> None:
        self._set_blank(self.active and self.blank.isHidden())
        self.changed.emit()

    def _set_blank(self, on: bool) -> None:
        self.blank.set_on(on)
        self._window.page.setEnabled(not on)  # Or the stage would still take keys.
        self._window.tab.setFocus()

    def swap_screens(self) -> None:
        if self.presenter_view:
            self._projector = self.presenter_view.screen()
            self._arrange()

    def _enter(self) -> None:
        window = self._window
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
        self._window.set_presenting(active)
        self.changed.emit()

    # Screens

    def _screens_changed(self) -> None:
        self._projector = None
        self._settling.start()

    def _arrange(self) -> None:
        if not self.active:
            return
        window, primary = self._window, QGuiApplication.primaryScreen()
        # Mirrored screens show the same thing, and the class must not see the notes.
        others = [s for s in QGuiApplication.screens() if not _overlap(s, primary)]
        usual = window.screen() if window.screen() in others else next(iter(others), primary)
        projector = self._projector or usual
        laptop = next((s for s in (primary, *others) if s is not projector), None)
        if laptop is None:
            self._close_presenter_view()
        _fill(window, projector)
        if laptop:
            from recursion_desktop.lessons.presenting.presenter_view import PresenterView

            self.presenter_view = self.presenter_view or PresenterView(window, self)
            _fill(self.presenter_view, laptop)
        window.activateWindow()
        window.restyle()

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
