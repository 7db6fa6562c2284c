"""What a Mac needs, as far as it can be tried without one."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QRawFont
from PySide6.QtWidgets import QLabel

from driving import press
from recursion_core import key_names
from recursion_desktop.drawing.text import font
from recursion_desktop.shell.key_sheet import KeySheet


@pytest.fixture
def on_a_mac(monkeypatch):
    monkeypatch.setattr(key_names, "sys", SimpleNamespace(platform="darwin"))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Redo\tCtrl+Shift+Z", "Redo\t⇧⌘Z"),
        ("Ctrl++, Alt+↑", "⌘+, ⌥↑"),
        ("Delete\tDel", "Delete\tDelete"),
        ("Name, then Enter", "Name, then Return"),
        ("PgDn, Ctrl+PgUp", "Fn+↓, ⌘Fn+↑"),
    ],
)
def test_keys_have_their_mac_names(on_a_mac, written, shown):
    assert key_names.native(written) == shown


def test_no_pc_name_is_shown_and_the_font_has_every_symbol(on_a_mac, open_window):
    window = open_window("connect4")
    window.show_keys()
    shown = [label.text() for label in window.findChild(KeySheet).findChildren(QLabel)]
    shown += [window.present_button.toolTip(), window.tab.to_game.toolTip()]
    text = " ".join(shown)
    assert not [name for name in ("Ctrl", "Alt", "Backspace", "PgDn", "Ins,") if name in text]
    assert all(QRawFont.fromFont(font(15)).supportsCharacter(ord(each)) for each in set(text))


def test_present_has_a_key_that_is_no_function_key(open_window):
    window = open_window("mergesort")
    press(window, "Ctrl+Shift+P")
    assert window.isFullScreen()


OPEN_FROM_THE_FINDER = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from recursion_desktop.shell import app

def show(window):
    def hand_over():
        for name in (sys.argv[1], sys.argv[2].removeprefix("then ")):
            QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(name))
        QApplication.exit()
    QTimer.singleShot(0, hand_over)

app.Window.show = app.Window.showMaximized = show
app.Window.open_path = lambda window, path, as_graph: print(ascii(path.name))
app.run(None)
"""


def test_a_file_from_the_finder_is_opened_but_not_the_launcher_itself():
    command = [sys.executable, "-c", OPEN_FROM_THE_FINDER, "launch.py", "then Łódź 1.lesson.json"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stdout.splitlines() == [ascii("Łódź 1.lesson.json")], run.stderr
