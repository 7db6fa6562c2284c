import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QCursor
from PySide6.QtTest import QTest

from driving import caption, choose, click, press, settle, type_into, wait_until
from recursion_core.lessons.lesson import Slide, View
from recursion_core.tracing import Scene, StepSize
from recursion_desktop.widgets.look import look


def sorting(items, heading="Sorting", **fields):
    return Slide((Scene("mergesort", {"items": items}),), heading, **fields)


def one_step(items):
    return sorting(items, end=0)


def tap(window, *keys):
    """Like `press`, without waiting for workers."""
    for key in keys:
        QTest.keyClick(window, key)


def test_f5_presents_the_tab_and_esc_puts_everything_back(open_window):
    window = open_window("mergesort")
    tab, geometry = window.tab, window.geometry()
    controls = (window.top, window.menuBar(), tab.controls, tab.playback.transport)
    press(window, "PgDown", "PgDown", "F5", "F5")
    assert window.isFullScreen()
    assert not any(widget.isVisible() for widget in controls)
    assert look().scale > 1
    press(window, "PgDown", "Esc", "Esc")
    assert (window.isVisible(), window.isFullScreen(), window.geometry()) == (True, False, geometry)
    assert all(widget.isVisible() for widget in controls)
    assert (look().scale, tab.player.step) == (1, 3)
    click(window.present_button)
    press(window, "Ctrl+3")
    assert window.isFullScreen()
    assert not window.tab.controls.isVisible()


def test_a_clicker_that_sends_esc_and_f5_in_turn_loses_nothing(open_lesson):
    window = open_lesson(sorting("2 1", end=1), sorting("3 1 2", "More"))
    press(window, "F5", "PgDown", "PgDown", "Esc", "PgDown", "F5")
    assert window.tab.player.step == 2
    press(window, "Esc", "End", "PgDown", "F5")
    assert window.lessons.heading_page.isVisible()
    assert window.lessons.heading_page.page.heading == "More"
    assert not window.lessons.panel.isVisible()


@pytest.mark.parametrize("detour", ["new input", "another tab", "the button"])
def test_trying_an_idea_keeps_the_place_and_its_question(open_lesson, detour):
    slide = sorting("5 2 4 7", view=View(predict=True, code=False), start=1, end=2)
    window = open_lesson(slide, sorting("1"))
    tab, player = window.tab, window.tab.player
    press(window, "F5", "PgDown")
    while not player.question:
        press(window, "PgDown")
    step, steps, question = player.step, player.steps, player.question
    press(window, "Esc")
    if detour == "new input":
        type_into(tab.items, "9 8")
    elif detour == "another tab":
        press(window, "Ctrl+3", "Ctrl+2")
    else:
        click(window.lessons.heading_bar.button)
    assert player.steps == range(tab.workspace.recording.last + 1)
    assert (tab.workspace.in_lesson, tab.workspace.view.code) == (False, True)
    press(window, "End", "PgDown")
    assert player.step == tab.workspace.recording.last  # And not the next slide.

    press(window, "F5")
    assert (tab.workspace.scenes, tab.workspace.view, tab.workspace.in_lesson) == (
        slide.scenes,
        slide.view,
        True,
    )
    assert (player.step, player.steps, player.question) == (step, steps, question)
    assert tab.items.text() == "5 2 4 7"


def test_no_press_is_lost_while_a_slide_is_being_recorded(open_lesson, gate):
    window = open_lesson(one_step("1"), one_step("2"), one_step("3"), sorting("4 3 2 1"))
    gate.clear()
    tap(window, *[Qt.Key.Key_PageDown] * 9, Qt.Key.Key_PageUp)
    page = window.lessons.heading_page
    wait_until(lambda: page.busy.isVisible())
    assert (page.page.content.number, page.page.content.count) == (3, 4)
    gate.set()
    settle()
    assert (window.tab.items.text(), window.tab.player.step) == ("4 3 2 1", 4)
    assert not page.isVisible()


