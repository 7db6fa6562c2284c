"""The pen, changing an input in full screen, and keeping the screen awake."""

import threading
from contextlib import contextmanager

import pytest
import wakepy
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import LEFT, press, settle, wait_until
from recursion_core.lessons.lesson import Slide
from recursion_core.tracing import Scene
from recursion_desktop.lessons.presenting.pen import INK

MIDDLE = QPoint(300, 400)


def sorting(items, **fields):
    return Slide((Scene("mergesort", {"items": items}),), "Sorting", **fields)


def draw(window):
    """Through the window system, so that whichever widget is on top gets it."""
    handle = window.windowHandle()
    QTest.mousePress(handle, LEFT, pos=MIDDLE - QPoint(60, 0))
    for x in range(-40, 61, 20):
        QTest.mouseMove(handle, MIDDLE + QPoint(x, 0))
    QTest.mouseRelease(handle, LEFT, pos=MIDDLE + QPoint(60, 0))
    settle()


def is_inked(window):
    return window.grab().toImage().pixelColor(MIDDLE) == INK


def test_ink_lasts_from_step_to_step_until_it_is_erased_or_the_page_turns(open_lesson):
    window = open_lesson(sorting("3 1 2", end=1), sorting("2 1"))
    press(window, "F5")
    draw(window)
    assert not is_inked(window)
    press(window, "D")
    for keys, stays in (
        (["PgDown"], False),  # From the heading to its slide.
        (["PgDown", "PgUp"], True),
        (["B", "B"], True),
        (["E"], False),
        (["Ctrl+PgDown"], False),
        (["Ctrl+3"], False),
        (["Esc"], False),
    ):
        draw(window)
        assert is_inked(window)
        press(window, *keys)
        assert is_inked(window) == stays, keys
    assert not window.presentation.pen.in_hand


def test_the_pen_plays_no_move_and_its_ink_lets_clicks_through(open_window):
    window = open_window("connect4")
    game = window.tab.game
    press(window, "F5", "D")
    draw(window)
    QTest.mouseClick(window.windowHandle(), LEFT, pos=MIDDLE)
    press(window, "D")
    assert (game.options.moves, is_inked(window)) == ("", True)
    assert window.childAt(MIDDLE) is window.tab.playback.stage_view


@pytest.mark.parametrize("done", ["I", "Esc"])
def test_an_input_is_changed_in_full_screen_and_the_lesson_keeps_its_place(open_lesson, done):
    window = open_lesson(sorting("3 1 2", notes="Private"), sorting("2 1"))
    tab = window.tab
    press(window, "F5", "PgDown", "PgDown", "PgDown", "I")
    assert QApplication.focusWidget() is tab.items
    press(window, *"9,8,7", "Return", "Ctrl+Shift+L")
    assert tab.workspace.scenes[0].options["items"] == "9,8,7"
    assert not window.lessons.panel.isVisible()
    press(window, done)
    assert (window.isFullScreen(), tab.controls.isVisible()) == (True, False)
    press(window, "F5")
    assert (tab.items.text(), tab.player.step) == ("3 1 2", 2)


def test_looking_at_the_controls_does_not_leave_the_lesson(open_lesson):
    window = open_lesson(sorting("3 1 2"))
    press(window, "F5", "PgDown", "I", "F5")
    assert window.lessons.lesson_player.on_stage
    assert not window.tab.controls.isVisible()


def test_the_screen_is_kept_awake_while_presenting(open_window):
    window = open_window("mergesort")
    wait_until(lambda: wakepy.modecount() == 0)
    for leave in (lambda: press(window, "Esc"), window.close):
        press(window, "F5")
        wait_until(lambda: [mode.name for mode in wakepy.global_modes()] == ["keep.presenting"])
        leave()
        wait_until(lambda: wakepy.modecount() == 0)


def test_a_system_that_is_slow_and_then_refuses_troubles_nobody(open_window, monkeypatch, capfd):
    answered, askers = threading.Event(), []

    @contextmanager
    def refuse(on_fail):
        askers.append(threading.current_thread())
        yield answered.wait() / 0

    monkeypatch.setattr(wakepy.keep, "presenting", refuse)
    window = open_window("mergesort")
    press(window, "F5", "PgDown")
    wait_until(lambda: askers)
    press(window, "PgDown")
    assert window.tab.player.step == 2
    answered.set()
    askers[0].join()
    settle()
    assert (window.notice.text, capfd.readouterr().err) == ("", "")
