import json
import sys
from functools import partial

import pytest
from PySide6.QtGui import QAccessible, QFontMetrics, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from driving import caption, choose, press, settle, wait
from recursion_core.tracing import Scene
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.shell.app import report_errors_in
from recursion_desktop.shell.key_sheet import KeySheet
from recursion_desktop.shell.window import Window
from recursion_desktop.tabs.catalogue import TABS
from recursion_desktop.widgets import notices
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.painted import Painted
from recursion_desktop.workspace.settings import Settings, data_folder, load_settings

CONTROLS = (QAbstractButton, QLineEdit, QPlainTextEdit, QSlider, QAbstractItemView)


def showing(window, *kinds):
    return [w for w in window.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]


def test_each_tab_opens_on_an_example_paused_at_its_first_step(open_window):
    window = open_window("mergesort")
    for number, name in enumerate(TABS, start=1):
        press(window, f"Ctrl+{number}")
        assert window.tab is window.tabs[name]
        assert (window.tab.player.step, window.tab.player.playing) == (0, False)
        assert caption(window.tab)
        assert not window.tab.notice.is_error


def test_the_look_and_the_panels_are_remembered(open_window):
    window = open_window("queens", size=(800, 600))
    choose(window.menus.view, "Theme", "Dark")
    choose(window.menus.view, "Call stack")
    press(window, "Ctrl++")
    window.close()
    again = open_window(None)
    assert (again.settings.tab, look().theme, look().scale) == ("queens", THEMES["dark"], 1.15)
    assert again.tab.playback.code.isVisible()
    assert not again.tab.playback.stack.isVisible()


def test_the_window_opens_where_it_was_left(open_window):
    window = open_window("queens", size=(800, 600))
    window.close()
    again = Window()
    assert again.height() == 600
    again.close()
    again.deleteLater()


@pytest.mark.parametrize(
    "saved",
    [b"", b"\xff\xfe{", b"[1]", b"[" * 10**5, b'{"theme": "pink", "text_scale": 99, "code": 3}'],
    ids=range(5),
)
def test_damaged_settings_fall_back_to_the_defaults(saved):
    data_folder().mkdir()
    (data_folder() / "settings.json").write_bytes(saved)
    assert load_settings() == Settings()


def test_one_damaged_setting_does_not_lose_the_others():
    data_folder().mkdir()
    (data_folder() / "settings.json").write_text(json.dumps({"theme": "dark", "motion": "yes"}))
    assert load_settings() == Settings(theme="dark")


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(("name", "least"), [("light", 5), ("dark", 5), ("high contrast", 7)])
def test_every_colour_of_text_stands_out(name, least):
    theme = THEMES[name]
    for colour in (theme.text, theme.finished, theme.active, theme.done, theme.conflict):
        assert min(contrast(colour, theme.card), contrast(colour, theme.window)) >= least
    assert contrast(theme.on_looking, theme.looking) >= least
    assert contrast(theme.line, theme.card) >= 3


@pytest.mark.parametrize("name", TABS)
def test_every_control_has_a_name_and_can_be_reached_by_tab(open_window, name):
    window = open_window(name)
    reached = set()
    for _ in range(60):
        press(window, "Tab")
        reached.add(QApplication.focusWidget())
    for widget in showing(window, *CONTROLS, Painted):
        said = QAccessible.queryAccessibleInterface(widget).text
        assert said(QAccessible.Text.Name), widget
        assert "</p>" not in said(QAccessible.Text.Description), widget
    assert {w for w in showing(window, *CONTROLS) if w.isEnabled()} <= reached
    assert window.tab.playback.stage_view in reached
    assert window.tab.playback.stage_view.accessibleDescription()


def test_tab_goes_through_the_window_as_it_is_read(open_window):
    window = open_window("mergesort")
    tab, visited = window.tab, []
    window.present_button.setFocus()
    while (press(window, "Tab") or QApplication.focusWidget()) is not window.present_button:
        visited.append(QApplication.focusWidget())
    transport = tab.playback.transport
    landmarks = [tab.examples_button, tab.items, tab.tools.predict, tab.playback.stage_view]
    landmarks += [transport.first, transport.play, transport.scrubber, transport.speed]
    assert [widget for widget in visited if widget in landmarks] == landmarks
    press(window, "Shift+Tab")
    assert QApplication.focusWidget() is visited[-1]


def test_captions_are_announced_and_the_stage_describes_each_step(open_window, monkeypatch):
    window, said = open_window("mergesort"), []
    monkeypatch.setattr(
        notices.QAccessible, "updateAccessibility", lambda e: said.append(e.message())
    )
    before = window.tab.playback.stage_view.accessibleDescription()
    press(window, "PgDown")
    assert said == [caption(window.tab)]
    assert window.tab.playback.stage_view.accessibleDescription() != before


