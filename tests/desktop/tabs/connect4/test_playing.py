"""The live game, by real clicks and keys."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driving import (
    caption,
    choose,
    click_spot,
    press,
    settle,
    type_into,
    wait,
    wait_until,
)
from driving_connect4 import answered, button, hurry, on_screen
from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.live import Move
from recursion_desktop.widgets.field import TYPING_PAUSE_MS

DRAWN = "455714637617614767242476316455122212535333"


@pytest.fixture
def slow_computer(monkeypatch):
    """The computer does not answer, or notice a cancel, until this event is set."""
    released, real = threading.Event(), GameDemo.choose

    def choose_late(moves, level, progress):
        column = real(moves, level, progress)
        released.wait(30)
        return column

    monkeypatch.setattr(GameDemo, "choose", staticmethod(choose_late))
    yield released
    released.set()


# Playing


def test_a_click_or_a_digit_drops_a_disc_and_the_computer_replies(window, tab):
    click_spot(tab.playback.stage_view, Move(4))
    press(window, "1")
    assert on_screen(tab) == tab.moves.text() == answered("41")
    reply = LEVELS["medium"].reply([int(move) for move in on_screen(tab)[:3]])
    assert caption(tab).startswith(f"Yellow plays column {reply.column}: its estimate")
    assert [s.number for s in tab.workspace.recording.demo.decisions[4].scores] == [
        f"≈{verdict.value}".replace("-", "−") for verdict in reply.verdicts.values()
    ]


def test_a_win_ends_the_game(window, two_people):
    press(window, *"12121212")
    assert on_screen(two_people) == "1212121"
    assert "four in a row and wins" in caption(two_people)
    assert "The game is over" in two_people.notice.text


def test_a_full_board_is_a_draw(window, two_people):
    press(window, *DRAWN)
    assert on_screen(two_people) == DRAWN
    assert "a draw" in caption(two_people)


def test_a_full_column_is_refused_until_the_next_move(window, two_people):
    press(window, *"4444444")
    assert on_screen(two_people) == "444444"
    assert "Column 4 is full" in two_people.notice.text
    press(window, "3")
    assert not two_people.notice.text


def test_the_computer_can_play_either_side_or_both(window, tab):
    choose(tab.player_pickers[1], "Human")
    choose(tab.player_pickers[0], "Easy")
    assert len(on_screen(tab)) == 1
    choose(tab.player_pickers[1], "Beginner")
    game = on_screen(tab)
    assert not GameDemo.legal(tab.game.position)
    press(window, "Ctrl+Z")
    assert on_screen(tab) == game[:-1]
    button(tab, "New game")
    assert on_screen(tab) == game


def test_two_computers_can_be_paused(open_window):
    window = open_window("connect4", motion=True)
    tab = window.tab
    choose(tab.player_pickers[0], "Easy")
    hurry(window, "PgDown")
    settle()
    paused_at = on_screen(tab)
    wait(0.5)
    assert tab.game.waiting and on_screen(tab) == paused_at
    hurry(window, "PgDown")
    wait_until(lambda: len(on_screen(tab)) >= len(paused_at) + 2)


def test_undo_takes_back_a_move_with_its_reply_and_keeps_the_level(window, tab):
    press(window, "4")
    press(window, "3")
    press(window, "Ctrl+Z")
    assert on_screen(tab) == answered("4")
    press(window, "Ctrl+Shift+Z")
    assert on_screen(tab) == answered("43")
    choose(tab.player_pickers[1], "Hard")
    button(tab, "New game")
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert (on_screen(tab), tab.game.options.players[1]) == (answered("4"), "hard")


def test_a_move_made_earlier_in_the_game_replaces_the_rest(window, two_people):
    press(window, *"4453")
    press(window, "Left", "Left", "7")
    assert two_people.game.options.moves == on_screen(two_people) == "447"
    press(window, "Ctrl+Z")
    assert on_screen(two_people) == "44"
    press(window, "End")
    assert on_screen(two_people) == "4453"


def test_arrows_and_digits_act_in_the_order_pressed(window, two_people):
    hurry(window, "4", "5", "3", "Left", "Left", "7", "1", "Left")
    settle()
    assert (two_people.game.options.moves, on_screen(two_people)) == ("471", "47")


# Typing


def test_a_typed_position_is_answered_at_enter_and_not_before(tab):
    tab.moves.setFocus()
    QTest.keyClicks(tab.moves, "4 4 3")
    wait(TYPING_PAUSE_MS / 1000 + 0.1)
    settle()
    assert (on_screen(tab), tab.moves.text()) == ("443", "4 4 3")
    QTest.keyClick(tab.moves, Qt.Key.Key_Return)
    settle()
    assert on_screen(tab) == tab.moves.text() in ("4432", "4435")


def test_an_illegal_position_names_the_move_and_changes_nothing(tab):
    type_into(tab.moves, "4453")
    type_into(tab.moves, "44x")
    assert "Move 3 is “x”" in tab.notice.text
    assert (on_screen(tab), tab.moves.text()) == ("4453", "44x")


def test_an_example_waits_before_giving_its_answer_away(window, tab):
    choose(tab.examples_button, "The trap after 443: the computer")
    assert on_screen(tab) == tab.moves.text() == "443"
    press(window, "PgDown")
    assert on_screen(tab) in ("4432", "4435")
    press(window, "Ctrl+Z")
    assert on_screen(tab) == "443"


# A slow computer


@pytest.mark.parametrize("motion", [False, True])
def test_quick_presses_are_each_answered_in_turn(open_window, motion):
    window = open_window("connect4", motion=motion)
    hurry(window, "1", "7", "PgUp", "PgDown")
    wait_until(lambda: len(on_screen(window.tab)) == 6)
    assert on_screen(window.tab) == answered("175")


@pytest.mark.parametrize(("keys", "kept"), [(["Ctrl+Z"], "1"), (["2", "Ctrl+Z"], "41")])
def test_a_late_reply_does_not_land_on_a_changed_game(window, tab, slow_computer, keys, kept):
    hurry(window, "4", *keys, "1")
    slow_computer.set()
    settle()
    assert on_screen(tab) == answered(kept)


def test_a_reply_waits_while_the_game_is_stepped_back(window, tab, slow_computer):
    hurry(window, "4")
    wait_until(lambda: on_screen(tab) == "4")
    hurry(window, "Left")
    slow_computer.set()
    settle()
    assert (on_screen(tab), tab.game.options.moves) == ("", "4")
    press(window, "Right")
    assert on_screen(tab) == answered("4")


def test_thinking_can_be_cancelled_and_started_again(window, tab, slow_computer):
    hurry(window, "4", "5")
    wait_until(tab.thinking_pill.isVisible)
    QTest.mouseClick(tab.thinking_pill.cancel, Qt.MouseButton.LeftButton)
    slow_computer.set()
    settle()
    assert on_screen(tab) == "4"
    button(tab, "Yellow plays")
    assert on_screen(tab) == answered("4")


def test_a_new_game_clears_refused_moves(open_window):
    tab = open_window("connect4").tab
    type_into(tab.moves, "xyz")
    tab.game.new_game()
    assert (tab.moves.text(), tab.notice.text) == ("", "")
