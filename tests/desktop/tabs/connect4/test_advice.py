"""What perfect play adds to a game: hints, the analysis and the review."""

import threading

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driving import (
    caption,
    choose,
    position_of,
    press,
    settle,
    type_into,
    wait_until,
)
from driving_connect4 import answered, button, hurry, on_screen, stage, take
from recursion_core import compiled
from recursion_core.games.connect4 import opponents


def test_a_hint_points_at_the_best_column(window, two_people):
    type_into(two_people.moves, "4455")
    button(two_people, "Hint")
    assert "column 3, which wins in 2" in caption(two_people)
    press(window, "PgDown")
    assert on_screen(two_people) == "44553"


def test_the_analysis_follows_the_game(window, two_people):
    view = two_people.playback.stage_view
    button(two_people, "Analysis")
    assert "column 3: draw; column 4: wins in 21" in view.accessibleDescription()
    press(window, *"4455")
    assert "column 3: wins in 2;" in view.accessibleDescription()
    button(two_people, "Analysis")
    assert "perfect" not in view.accessibleDescription()


def test_perfect_explains_itself_by_the_analysis(window, tab):
    choose(tab.examples_button, "Perfect moves first")
    press(window, "PgDown")
    assert "column 4 and wins in 21 moves" in caption(tab)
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
    view = tab.playback.stage_view
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=position_of(view, "Analysis"))
    hurry(window, "4")
    wait_until(lambda: on_screen(tab) == answered("4"))
    pill = tab.advice.loading_pill
    wait_until(lambda: pill.isVisible() and "Compiling" in pill.label.text())
    assert pill.y() > view.mapTo(tab.playback, view.rect().bottomLeft()).y()
    hurry(window, "Left")
    assert on_screen(tab) == "4"
    ready.set()
    settle()
    assert stage(tab).name == "analysis"
