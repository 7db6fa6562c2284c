"""The live game by clicker, and "Why?"."""

import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import pytest
from PySide6.QtTest import QTest

from driving import (
    caption,
    choose,
    click,
    position_of,
    press,
    settle,
    type_into,
    wait_until,
)
from driving_connect4 import answered, button, on_screen, stage, take
from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.live import Move
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.tracing import Event, Scene
from recursion_desktop.tabs.live import rocking


def test_the_clicker_alone_plays_asks_why_and_starts_again(window, tab):
    take(window, Move(2))
    take(window, "Why?")
    search = LEVELS["medium"].scene([2])
    assert tab.workspace.scenes == (Scene("connect4-verdicts", search.options),)
    press(window, *["PgDown"] * 8)
    assert tab.workspace.scenes == (search,)
    press(window, "PgDown", "PgDown", "PgUp", "PgUp", "PgUp")
    assert on_screen(tab) == answered("2")
    while columns := GameDemo.legal(tab.game.position):
        take(window, Move(columns[0]))
    assert "wins" in caption(tab)
    take(window, "New game")
    assert on_screen(tab) == ""


@pytest.mark.parametrize(("pause", "leaves"), [(0.2, True), (0.5, False)])
def test_rocking_the_clicker_leaves_a_search_at_any_step(window, tab, monkeypatch, pause, leaves):
    clock = SimpleNamespace(monotonic=count(0, pause).__next__)
    monkeypatch.setattr(rocking, "time", clock)
    take(window, Move(2))
    take(window, "Why?")
    button(tab, "Step through the search")
    press(window, *["PgDown"] * 9, "PgUp", "PgUp", "PgUp", "PgDown", "PgDown")
    assert (tab.game.live, tab.player.step) == (False, 8)
    press(window, "PgUp", "PgDown", "PgUp", "PgDown")
    assert tab.game.live == leaves
    assert tab.game.options.moves == answered("2")


def test_why_opens_on_the_block_and_refutes_one_column_a_press(window, tab):
    for key in "435":
        press(window, key)
    assert caption(tab) == "Yellow blocks column 6, where Red would make four in a row."
    button(tab, "Why?")
    assert "column 1: loses in 1" in tab.playback.stage_view.accessibleDescription()
    for column in (1, 2, 3, 4, 5, 7):
        press(window, "PgDown")
        assert caption(tab).startswith(f"Column {column} loses: it leaves column 6 open")


def test_presenting_shows_an_extra_button_only_when_the_clicker_comes_to_it(window, tab):
    def buttons():
        tab.playback.stage_view.repaint()
        return [spot.key for spot in tab.playback.stage_view.spots if isinstance(spot.key, str)]

    press(window, "4")
    tab.workspace.set_presenting(True)
    assert buttons() == ["Why?"]
    press(window, *["PgUp"] * 5)
    assert buttons() == ["Hint", "Why?"]
    take(window, "Undo")
    assert on_screen(tab) == ""


def test_the_tab_opens_without_the_solver():
    script = "import sys, recursion_desktop.tabs.connect4.tab; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"recursion_core.compiled", "numba", "numpy"} & set(loaded)


def test_the_clicker_takes_the_column_under_the_mouse(window, tab):
    view = tab.playback.stage_view
    QTest.mouseMove(view, position_of(view, Move(6)))
    wait_until(lambda: tab.choices.pointed == Move(6), 5)
    press(window, "PgDown")
    assert on_screen(tab) == answered("6")


@pytest.mark.parametrize("way_back", ["Backspace", "button", "off the end"])
def test_why_opens_the_very_search_and_the_game_is_kept(window, tab, way_back):
    press(window, "4")
    press(window, "3")
    game, decision = tab.game.options, tab.workspace.recording.demo.decisions[4]
    button(tab, "Why?")
    assert caption(tab) == decision.reason
    button(tab, "Step through the search")
    assert (
        tab.workspace.recording.at(tab.workspace.recording.last).count(Event.CALL) == decision.nodes
    )
    assert tab.moves.text() == game.moves[:3]
    choose(tab.search.depth, "2")
    type_into(tab.moves, "77")
    assert tab.workspace.scenes[0].options["moves"] == "77"
    press(window, "5")
    if way_back == "button":
        click(tab.to_game)
    else:
        press(window, *(["Backspace"] if way_back == "Backspace" else ["End", "PgDown"]))
    assert tab.game.options == game and on_screen(tab) == tab.moves.text() == game.moves
    press(window, "Ctrl+Z")
    assert on_screen(tab) == game.moves[:2]


def test_in_a_lesson_the_choices_start_on_continue(window):
    game = Scene("connect4-game").but(moves="44")
    slides = Slide((Scene("mergesort"),)), Slide((game,)), Slide((Scene("queens"),))
    window.lessons.document.open(Lesson("Games", slides))
    lesson_player = window.lessons.lesson_player
    lesson_player.jump(1)
    settle()
    press(window, "PgDown", "PgDown")
    assert (lesson_player.index, on_screen(window.tab)) == (1, "44")
    take(window, Move(3))
    assert len(on_screen(window.tab)) == 4
    take(window, "Continue")
    assert lesson_player.index == 2
    press(window, "PgUp")
    press(window, "PgUp", "PgDown")
    assert lesson_player.index == 0


def test_a_slide_keeps_its_analysis_as_the_game_goes_on(window):
    slide = Slide((Scene("connect4-game").but(moves="44"),), view=View("analysis"), start=2)
    window.lessons.document.open(Lesson("Games", (slide,)))
    window.lessons.lesson_player.jump(0)
    settle()
    press(window, "4")
    assert len(on_screen(window.tab)) == 4
    assert window.tab.workspace.view.stage == stage(window.tab).name == "analysis"
