"""Which screen the class sees, and which one only the lecturer sees."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen

from recursion_desktop.workspace.settings import Settings


class Screens(QObject):
    changed = Signal()  # One has come, gone or moved. Qt may still list one that is going.

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._watch)
        for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            signal.connect(self.changed)
        for screen in app.screens():
            self._watch(screen)

    def choose(self, window_is_on: QScreen) -> tuple[QScreen, QScreen | None]:
        """The projector, and the screen for the notes if there is a safe one."""
        screens = QGuiApplication.screens()  # The primary one is first.
        others = [each for each in screens if not _overlap(each, screens[0])]
        guess = window_is_on if window_is_on in others else next(iter(others), screens[0])
        remembered = self._settings.projectors.get(_room())
        projector = next((each for each in screens if _name(each) == remembered), guess)
        if others:
            self._remember(projector)
        private = (each for each in screens if each is not projector and not _is_mirrored(each))
        return projector, next(private, None)

    def swap(self, projector: QScreen) -> None:
        """With three screens or more, each gets its turn."""
        screens = QGuiApplication.screens()
        place = screens.index(projector)
        in_turn = screens[place:] + screens[:place]
        self._remember(next((each for each in in_turn if not _overlap(each, projector)), projector))

    def _remember(self, projector: QScreen) -> None:
        self._settings.projectors[_room()] = _name(projector)

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self.changed)


def _name(screen: QScreen) -> str:
    return f"{screen.name()} {screen.model()}".strip()


def _room() -> str:
    """A swap made at the desk must not put the notes on the lecture hall's projector."""
    return " + ".join(sorted(map(_name, QGuiApplication.screens())))


def _overlap(one: QScreen, other: QScreen) -> bool:
    return one.geometry().intersects(other.geometry())


def _is_mirrored(screen: QScreen) -> bool:
    return any(each is not screen and _overlap(each, screen) for each in QGuiApplication.screens())
