"""The live game, by real clicks and keys."""

import subprocess
import sys
import threading
from itertools import count
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from driving import (
    caption,
    choose,
    click,
    click_spot,
    position_of,
    press,
    settle,
    type_into,
    wait,
    wait_until,
)
from recursion_core import compiled
from recursion_core.games.connect4 import opponents
from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.live import Move
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.tracing import Event, Scene
from recursion_desktop.tabs import live_rocking
from recursion_desktop.widgets.controls import TYPING_PAUSE_MS

DRAWN = "455714637617614767242476316455122212535333"


@pytest.fixture
def window(open_window):
    return open_window("connect4")


@pytest.fixture
def two_people(tab):
    choose(tab.player_pickers[1], "Human")
    return tab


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


def hurry(window, *keys):
    """Like `press`, without waiting for anything."""
    for key in keys:
        QTest.keySequence(window.tab.theatre.stage_view, QKeySequence(key))


def button(tab, label):
    click_spot(tab.theatre.stage_view, label)


def on_screen(tab):
    return tab.recording.demo.options.moves[: tab.player.step]


def stage(tab):
    return tab.theatre.stagings[0].stage


def answered(columns, level="medium"):
    """The game in which Red plays these columns."""
    moves = []
    for column in columns:
        moves.append(int(column))
        moves.append(LEVELS[level].reply(moves).column)
    return "".join(map(str, moves))


def take(window, wanted):
    """By the clicker alone."""
    for _ in range(20):
        pointed = window.tab.choices.pointed
        if wanted in (pointed, getattr(pointed, "label", None)):
            press(window, "PgDown")
            return
        press(window, "PgUp")
    pytest.fail(f"{wanted} is not among the choices")


# Playing


def test_a_click_or_a_digit_drops_a_disc_and_the_computer_replies(window, tab):
    click_spot(tab.theatre.stage_view, Move(4))
    press(window, "1")
    assert on_screen(tab) == tab.moves.text() == answered("41")
    reply = LEVELS["medium"].reply([int(move) for move in on_screen(tab)[:3]])
    assert f"4 moves ahead, at {reply.nodes:,} nodes" in caption(tab)
    assert [s.number for s in tab.recording.demo.decisions[4].scores] == [*map(str, reply.scores)]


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
    assert not GameDemo.legal(tab.position)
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
    assert tab.waiting and on_screen(tab) == paused_at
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
    assert (on_screen(tab), tab.game.players[1]) == (answered("4"), "hard")


def test_a_move_made_earlier_in_the_game_replaces_the_rest(window, two_people):
    press(window, *"4453")
    press(window, "Left", "Left", "7")
    assert two_people.game.moves == on_screen(two_people) == "447"
    press(window, "Ctrl+Z")
    assert on_screen(two_people) == "44"
    press(window, "End")
    assert on_screen(two_people) == "4453"


def test_arrows_and_digits_act_in_the_order_pressed(window, two_people):
    hurry(window, "4", "5", "3", "Left", "Left", "7", "1", "Left")
    settle()
    assert (two_people.game.moves, on_screen(two_people)) == ("471", "47")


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


@pytest.mark.parametrize("keys", [["Ctrl+Z"], ["2", "Ctrl+Z"]])
def test_a_late_reply_does_not_land_on_a_changed_game(window, tab, slow_computer, keys):
    hurry(window, "4", *keys, "1")
    slow_computer.set()
    settle()
    assert on_screen(tab) == answered("1")


def test_a_reply_waits_while_the_game_is_stepped_back(window, tab, slow_computer):
    hurry(window, "4")
    wait_until(lambda: on_screen(tab) == "4")
    hurry(window, "Left")
    slow_computer.set()
    settle()
    assert (on_screen(tab), tab.game.moves) == ("", "4")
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


# The clicker, and "Why?"


def test_the_clicker_alone_plays_asks_why_and_starts_again(window, tab):
    take(window, Move(2))
    take(window, "Why?")
    assert tab.scenes == (LEVELS["medium"].scene([2]),)
    press(window, "PgDown", "PgUp", "PgUp")
    assert on_screen(tab) == answered("2")
    while columns := GameDemo.legal(tab.position):
        take(window, Move(columns[0]))
    assert "wins" in caption(tab)
    take(window, "New game")
    assert on_screen(tab) == ""


@pytest.mark.parametrize(("pause", "leaves"), [(0.2, True), (0.5, False)])
def test_rocking_the_clicker_leaves_a_search_at_any_step(window, tab, monkeypatch, pause, leaves):
    clock = SimpleNamespace(monotonic=count(0, pause).__next__)
    monkeypatch.setattr(live_rocking, "time", clock)
    take(window, Move(2))
    take(window, "Why?")
    press(window, *["PgDown"] * 9, "PgUp", "PgUp", "PgUp", "PgDown", "PgDown")
    assert (tab.live, tab.player.step) == (False, 8)
    press(window, "PgUp", "PgDown", "PgUp", "PgDown")
    assert tab.live == leaves
    assert tab.game.moves == answered("2")


