import json
import os
import subprocess
import sys

import pytest

from driving import caption, press, wait

# Qt takes its screens when it starts, so this runs in a process of its own. It cannot be made
# to lose one: the script hides the projector from the app, and gives the signal that Qt would.
TWO_SCREENS = """
import sys
from pathlib import Path
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication
from driving import click, press, settle, wait_until
from recursion_desktop.shell.window import Window

app = QApplication([])
laptop, projector = app.screens()
window = Window("mergesort")
window.resize(1000, 700)
window.show()
window.open_path(Path(sys.argv[1]))
settle()
before, show = window.geometry(), window.presentation
press(window, "F5", "PgDown", "PgDown")
wait_until(lambda: not show.full_screen.is_moving)
view = show.presenter_view
for button in view.buttons.values() if view else ():
    window.appearance.change_text_size(1)
    assert view.styleSheet().startswith(window.styleSheet())
    assert button.fontMetrics().horizontalAdvance(button.text()) < button.width()
if laptop.geometry() == projector.geometry():
    assert view is None, "mirrored screens would show the notes to the class"
    sys.exit()
assert (window.geometry(), view.geometry()) == (projector.geometry(), laptop.geometry())

view.activateWindow()
wait_until(view.isActiveWindow)
press(view, "PgDown")
assert window.tab.player.step == 2
window.activateWindow = lambda: None  # As Wayland may refuse.
press(view, "I", "9", "Space", "8", "Return", "Esc")
assert (window.tab.workspace.scenes[0].options["items"], show.shows_controls) == ("9 8", False)
def swap():
    click(show.presenter_view.buttons["Swap screens"])
    wait_until(lambda: show.presenter_view)
    return window.geometry(), show.presenter_view.geometry()

assert swap() == (laptop.geometry(), projector.geometry())
window.close()
window = Window("mergesort")  # The next launch remembers the swap.
window.show()
window.open_path(Path(sys.argv[1]))
settle()
assert window.size() == before.size() and not window.isFullScreen()
before, show = window.geometry(), window.presentation
show.present()
wait_until(lambda: show.presenter_view)
press(window, "PgDown", "PgDown", "PgDown")
assert window.geometry() == laptop.geometry()
assert swap() == (projector.geometry(), laptop.geometry())

QGuiApplication.screens = lambda: [laptop]
app.screenRemoved.emit(projector)
assert show.presenter_view is None, "the notes must go before anything moves"
wait_until(lambda: window.isFullScreen() and window.geometry() == laptop.geometry())
settle()
press(window, "PgDown")
assert window.tab.player.step == 3

QGuiApplication.screens = lambda: [laptop, projector]
app.screenAdded.emit(projector)
wait_until(lambda: show.presenter_view)
settle()
assert window.geometry() == projector.geometry()
assert "smallest problem" in show.presenter_view.notes.toPlainText()
press(window, "Esc")
wait_until(lambda: not show.full_screen.is_moving)
assert (show.presenter_view, window.geometry(), window.tab.player.step) == (None, before, 3)
"""


@pytest.mark.parametrize("second", [(1366, 1024), (0, 1366)], ids=["extended", "mirrored"])
def test_two_screens_and_unplugging_one(second, format_1, tmp_path):
    screens = [
        {"name": name, "x": x, "y": 0, "width": width, "height": 768, "logicalDpi": 96}
        for name, (x, width) in (("laptop", (0, 1366)), ("projector", second))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    env = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-c", TWO_SCREENS, format_1]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr


def test_it_foretells_each_press_and_knows_each_answer(open_lesson, qtbot):
    window = open_lesson()
    press(window, "F5")
    view = window.presentation.make_presenter_view()
    qtbot.addWidget(view)
    view.resize(1366, 768)
    player, answers = window.tab.player, []
    assert view.notes.toPlainText() == window.lessons.lesson.slides[0].notes
    assert view.clock.startswith("0:0")
    while not player.at_end:
        foretold = view.next
        press(window, "PgDown")
        wait(0.05)
        assert foretold.words.removeprefix("Ask: ") == caption(window.tab) == view.now.words
        assert foretold.step == player.step
        answers += [view.answer] if view.answer else []
        assert bool(view.answer) == bool(player.question)
        assert not view.grab().isNull()
    assert [answer[0] for answer in answers] == ["1", "1", "2"]  # Sorting 3 1 2.
    assert not answers[0].startswith("1. 1"), "the answer is said twice"
    foretold = view.next  # The next slide follows on, with no heading page.
    assert not view.grab().isNull()
    press(window, "PgDown")
    assert foretold.words == f"Slide 2: {caption(window.tab)}"
    assert (foretold.prepared, foretold.step) == (window.tab.playback.prepared, player.step)
