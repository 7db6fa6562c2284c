"""Using the real window as a lecturer does: by clicks and keys."""

import time

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from recursion_desktop.workspace.jobs import workers_running

LEFT = Qt.MouseButton.LeftButton


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)  # Unlike QTest.qWait, this lets a worker thread run.
        QApplication.processEvents()


def wait(seconds):
    end = time.monotonic() + seconds
    wait_until(lambda: time.monotonic() >= end, seconds + 60)


def settle():
    """Wait for every worker, and for what it delivers to be laid out and painted."""
    wait_until(lambda: not workers_running())
    for _ in range(3):
        QApplication.processEvents()


def press(window, *keys):
    """Send keys such as "PgDown" or "Shift+Right" to whatever has the focus."""
    for key in keys:
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or window
        QTest.keySequence(target, QKeySequence(key))
    settle()


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT)
    settle()


def type_into(field, text):
    """Replace a field's text and press Enter."""
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    if text.isascii() and text.isprintable():
        QTest.keyClicks(field, text)
    else:
        QApplication.clipboard().setText(text)
        field.paste()
    QTest.keyClick(field, Qt.Key.Key_Return)
    settle()


def position_of(view, key):
    """Where a spot of a painted widget is on screen."""
    view.repaint()
    spot = view.spot_of(key)
    assert spot, f"{key!r} is not among {[spot.key for spot in view.spots][:40]}"
    return view.position_of(spot.rect.center()).toPoint()


def click_spot(view, key):
    QTest.mouseClick(view, LEFT, pos=position_of(view, key))
    settle()


def drag_divider(playback, after, by):
    """Drags the gap that follows a part of the page, such as "stages" or "code", by some pixels."""
    [handle] = [
        each
        for each in playback.page_view.handles
        if each.isVisible() and each.divider.names[each.divider.index] == after
    ]
    start = handle.rect().center()
    QTest.mousePress(handle, LEFT, pos=start)
    QTest.mouseMove(handle, start + (QPoint(0, by) if handle.divider.down else QPoint(by, 0)))
    QTest.mouseRelease(handle, LEFT, pos=start)
    settle()


def choose(owner, *path):
    """Pick an entry from a menu or a button's menu, by the start of each entry's text."""
    menu = owner.menu() if hasattr(owner, "menu") else owner
    menu.aboutToShow.emit()
    for text in path:
        entries = {action.text().replace("&&", "&"): action for action in menu.actions()}
        matching = [action for name, action in entries.items() if name.startswith(text)]
        assert matching, f"{text!r} is not among {list(entries)}"
        action = entries.get(text, matching[0])
        assert action.isEnabled()
        if action.menu():
            menu = action.menu()
            menu.aboutToShow.emit()
    action.trigger()
    settle()


def caption(tab, side=0):
    return tab.playback.captions[side].caption.text
