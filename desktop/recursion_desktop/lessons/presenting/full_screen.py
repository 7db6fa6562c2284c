"""Takes a window to fill a screen, and back to where it was.

A full-screen window cannot be moved, and on Wayland and macOS it stays full screen for a while
after being told otherwise. So a move is a generator, which yields each state that it must wait for.
"""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QWindow
from PySide6.QtWidgets import QWidget

_FULL, _NORMAL = Qt.WindowState.WindowFullScreen, Qt.WindowState.WindowNoState
_PATIENCE_MS = 2000  # Some systems never say that the state has changed.

Move = Iterator[Qt.WindowState]


class _Place(NamedTuple):
    screen: str  # Its name, since it may be unplugged.
    geometry: QRect
    state: Qt.WindowState
    saved: QByteArray


class FullScreen(QObject):
    arrived = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._home: _Place | None = None
        self._move: Move = iter(())
        self._awaited = _NORMAL
        self._waiting = QTimer(self, singleShot=True)
        self._waiting.timeout.connect(self._go_on)

    @property
    def is_moving(self) -> bool:
        return self._waiting.isActive()

    def usual_geometry(self) -> QByteArray:
        """Like `saveGeometry`, but never of a place that the window is only visiting."""
        return self._home.saved if self._home else self._window.saveGeometry()

    def fill(self, screen: QScreen) -> None:
        window = self._window
        self._home = self._home or _Place(
            window.screen().name(),
            window.normalGeometry(),
            window.windowState(),
            window.saveGeometry(),
        )
        self._begin(self._fill(screen.name()))

    def go_home(self) -> None:
        if self._home:
            self._begin(self._go_home(self._home))

    def _fill(self, name: str) -> Move:
        window = self._window
        if window.isFullScreen() and _is_on(window, _screen_called(name)):
            return
        if window.windowState() != _NORMAL and not _is_on(window, _screen_called(name)):
            yield _NORMAL
        if not _is_on(window, screen := _screen_called(name)):
            put_on(window, screen)
        yield _FULL

    def _go_home(self, home: _Place) -> Move:
        window, geometry = self._window, home.geometry
        if _is_wayland():  # There a window can choose its screen only by filling it.
            yield from self._fill(home.screen)
        if window.isFullScreen():
            yield _NORMAL
        screen = _screen_called(home.screen)
        if not screen.geometry().contains(geometry.center()):  # It has been unplugged or moved.
            room = screen.availableGeometry()
            geometry = QRect(room.topLeft(), geometry.size().boundedTo(room.size() * 0.9))
            geometry.moveCenter(room.center())
        window.setGeometry(geometry)
        window.setWindowState(home.state)
        self._home = None

    def _begin(self, move: Move) -> None:
        """It takes the place of the last move, once the change that is under way has ended."""
        self._move = move
        if not self.is_moving:
            self._go_on()

    def _go_on(self) -> None:
        state = next(self._move, None)
        if state is None:
            self.arrived.emit()
            return
        self._awaited = state
        self._waiting.start(_PATIENCE_MS)
        # The widget reports the state that was asked for; only its handle hears from the system.
        self._window.windowHandle().installEventFilter(self)
        self._window.setWindowState(state)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.WindowStateChange and isinstance(watched, QWindow):
            is_full = _FULL in watched.windowStates()
            if self.is_moving and is_full == (self._awaited is _FULL):
                self._waiting.start(0)
        return False


def put_on(window: QWidget, screen: QScreen) -> None:
    window.setScreen(screen)
    window.setGeometry(screen.geometry())


def _is_on(window: QWidget, screen: QScreen) -> bool:
    is_within = _is_wayland() or screen.geometry().contains(window.geometry().center())
    return window.screen() is screen and is_within


def _is_wayland() -> bool:
    """There a window is not told its position, and cannot set it."""
    return QGuiApplication.platformName().startswith("wayland")


def _screen_called(name: str) -> QScreen:
    named = (screen for screen in QGuiApplication.screens() if screen.name() == name)
    return next(named, QGuiApplication.primaryScreen())
