"""Tic-tac-toe: the game, its tree, and setting up a position."""

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    settle,
    type_into,
    wait_until,
)
from driving_game_trees import keys
from recursion_core.games.live import Move
from recursion_core.games.tictactoe.board import read_board
from recursion_core.tracing import Scene
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.stages.game_trees import grid
from recursion_desktop.stages.game_trees.tictactoe_search import Square


def wait_for_reply(tab):
    wait_until(lambda: not (tab.game.thinking or tab.workspace.loading))
    settle()


def test_playing_by_mouse_key_and_clicker_then_asking_why(tab):
    choose(tab.subject, "Tic-tac-toe game")
    view = tab.playback.stage_view
    click_spot(view, Move(1))
    wait_for_reply(tab)
    keys(tab, "5")
    assert "the centre, is taken" in tab.notice.text
    keys(tab, "9")
    wait_for_reply(tab)
    assert tab.game.options.moves == "1592"
    while tab.choices.pointed != Move(3):
        keys(tab, "PgUp")
    keys(tab, "PgDown")
    wait_for_reply(tab)
    assert caption(tab).endswith("O has three in a row and wins.")
    click_spot(view, "Why?")
    keys(tab, "End")
    assert caption(tab).startswith("O picks the bottom middle")
    keys(tab, "Backspace", "Ctrl+Z")
    assert tab.game.options.moves == "1592"
    click_spot(view, "Game tree")
    assert tab.boards.field.text() == "XO./.O./..X"


def test_the_class_is_not_asked_to_move_when_the_computer_starts(tab):
    choose(tab.examples_button, "Tic-tac-toe: the computer starts")
    assert caption(tab) == "The computer is X, and moves first."
    keys(tab, "PgDown")
    wait_for_reply(tab)
    assert caption(tab).endswith("O is to move.")


def test_a_digit_pressed_on_the_way_back_to_the_game_is_a_move(tab):
    choose(tab.subject, "Tic-tac-toe tree")
    keys(tab, "Backspace", "5")
    wait_for_reply(tab)
    assert tab.game.options.moves == "51"
    assert not tab.notice.text


def test_controls_are_withdrawn_while_another_subject_is_on_its_way(tab):
    def offered():
        return tab.trees.bar.isVisible(), tab.switches.isEnabled()

    tab.workspace.load(Scene("tictactoe-search"))
    assert offered() == (False, False)
    tab.workspace.jobs.cancel()
    assert offered() == (True, True)


def test_an_impossible_draft_is_dropped_on_moving_on(tab):
    choose(tab.examples_button, "Tic-tac-toe: the quickest win")
    keys(tab, "8")
    keys(tab, "9", "PgDown")
    assert tab.boards.field.text() == "XOO/X../.X."
    keys(tab, "Home", "9")
    choose(tab.examples_button, "Tic-tac-toe: a fork")
    assert caption(tab).startswith("X is to move")


def test_a_nearly_empty_board_is_passed_through_without_a_long_recording(tab):
    choose(tab.subject, "Tic-tac-toe tree")
    QTest.mouseClick(tab.boards.clear, LEFT)
    assert tab.playback.stage_view.stage.selected == 0  # At once, while the search is on its way.
    settle()
    assert tab.workspace.recording.last < 100_000
    assert "remembers positions" in caption(tab)
    keys(tab, "5", "1", "1")
    options = tab.workspace.recording.demo.options
    assert (options.board, options.search, options.remember) == ("O../.X./...", "minimax", False)
    choose(tab.switches, "Remember")
    keys(tab, "1", "9", "9")
    assert tab.workspace.recording.demo.options.remember


def test_a_win_is_not_struck_through_before_the_search_finds_it(tab, monkeypatch):
    struck = []
    monkeypatch.setattr(grid, "winning_lines", lambda board: struck.append(board) or ())
    choose(tab.subject, "Tic-tac-toe tree")
    type_into(tab.boards.field, "XOX/OXO/.XO")
    won = read_board("XOX/OXO/XXO")
    for found in (False, True):
        keys(tab, "PgDown")
        tab.playback.stage_view.repaint()
        assert (won in struck) == found


def test_the_current_board_keeps_its_background_in_the_dark(tab):
    tab.window().appearance.set_theme("dark")
    choose(tab.subject, "Tic-tac-toe tree")
    keys(tab, "PgDown")
    view = tab.playback.stage_view
    view.repaint()
    root = view.spot_of(GoTo(1)).rect
    empty_square = view.position_of(root.center() - QPointF(0, 12)).toPoint()
    assert view.grab().toImage().pixelColor(empty_square) == view.theme.card


def test_a_position_is_set_up_by_clicks_through_impossible_ones(tab):
    boards = tab.boards
    choose(tab.subject, "Tic-tac-toe tree")
    type_into(boards.field, "XXX/OOO/...")
    assert "Both X and O" in tab.notice.text
    type_into(boards.field, "XOO/X../...")
    keys(tab, "End")
    click(boards.set_up)
    click_spot(tab.playback.stage_view, Square(9))
    click_spot(tab.playback.stage_view, Square(8))
    assert "X has 4 marks and O has 2" in caption(tab)
    assert tab.workspace.scenes[0].options["board"] == "XOO/X../..X"
    keys(tab, "8", "1", "Ctrl+Z")
    assert tab.workspace.scenes[0].options["board"] == boards.field.text() == "XOO/X../.OX"
    click(boards.play)
    keys(tab, "7")
    assert caption(tab).endswith("X has three in a row and wins.")