def test_the_tab_opens_without_the_solver():
    script = "import sys, recursion_desktop.tabs.connect4.tab; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"recursion_core.compiled", "numba", "numpy"} & set(loaded)


def test_the_clicker_takes_the_column_under_the_mouse(window, tab):
    view = tab.theatre.stage_view
    QTest.mouseMove(view, position_of(view, Move(6)))
    wait_until(lambda: tab.choices.pointed == Move(6), 5)
    press(window, "PgDown")
    assert on_screen(tab) == answered("6")


@pytest.mark.parametrize("way_back", ["Backspace", "button", "off the end"])
def test_why_opens_the_very_search_and_the_game_is_kept(window, tab, way_back):
    press(window, "4")
    press(window, "3")
    game, decision = tab.game, tab.recording.demo.decisions[4]
    button(tab, "Why?")
    assert tab.recording.at(tab.recording.last).count(Event.CALL) == decision.nodes
    assert tab.moves.text() == game.moves[:3]
    choose(tab.search.depth, "2")
    type_into(tab.moves, "77")
    assert tab.scenes[0].options["moves"] == "77"
    press(window, "5")
    if way_back == "button":
        click(tab.to_game)
    else:
        press(window, *(["Backspace"] if way_back == "Backspace" else ["End", "PgDown"]))
    assert tab.game == game and on_screen(tab) == tab.moves.text() == game.moves
    press(window, "Ctrl+Z")
    assert on_screen(tab) == game.moves[:2]


def test_in_a_lesson_the_choices_start_on_continue(window):
    game = Scene("connect4-game").but(moves="44")
    slides = Slide((Scene("mergesort"),)), Slide((game,)), Slide((Scene("queens"),))
    window.lessons.document.open(Lesson("Games", slides))
    conductor = window.lessons.conductor
    conductor.jump(1)
    settle()
    press(window, "PgDown", "PgDown")
    assert (conductor.index, on_screen(window.tab)) == (1, "44")
    take(window, Move(3))
    assert len(on_screen(window.tab)) == 4
    take(window, "Continue")
    assert conductor.index == 2
    press(window, "PgUp")
    press(window, "PgUp", "PgDown")
    assert conductor.index == 0


def test_a_slide_keeps_its_analysis_as_the_game_goes_on(window):
    slide = Slide((Scene("connect4-game").but(moves="44"),), view=View("analysis"), start=2)
    window.lessons.document.open(Lesson("Games", (slide,)))
    window.lessons.conductor.jump(0)
    settle()
    press(window, "4")
    assert len(on_screen(window.tab)) == 4
    assert window.tab.view.stage == stage(window.tab).name == "analysis"


# Perfect play


def test_a_hint_points_at_the_best_column(window, two_people):
    type_into(two_people.moves, "4455")
    button(two_people, "Hint")
    assert "column 3, which wins in 2" in caption(two_people)
    press(window, "PgDown")
    assert on_screen(two_people) == "44553"


def test_the_analysis_follows_the_game(window, two_people):
    view = two_people.theatre.stage_view
    button(two_people, "Analysis")
    assert "column 3: draw; column 4: wins in 21" in view.accessibleDescription()
    press(window, *"4455")
    assert "column 3: wins in 2;" in view.accessibleDescription()
    button(two_people, "Analysis")
    assert "perfect" not in view.accessibleDescription()


def test_perfect_explains_itself_by_the_analysis(window, tab):
    choose(tab.examples_button, "Perfect moves first")
    press(window, "PgDown")
    assert "column 4, which wins in 21" in caption(tab)
    button(tab, "Why?")
    assert (on_screen(tab), stage(tab).name) == ("", "analysis")
    press(window, "Backspace")
    assert (on_screen(tab), stage(tab).name) == ("4", "game")


def test_the_review_finds_the_move_that_lost(window, two_people):
    type_into(two_people.moves, "4434552")
    take(window, "Review")
    take(window, "Losing move")
    assert on_screen(two_people) == "4434"
    assert "Move 4 lost the game. Yellow played column 4" in stage(two_people).conclusion
    press(window, "End")
    take(window, "End review")
    assert stage(two_people).name == "game"


def test_the_game_goes_on_while_the_solver_compiles(window, tab, monkeypatch):
    ready, real = threading.Event(), compiled.load

    def load_slowly(module, what, progress):
        while not ready.wait(0.002):
            progress.report(f"Compiling {what}")
        return real(module, what, progress)

    monkeypatch.setattr(compiled, "load", load_slowly)
    opponents._slot.cache_clear()
    view = tab.theatre.stage_view
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=position_of(view, "Analysis"))
    hurry(window, "4")
    wait_until(lambda: on_screen(tab) == answered("4"))
    pill = tab.advice.loading_pill
    wait_until(lambda: pill.isVisible() and "Compiling" in pill.label.text())
    assert pill.y() > view.mapTo(tab.theatre, view.rect().bottomLeft()).y()
    hurry(window, "Left")
    assert on_screen(tab) == "4"
    ready.set()
    settle()
    assert stage(tab).name == "analysis"
