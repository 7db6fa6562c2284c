"""The shared player and teaching tools, driven through the Mergesort tab."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import caption, choose, click, click_spot, press, settle, type_into, wait, wait_until
from recursion_core.tracing import Event
from recursion_desktop.drawing.stage import GoTo


@pytest.fixture
def window(open_window):
    return open_window("mergesort")


@pytest.fixture
def tab(window):
    return window.tab


def test_keys_step_and_stop_at_the_ends(window, tab):
    visited = []
    for key in ("Left", "Right", "PgDown", "PgUp", "End", "Right", "Home"):
        press(window, key)
        visited.append(tab.player.step)
    assert visited == [0, 1, 2, 1, 86, 86, 0]


def test_buttons_and_the_scrubber_move_the_same_player(tab):
    transport = tab.playback.transport
    click(transport.last)
    click(transport.back)
    assert transport.position.text() == "85 / 86"
    scrubber = transport.scrubber
    QTest.mouseClick(scrubber, Qt.MouseButton.LeftButton, pos=QPoint(scrubber.width() // 2, 10))
    assert tab.player.step == 43


def test_stepping_over_skips_a_whole_call_both_ways(window, tab):
    press(window, "Right", "Right", "Shift+Right")
    assert caption(tab) == "The call on the left half returns [2ᵃ, 4, 5, 7]."
    press(window, "Shift+Left")
    assert caption(tab) == "Sort the left half: [5, 2ᵃ, 4, 7]."


def test_milestones_are_the_finished_merges(window, tab):
    sizes = []
    for _ in range(7):
        press(window, "Ctrl+Right")
        sizes.append(len(tab.playback.now.value))
    assert sizes == [2, 2, 4, 2, 2, 4, 8]
    press(window, "Ctrl+Left")
    assert len(tab.playback.now.value) == 4


def test_a_step_of_calls_visits_every_call_and_return_and_nothing_else(window, tab):
    choose(tab.playback.transport.step_size, "calls")
    events = []
    while not tab.player.at_end:
        press(window, "PgDown")
        events.append(tab.playback.now.event)
    assert (events.count(Event.CALL), events.count(Event.RETURN), len(events)) == (22, 22, 45)


def test_space_plays_to_the_end_and_then_pauses(window, tab):
    choose(tab.playback.transport.speed, "100×")
    press(window, "Space")
    wait_until(lambda: not tab.player.playing)
    assert tab.player.at_end


def test_no_press_is_lost_to_a_glide(open_window):
    window = open_window("mergesort", motion=True)
    for _ in range(9):
        QTest.keyClick(window.tab.playback.stage_view, Qt.Key.Key_PageDown)
    assert (window.tab.player.step, window.tab.player.gliding) == (9, True)


def test_a_field_keeps_its_keys_but_not_the_clicker(window, tab):
    tab.items.setFocus()
    press(window, "End", "Space", "1", "Left", "Home")
    assert (tab.items.text()[-3:], tab.player.step) == ("6 1", 0)
    press(window, "Return")
    tab.items.setFocus()
    press(window, "PgDown", "PgDown")
    assert (tab.items.text()[-3:], tab.player.step) == ("6 1", 2)


def test_the_clicker_steps_even_with_a_menu_open(window, tab):
    menu = tab.examples_button.menu()
    menu.aboutToShow.emit()
    QTest.keyClick(menu, Qt.Key.Key_PageDown)
    settle()
    assert tab.player.step == 1


def test_nothing_is_painted_while_paused(window, tab):
    class Watcher(QObject):
        paints = 0

        def eventFilter(self, watched, event):
            self.paints += event.type() is QEvent.Type.Paint
            return False

    press(window, "PgDown")
    wait(0.3)
    watcher = Watcher()
    QApplication.instance().installEventFilter(watcher)
    wait(0.3)
    idle = watcher.paints
    press(window, "PgDown")
    QApplication.instance().removeEventFilter(watcher)
    assert idle == 0 < watcher.paints


def ask(window):
    click(window.tab.tools.predict)
    while not window.tab.player.question:
        press(window, "PgDown")
    return window.tab.player.question


def test_predict_asks_before_the_step_and_the_clicker_reveals_why(window, tab):
    ask(window)
    assert caption(tab) == "Which item goes next?"
    assert tab.playback.now.count("compare") == 0
    press(window, "PgUp")
    assert caption(tab).startswith("Both halves are back")
    press(window, "PgDown", "PgDown")
    assert caption(tab) == "5 is greater than 2ᵃ, so 2ᵃ from the right half goes next."


@pytest.mark.parametrize(("guess", "verdict"), [(0, "✗ Not “5”."), (1, "✓ Right.")])
def test_a_click_on_the_stage_answers(window, tab, guess, verdict):
    click_spot(tab.playback.stage_view, ask(window).choices[guess].spot)
    assert caption(tab).startswith(verdict)


def test_the_keyboard_can_answer_too(window, tab):
    ask(window)
    press(window, "Down", "Alt+Right", "Return")
    assert caption(tab).startswith("✓ Right.")


def test_playing_stops_at_a_question(window, tab):
    click(tab.tools.predict)
    choose(tab.playback.transport.speed, "1,000×")
    press(window, "Space")
    wait_until(lambda: not tab.player.playing)
    assert tab.player.question
    assert tab.playback.now.count("compare") == 0


def test_compare_shares_one_transport_and_finds_the_first_difference(window, tab):
    choose(tab.tools.compare, "Any two", "Correct", "against: < for <=")
    click(tab.tools.difference)
    assert "keep their order" in caption(tab, 0)
    assert "jumps ahead" in caption(tab, 1)
    type_into(tab.items, "3 1 2")
    click(tab.tools.difference)
    assert tab.notice.text == "The two runs never differ."
    choose(tab.tools.compare, "Stop comparing")
    assert not tab.playback.stage_views[1].isVisible()


def test_the_shorter_of_a_pair_waits(window, tab):
    choose(tab.tools.compare, "Sorted against worst case")
    press(window, "End", "Left")
    assert caption(tab, 0).startswith("Sorted")
    assert [bar.counters[:14] for bar in tab.playback.captions] == [
        "12 comparisons",
        "17 comparisons",
    ]


def test_a_mistake_outlasts_an_edit_of_the_input(window, tab):
    choose(tab.tools.break_it, "Remainder")
    type_into(tab.items, "9 8")
    press(window, "End")
    assert caption(tab) == "Wrong: only 1 of 2 items came back, without 9."


def test_the_call_tree_hides_the_future_and_a_click_goes_to_a_call(window, tab):
    choose(tab.tools.view, "call tree")
    view, calls = tab.playback.stage_view, tab.workspace.recording.trace.steps("call", "mergesort")
    tab.player.seek(calls[5])
    view.repaint()
    assert sorted(spot.key.step for spot in view.spots if isinstance(spot.key, GoTo)) == list(
        calls[:6]
    )
    click_spot(view, GoTo(calls[2]))
    assert tab.player.step == calls[2]


def test_zoom_and_pan(window, tab):
    choose(tab.tools.view, "call tree")
    view = tab.playback.stage_view
    press(window, "+")
    assert view.area.width() == pytest.approx(view.bounds.width() * 1.5)
    before = view.origin
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(200, 200))
    QTest.mouseMove(view, QPoint(160, 170))
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(160, 170))
    assert (view.origin - before).toPoint() == QPoint(40, 30)
    press(window, "0")
    assert view.area == view.bounds


def test_back_from_an_answer_is_its_question(window, tab):
    question = ask(window)
    press(window, "PgDown", "PgUp")
    assert tab.player.question == question


def test_in_a_view_without_the_choices_they_are_buttons(window, tab):
    choose(tab.tools.view, "call tree")
    click_spot(tab.playback.captions[0], ask(window).answer)
    assert caption(tab).startswith("✓ Right.")


def test_presses_made_just_after_typing_step_the_new_input(window, tab):
    tab.items.setFocus()
    tab.items.selectAll()
    QTest.keyClicks(tab.items, "9 8")
    press(window, "PgDown", "PgDown")
    assert caption(tab) == "Split into [9] and [8]."


def test_a_view_chosen_while_input_is_loading_shows_that_input(tab):
    tab.workspace.change(items="9 8")
    choose(tab.tools.view, "bars")
    assert (tab.workspace.recording.demo.labels, tab.playback.stage_view.stage.name) == (
        ["9", "8"],
        "bars",
    )


def test_undo_and_redo_go_through_the_inputs(window, tab):
    type_into(tab.items, "9 8")
    click(tab.shuffle)
    press(window, "Ctrl+Z")
    assert tab.items.text() == "9 8"
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert tab.items.text() == "5 2 4 7 1 3 2 6"
    press(window, "Ctrl+Shift+Z")
    assert tab.workspace.recording.demo.labels == ["9", "8"]
