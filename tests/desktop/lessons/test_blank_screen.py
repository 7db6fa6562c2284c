"""Nothing acts behind the blank screen."""

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import choose, press, settle, wait, wait_until
from recursion_core.lessons.lesson import Slide
from recursion_core.tracing import Scene

GAME = Slide((Scene("connect4-game", {"players": ["human", "human"], "moves": "44"}),))


def commands(menu):
    """With those that a menu lists only as it opens, such as the built-in lessons."""
    menu.aboutToShow.emit()
    for action in menu.actions():
        if action.menu():
            yield from commands(action.menu())
        elif not action.isSeparator():
            yield action


def everything(window):
    lessons, show, tab = window.lessons, window.presentation, window.tab
    return (
        (structs.asdict(window.settings), lessons.lesson, lessons.lesson_player.index),
        (tab.workspace.scenes, tab.workspace.view, tab.player.step, tab.player.playing),
        (show.active, show.shows_controls, show.pen.in_hand, show.ring.isVisible()),
        show.overview,
        [each for each in QApplication.topLevelWidgets() if each.isVisible()],
        (QApplication.clipboard().text(), QApplication.clipboard().image().size()),
    )


def test_every_command_and_every_key_only_brings_the_picture_back(open_lesson):
    window = open_lesson(GAME, GAME)
    press(window, "F5", "PgDown")
    show, before, tried = window.presentation, everything(window), set()
    for menu in window.menus.actions():
        for action in commands(menu.menu()):
            if not action.isEnabled():
                continue
            for key in (None, *action.shortcuts()):
                show.set_blank(True)
                press(window, key) if key else action.trigger()
                settle()
                assert not show.blank.isVisible(), (action.text(), key)
                assert everything(window) == before, (action.text(), key)
            tried.add(action.text())
    assert {"Quit", "Mergesort", "Dark", "4", "Add to lesson", "Keys"} <= tried
    assert len(tried) > len(window.menus.commands)


def test_a_command_that_did_nothing_is_not_ticked(open_window):
    window = open_window("mergesort")
    press(window, "F5", "B")
    choose(window.menus.view, "Theme", "Dark")
    press(window, "B")
    choose(window.menus.view, "Motion")
    ticked = {a.text() for a in commands(window.menus.view) if a.isChecked()}
    assert ticked == {"Code", "Call stack", "Light"}


def test_the_stage_takes_no_keys_or_clicks(open_lesson):
    window = open_lesson(GAME)
    press(window, "F5", "PgDown", "B")
    before = everything(window)
    press(window, "Down", "Return", "Tab", "Return", "+")
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton)
    settle()
    assert (everything(window), window.presentation.blank.isVisible()) == (before, True)
    press(window, "B")
    assert QApplication.focusWidget() is window.tab.playback.stage_view


def test_playing_stops(open_window):
    window = open_window("mergesort")
    press(window, "F5", "Space")
    assert window.tab.player.playing
    press(window, "B")
    assert not window.tab.player.playing


def test_the_computer_waits_with_its_move(open_window):
    window = open_window("connect4")
    game = window.tab.game
    press(window, "F5", "4", "B")
    wait(1)
    assert game.options.moves == "4"
    press(window, "B")
    wait_until(lambda: len(game.options.moves) == 2)
