"""Filling in a tree, and having it checked."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import (
    caption,
    choose,
    click,
    settle,
    type_into,
)
from driving_game_trees import click_node, enter, keys, shown, tips
from recursion_core.lessons.lesson import Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.stages.prepared import prepare_scenes


def test_practice_by_keyboard(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    click(tab.trees.practise)
    enter(tab, "-19", "-2", "5", "-20", "-5")
    assert caption(tab).startswith("✗ A cut is missing at d")
    keys(tab, "X", "Up", "Up")
    enter(tab, "<=")
    assert "is not a number" in tab.notice.text
    enter(tab, "-3")
    assert caption(tab) == "✓ Every value and every cut is right."
    assert not tab.notice.text


def test_the_keys_work_the_model_answer_and_then_return_to_typing(tab):
    type_into(tab.trees.field, "[4, 7]")
    click(tab.trees.practise)
    keys(tab, "PgDown", "Right")
    assert tab.player.step == 2
    keys(tab, "Home")
    enter(tab, "7")
    assert caption(tab) == "✓ Every value is right."


def test_practice_by_mouse_and_the_model_answer(tab):
    practice = tab.trees.practice
    type_into(tab.trees.field, "[[3, 5], [2, 9]]")
    choose(tab.switches, "Alpha-beta")
    click(tab.trees.practise)
    choose(practice.choose, "5")
    click(practice.check)
    assert "a is 3, not 5: Bob moves there and takes the smallest child" in caption(tab)
    choose(practice.choose, "3")
    click_node(tab, 2, 2)
    click(practice.answer)
    assert caption(tab).startswith("Alice picks a")
    click(practice.answer)
    click_node(tab, 2)
    choose(practice.choose, "At most", "≤2")
    choose(practice.choose, "3")
    assert caption(tab) == "✓ Every value and every cut is right."
    click(practice.restart)
    assert not practice.sheet.values
    keys(tab, "Ctrl+Z")
    assert len(practice.sheet.values) == 3


def test_the_zoom_buttons_that_a_moving_pointer_brings_cover_no_leaf(tab):
    view = tab.playback.stage_view
    type_into(tab.trees.field, "[[3, 5], [2, 9]]")
    choose(tab.switches, "Alpha-beta")
    click(tab.trees.practise)
    QTest.mouseMove(tab.window().windowHandle(), view.mapTo(tab.window(), view.rect().center()))
    assert "Zoom" in tips(tab)
    click_node(tab, 2, 2)
    assert tab.trees.practice.sheet.cuts == {(2, 2)}


def test_what_has_just_been_typed_gets_the_next_press(tab):
    tab.trees.field.selectAll()
    QTest.keyClicks(tab.trees.field, "[4, 7]")
    keys(tab, "PgDown")
    assert (shown(tab), tab.player.step) == ("[4, 7]", 1)
    click(tab.trees.edit)
    QTest.keyClicks(tab.trees.editor.field, "9")
    keys(tab, "PgDown")
    assert (shown(tab), tab.player.step) == ("[9, 7]", 1)


def test_a_slide_can_be_a_practice(tab):
    slide = Slide((Scene("game-tree", {"tree": "[4, 7]"}),), view=View(stage="practice"))
    tab.workspace.show_slide(slide, prepare_scenes(slide.scenes, "practice", Progress()))
    tab.workspace.set_presenting(True)
    click_node(tab)
    enter(tab, "7")
    assert caption(tab) == "✓ Every value is right."


def test_a_copied_picture_holds_the_students_sheet(window, tab):
    def copied():
        tab.notice.clear()  # It takes a little room from the stage.
        settle()
        choose(window.menus.edit, "Copy the picture")
        return QApplication.clipboard().image()

    click(tab.trees.practise)
    blank = copied()
    assert copied() == blank
    enter(tab, "3")
    assert copied() != blank