def test_neighbours_are_ready_and_far_slides_are_dropped(open_lesson, gate):
    slides = [one_step(str(number)) for number in range(6)]
    window = open_lesson(*slides)
    for _ in range(4):
        press(window, "PgDown")
    slide_cache = window.lessons.lesson_player.slide_cache
    assert [n for n, slide in enumerate(slides) if slide_cache.get(slide)] == [2, 3, 4]
    gate.clear()
    tap(window, Qt.Key.Key_PageDown)
    assert window.tab.items.text() == "4"


def test_a_slide_that_fails_or_is_cancelled_says_so_and_can_be_passed(open_lesson, gate):
    broken = Slide((Scene("queens", {"size": 999}),))
    window = open_lesson(one_step("1"), broken, one_step("3"), one_step("4"))
    page = window.lessons.heading_page
    press(window, "PgDown", "PgDown")
    assert page.isVisible()
    assert "999" in page.complaint
    gate.clear()
    tap(window, Qt.Key.Key_PageDown, Qt.Key.Key_PageDown)
    wait_until(page.busy.isVisible)
    QTest.mouseClick(page.busy.cancel, Qt.MouseButton.LeftButton)
    assert "cancelled" in page.complaint
    gate.set()
    press(window, "PgUp", "PgDown")
    assert (window.tab.items.text(), window.tab.isVisible()) == ("4", True)


def test_keys_do_not_move_the_slide_behind_its_heading(open_lesson):
    window = open_lesson(sorting("2 1", view=View(step_size=StepSize.MILESTONES)))
    press(window, "End", "Space", "Right")
    assert (window.tab.player.step, window.tab.isVisible()) == (0, True)
    assert caption(window.tab).startswith("To sort 2 items")


def test_a_live_game_is_played_and_left_on_two_keys(open_lesson):
    game = Slide((Scene("connect4-game", {"players": ["human", "human"]}),), "Sorting")
    window = open_lesson(one_step("1"), game, one_step("2"))
    lesson_player = window.lessons.lesson_player
    press(window, "F5", "PgDown", "PgDown", "PgUp", "PgDown")  # The choice after Continue is Back.
    assert lesson_player.index == 0
    press(window, "PgDown", "PgUp", "PgUp", "PgDown")  # And after that, column 1.
    press(window, "4")
    press(window, "Esc", "Ctrl+2", "F5")
    assert (lesson_player.index, window.tab.game.options.moves) == (1, "14")
    press(window, "PgDown")
    assert lesson_player.index == 2


def test_the_tab_can_be_presented_while_a_lesson_is_open(open_lesson):
    window = open_lesson(sorting("2 1", end=0), sorting("3"))
    choose(window.menus.lesson, "Present this tab")
    press(window, "PgDown")
    assert (window.isFullScreen(), window.tab.player.step) == (True, 1)
    assert not window.lessons.heading_bar.isVisible()


@pytest.mark.parametrize("key", ["B", "."])
def test_the_screen_blanks_only_while_presenting(open_window, key):
    def is_black():
        image = window.grab().toImage()
        points = (image.rect().topLeft(), image.rect().center(), image.rect().bottomRight())
        return all(image.pixelColor(point) == QColor("black") for point in points)

    window = open_window("mergesort")
    press(window, key)
    assert not is_black()
    press(window, "F5")
    for way_back in (key, "PgDown", "End", "Space", "F5", "Esc"):
        press(window, key)
        assert is_black()
        press(window, way_back)
        assert (is_black(), window.tab.player.step) == (False, 0)


def test_the_ring_follows_the_pointer_and_lets_clicks_through(open_window):
    window, point = open_window("mergesort"), QPoint(300, 400)
    ring = window.presentation.ring
    press(window, "P")
    QCursor.setPos(window.mapToGlobal(point))
    wait_until(lambda: (ring.geometry().center() - point).manhattanLength() <= 2)
    assert ring.isVisible()
    assert window.childAt(point) is window.tab.playback.stage_view
    press(window, "P")
    assert not ring.isVisible()
