"""Starting and ending the window's process."""

import gc
import os
import sys
import threading
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from recursion_desktop.drawing.qt_plugins import locate_plugins
from recursion_desktop.shell.window import Window
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import stop_workers, workers_running
from recursion_resources import ROOT

_SMALL_SCREEN = 1400  # Narrower than this, a first launch takes all of it.
_SECONDS_TO_STOP = 0.6
_MILLISECONDS_FOR_THE_PICTURE = 150  # A first frame without it would only flicker.
_MILLISECONDS_BEFORE_COMPILING = 1500  # The first picture comes first.
_MOST_UNCOLLECTED = 2_000_000
_SECONDS_A_TURN = 0.0005  # The longest that a worker may keep the GUI thread waiting.


class StartError(Exception):
    """Its message names the cause, and the log that has the details."""


class Application(QApplication):
    file_opened = Signal(Path)

    def __init__(self) -> None:
        super().__init__(["recursion-lab"])
        self._unheard_arguments = set(sys.orig_argv)

    def event(self, event: QEvent) -> bool:
        """macOS hands over a file this way: double-clicked, or dropped on the Dock's icon."""
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # It also hands over the words of the command line, the launcher's own path among them.
        is_argument = event.file() in self._unheard_arguments
        self._unheard_arguments.discard(event.file())
        if event.file() and not is_argument:
            self.file_opened.emit(Path(event.file()))
        return True


def make_application() -> Application:
    locate_plugins()
    app = Application()
    app.setStyle("Fusion")
    app.setApplicationDisplayName("Recursion Lab")
    app.setWindowIcon(QIcon(str(ROOT / "icon.svg")))
    _Collector(app)
    sys.setswitchinterval(_SECONDS_A_TURN)
    return app


class _Collector(QObject):
    """Collects garbage on the GUI thread alone: a QObject destroyed in a worker can crash Qt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        young, _, middle_passes = gc.get_count()
        # A collection during a job would be a hitch in its progress, so it waits if it can.
        if young > (_MOST_UNCOLLECTED if workers_running() else gc.get_threshold()[0]):
            gc.collect(2 if middle_passes > 100 else 1)


def report_errors_in(window: Window) -> None:
    """An unexpected exception is logged, and shown as one line. The app carries on."""
    described: dict[object, str] = {}  # A fault in a paint recurs at each frame: log it once.

    def show(error: BaseException) -> None:
        from traceback import walk_tb  # It would slow the launch.

        place = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)][-1:]
        fault = (type(error), *place)
        if fault not in described:
            described[fault] = describe_failure(error)
        window.notice.complain(described[fault])

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
        else:
            # Later, since this may be the middle of a paint.
            QTimer.singleShot(0, window, lambda: show(error))

    sys.excepthook = report


def compile_in_background() -> None:
    """So that the first Hint, and the first count of queens, keep nobody waiting."""

    def compile_kernels() -> None:
        from recursion_core import compiled  # The window opens without these.
        from recursion_core.games.connect4.perfect import solver
        from recursion_core.queens import counting

        compiled.compile_ahead(solver.import_kernel, counting.import_kernel)

    threading.Thread(target=compile_kernels, name="compile ahead", daemon=True).start()


def run(file: Path | None, compile_ahead: bool = False) -> int:
    app = make_application()
    try:
        window = Window()
    except Exception as error:
        raise StartError(describe_failure(error)) from error
    if not window.settings.geometry and window.screen().availableSize().width() < _SMALL_SCREEN:
        window.showMaximized()
    else:
        window.show()
    window.tab.workspace.jobs.finish(_MILLISECONDS_FOR_THE_PICTURE)
    if file:
        window.open_path(file, as_graph=True)
    elif not window.settings.geometry:  # The first start.
        window.point_to_lessons()
    app.file_opened.connect(partial(window.open_path, as_graph=True))
    report_errors_in(window)
    if compile_ahead:
        QTimer.singleShot(_MILLISECONDS_BEFORE_COMPILING, window, compile_in_background)
    gc.freeze()  # What exists now lasts, so no collection need look at it again.
    status = app.exec()
    if not stop_workers(_SECONDS_TO_STOP):
        _end_now(status)  # A library call that cannot be interrupted must not keep us waiting.
    return status


def _end_now(status: int) -> None:
    if sys.platform == "win32":
        # There `os._exit` kills the other threads, then unloads Qt, which can wait for them.
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, status)
    os._exit(status)
