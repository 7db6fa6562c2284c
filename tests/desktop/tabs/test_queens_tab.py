import pytest
from PySide6.QtTest import QTest

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    position_of,
    press,
    settle,
    type_into,
    wait_until,
)
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.stages.queens.gallery import GoToSolution


@pytest.fixture
def window(open_window):
    return open_window("queens")


def queens(tab):
    return tab.workspace.recording.demo.position(tab.playback.now).queens


def spots(view, kind):
    view.repaint()
    return [spot for spot in view.spots if type(spot.key) is kind]


def test_the_clicker_walks_four_queens(window, tab, view):
    press(window, *["PgDown"] * 5)
    assert caption(tab) == "(0, 1) is guarded by the queen on (0, 0), along a row."
    press(window, "Ctrl+Right")
    assert queens(tab) == ((1, 0), (3, 1), (0, 2), (2, 3))
    assert "(0, 2) and (2, 3)" in view.accessibleDescription()


def test_bad_input_keeps_the_picture(window, tab):
    type_into(tab.size_field, "3")
    press(window, "End")
    for text in ("0", "500", "", "eight"):
        type_into(tab.size_field, text)
        assert "from 1 to 20" in tab.notice.text
        assert "3 × 3 board has no solution" in caption(tab)


def test_queens_are_placed_by_hand_and_the_search_goes_on_from_them(window, tab, view):
    click_spot(view, (0, 2))
    click_spot(view, (1, 3))
    assert "(0, 2) and (1, 3) share a diagonal" in caption(tab)
    click(tab.search)
    assert "cannot start" in tab.notice.text
    click_spot(view, (1, 3))
    assert queens(tab) == ((0, 2),)
    click(tab.search)
    press(window, "End")
    assert "1\xa03\xa00\xa02" in caption(tab)
    assert not tab.search.isVisible()


def test_queens_are_placed_by_keys_and_the_clicker_starts_the_search(window, tab):
    click(tab.place)
    press(window, "Down", "Down", "Down", "Alt+Right", "Alt+Right", "Alt+Right", "Return")
    assert queens(tab) == ((2, 3),)
    press(window, "PgDown")
    press(window, "End")
    assert "1\xa03\xa00\xa02" in caption(tab)


def test_quick_clicks_all_count_and_can_be_undone(window, tab, view):
    solution = ((1, 0), (3, 1), (0, 2), (2, 3))
    for position in [position_of(view, square) for square in solution[:3]]:
        QTest.mouseClick(view, LEFT, pos=position)
    settle()
    click_spot(view, solution[3])
    assert caption(tab) == "Solved by hand: 1\xa03\xa00\xa02 is a solution."
    click_spot(view, (0, 0))
    assert "only 4 queens" in tab.notice.text
    click(tab.clear)
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert queens(tab) == solution[:3]
    press(window, "Ctrl+Shift+Z")
    assert queens(tab) == solution
    type_into(tab.size_field, "3")
    assert queens(tab) == ((1, 0), (0, 2))


def test_a_stray_click_does_not_end_a_search(window, tab, view):
    press(window, "PgDown", "PgDown")
    click_spot(view, (3, 3))
    assert (tab.player.step, queens(tab)) == (2, ())


def test_predict_is_answered_on_the_board(window, tab, view):
    click(tab.tools.predict)
    press(window, *["PgDown"] * 5)
    assert caption(tab) == "Where does the next queen land in column 1?"
    click_spot(view, (2, 1))
    assert caption(tab).startswith("✓ Right. (2, 1) is the first square")
    assert queens(tab) == ((0, 0), (2, 1))


def test_the_gallery_shows_only_what_is_found_and_leads_to_it(window, tab, view):
    choose(tab.examples_button, "Every solution for eight")
    press(window, "Ctrl+Right", "Ctrl+Right")
    assert len(spots(view, GoToSolution)) == 2
    press(window, "End")
    choose(tab.tools.view, "symmetry")
    assert view.accessibleDescription().startswith("92 solutions in 12 families")
    assert len({spot.key for spot in spots(view, GoToSolution)}) == 12
    choose(tab.tools.view, "gallery")
    click_spot(view, spots(view, GoToSolution)[91].key)
    assert "solution 92 is 7\xa03\xa00\xa02\xa05\xa01\xa06\xa04" in caption(tab)
    assert view.stage.name == "board"


def test_every_page_of_a_long_gallery_can_be_reached(window, tab, view):
    choose(tab.goal, "All")
    type_into(tab.size_field, "9")
    press(window, "End")
    choose(tab.tools.view, "gallery")
    for way in ("Go back", "Go on"):
        seen = {spot.key for spot in spots(view, GoToSolution)}
        while buttons := [spot for spot in spots(view, GoTo) if spot.tip.startswith(way)]:
            click_spot(view, buttons[0].key)
            seen |= {spot.key for spot in spots(view, GoToSolution)}
        assert len(seen) == 352


def test_a_pair_survives_a_new_size(window, tab):
    choose(tab.tools.compare, "Correct against: The queen is not removed")
    type_into(tab.size_field, "6")
    press(window, "End")
    assert "1\xa03\xa05\xa00\xa02\xa04" in caption(tab)
    assert caption(tab, side=1).startswith("Wrong")


def test_past_the_step_limit_the_result_is_offered(tab):
    choose(tab.goal, "All")
    type_into(tab.size_field, "12")
    click(tab.notice.button)
    assert "14,200 solutions" in tab.notice.text


def test_count_mode_can_be_cancelled_and_left(tab, view):
    choose(tab.goal, "Count")
    type_into(tab.size_field, "10")
    assert caption(tab).startswith("N = 10 has 724 solutions")
    assert view.stage.name == "growth"

    tab.size_field.setText("18")
    QTest.keyClick(tab.size_field, "\r")
    wait_until(tab.busy.isVisible)
    click(tab.busy.cancel)
    assert caption(tab).startswith("N = 10 has")
    assert tab.size_field.text() == "10"

    choose(tab.goal, "First")
    assert tab.workspace.recording.title == "10 queens, first solution"


def test_a_board_too_large_to_count_stays_on_screen(tab):
    type_into(tab.size_field, "19")
    choose(tab.goal, "Count")
    assert "from 1 to 18" in tab.notice.text
    assert tab.goal.text() == "First solution"


def test_undo_brings_back_queens_that_an_example_replaced(window, tab, view):
    click_spot(view, (1, 0))
    choose(tab.examples_button, "Eight queens")
    press(window, "Ctrl+Z")
    assert (queens(tab), tab.size_field.text()) == (((1, 0),), "4")


def test_an_empty_board_for_placing_has_no_step_that_does_nothing(tab):
    click(tab.place)
    assert not tab.forward()


def test_the_gallery_does_not_call_what_broken_code_accepts_solutions(window, tab, view):
    choose(tab.goal, "All")
    choose(tab.tools.break_it, "Diagonals")
    for name in ("gallery", "symmetry"):
        choose(tab.tools.view, name)
        press(window, "End")
        assert view.accessibleDescription().startswith("24 boards")


def test_quick_presses_start_the_search_and_step_through_it(window, tab, view):
    click_spot(view, (1, 0))
    press(window, "PgDown", "PgDown", "PgDown")
    assert (tab.workspace.recording.demo.placing, tab.player.step) == (False, 2)
