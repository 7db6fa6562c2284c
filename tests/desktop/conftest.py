import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from driving import settle, wait_until
from recursion_desktop.drawing.theme import load_fonts
from recursion_desktop.shell.window import Window
from recursion_desktop.workspace.jobs import stop_workers, workers_running


@pytest.fixture(autouse=True)
def like_the_app(qapp, tmp_path, monkeypatch, caplog):
    """Own settings, no collection in workers; and a leaked thread or a logged error fails."""
    monkeypatch.setenv("RECURSION_LAB_HOME", str(tmp_path / "home"))
    qapp.setStyle("Fusion")
    load_fonts()
    gc.disable()
    yield
    assert stop_workers(seconds=10), "a worker did not stop when it was cancelled"
    wait_until(lambda: not workers_running())
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    assert not [r.exc_info for r in caplog.get_records("call") if r.name == "recursion_lab"]


@pytest.fixture
def open_window(qtbot):
    """Opens the real window on a tab, such as "mergesort", and waits for its first picture."""
    windows = []

    def open_on(tab, size=(1024, 768), motion=False):
        window = Window(tab)
        windows.append(window)
        window.settings.motion = motion
        window.resize(*size)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        settle()
        return window

    yield open_on
    for window in windows:
        window.close()
        window.deleteLater()