@pytest.mark.parametrize("name", TABS)
@pytest.mark.parametrize("larger", [0, 3])
def test_controls_fit_a_small_projector_at_any_text_size(open_window, name, larger):
    window = open_window(name)
    press(window, *["Ctrl++"] * larger)
    wait(0.15)
    assert window.size().toTuple() == (1024, 768)
    assert window.tab_set.bar.width() >= window.tab_set.bar.sizeHint().width()
    controls = showing(window, *CONTROLS)
    rects = [w.rect().translated(w.mapTo(window, w.rect().topLeft())) for w in controls]
    for place, (widget, rect) in enumerate(zip(controls, rects, strict=True)):
        assert window.rect().contains(rect), widget
        assert not any(rect.intersects(other) for other in rects[:place]), widget
        if isinstance(widget, QAbstractButton):
            assert QFontMetrics(widget.font()).horizontalAdvance(widget.text()) < widget.width()


def test_f1_lists_the_keys(open_window):
    window = open_window("mergesort")
    press(window, "F1")
    assert window.findChild(KeySheet).isVisible()


def test_a_stage_that_fails_is_one_logged_line_and_the_rest_goes_on(
    open_window, monkeypatch, caplog, qtbot
):
    window = open_window("mergesort")
    monkeypatch.setattr(sys, "excepthook", None)
    report_errors_in(window)
    window.tab.playback.stage_view.stage.paint = partial(divmod, 1)
    press(window, "PgDown")
    window.tab.playback.stage_view.update()
    qtbot.wait(300)  # In an event loop, as the app runs: PySide6 6.8 drops the error otherwise.
    wait(0.1)
    assert "TypeError" in window.notice.text
    assert (data_folder() / "log.txt").read_text("utf-8").count("Traceback") == 1
    press(window, "Ctrl+3", "PgDown")
    settle()
    assert window.tab.player.step == 1
    caplog.clear()


@pytest.mark.parametrize("number", range(1, 7))
@pytest.mark.parametrize("key", ["Ctrl+Z", "Ctrl+Shift+Z", "PgDown", "End", "Backspace", "4"])
def test_a_key_pressed_before_a_tabs_first_picture_does_no_harm(open_window, number, key):
    window = open_window("mergesort" if number != 2 else "queens")
    tab = window.show_tab(list(TABS)[number - 1])
    [action] = [a for a in window.actions() if QKeySequence(key) in a.shortcuts()]
    action.trigger()  # With no turn of the event loop, in which the picture could arrive.
    settle()
    assert tab.workspace.scenes
    assert not tab.notice.is_error


def test_a_control_of_a_demo_that_is_being_left_changes_nothing(open_window):
    tab = open_window("connect4").tab
    tab.workspace.load(Scene("connect4-search"))
    settle()
    tab.return_to_game()
    tab.workspace.change(depth=2)
    settle()
    assert [scene.demo for scene in tab.workspace.scenes] == ["connect4-game"]


@pytest.mark.parametrize("name", ["connect4", "game_trees"])
def test_choosing_minimax_leaves_a_mistake_in_alpha_and_beta_behind(open_window, name):
    tab = open_window(name).tab
    right = Scene("connect4-search" if name == "connect4" else "game-tree", {"search": "alphabeta"})
    for scenes in ([right.broken("window")], [right, right.broken("window")]):
        tab.workspace.load(*scenes)
        settle()
        choose(tab.search.switches if name == "connect4" else tab.switches, "Minimax")
        assert [(s.options["search"], s.mistake) for s in tab.workspace.scenes] == [
            ("minimax", None)
        ]


def test_the_lesson_panel_leaves_the_stage_its_room_at_the_largest_text(open_window):
    window = open_window("mergesort")
    press(window, *["Ctrl++"] * 3)
    room = window.tab.width() / look().scale
    press(window, "Ctrl+Shift+L")
    assert window.tab.width() / look().scale >= room
    press(window, "Ctrl+Shift+L")
    assert look().scale == 1.5


@pytest.mark.parametrize("name", TABS)
@pytest.mark.parametrize("size", [(0, 0), (400, 0), (0, 300), (400, 3)])
def test_a_stage_squeezed_to_nothing_still_takes_keys_and_paints(open_window, name, size):
    window = open_window(name)
    view = window.tab.playback.stage_view
    view.setFixedSize(*size)
    view.title = "As in a comparison"
    for key in ("+", "-", "0", "Down", "Ctrl+Shift+Left", "Delete", "F2", "N"):
        QTest.keySequence(view, QKeySequence(key))
        view.repaint()
    settle()
    assert window.tab.workspace.recording and not window.notice.is_error
