"""What is drawn, and what stands beside it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    drag_divider,
    position_of,
    press,
    settle,
    type_into,
)
from driving_graphs import done, link, paste, places
from recursion_core.lessons.lesson import Lesson


def test_an_audience_is_offered_no_edit(window, tab):
    choose(tab.asking.button, "Which edges")
    assert tab.notice.isVisible()
    press(window, "F5")
    assert not tab.notice.isVisible()


def test_a_comparison_takes_the_whole_width(window, tab):
    choose(tab.tools.compare, "A diamond")
    press(window, "End")
    assert not tab.side.isVisible()
    assert caption(tab).startswith("No cycle")
    assert caption(tab, 1).startswith("Wrong")


def test_a_large_graph_opens_on_its_cycle_and_can_be_searched_and_edited(window, tab, view):
    paste(window, "".join(f"n{i}: n{i + 1}\n" for i in range(400)) + "n202: n200\n")
    assert tab.graph.demo.shown.nodes == ["n200", "n201", "n202"]
    type_into(tab.side.search, "N350")
    done()
    assert tab.graph.demo.shown.nodes == [f"n{i}" for i in range(348, 353)]
    before = places(tab)
    link(view, "n352", "n348")
    assert len(tab.graph.demo.groups) == 2
    assert places(tab) == before
    click_spot(view, ("more", "n352"))
    assert "n354" in tab.graph.demo.shown.needs
    click_spot(view, "whole graph")
    assert tab.graph.demo.is_whole


def test_zooming_keeps_nodes_clickable(window, tab, view):
    press(window, "+", "+")
    assert view.zoom > 2
    QTest.mouseClick(
        view, LEFT, Qt.KeyboardModifier.NoModifier, position_of(view, ("node", "core"))
    )
    assert tab.asking.chosen_node == "core"


def test_a_rule_wider_than_the_editor_is_wrapped(tab):
    editor = tab.side.editor
    editor.show_text("application: " + " ".join(f"part{n}" for n in range(12)))
    settle()
    assert editor.document().firstBlock().lineCount() > 1
    assert editor.horizontalScrollBar().maximum() == 0


def test_the_list_of_groups_grows_with_the_window(open_window):
    window = open_window("dependencies")
    window.resize(1920, 1080)
    window.appearance.apply()
    settle()
    groups = window.tab.side.groups
    assert groups.viewport().height() >= groups.sizeHintForRow(0)


@pytest.mark.parametrize("text_scale", [1.0, 1.5])
def test_beside_the_lesson_panel_the_text_takes_the_place_of_the_panels(window, tab, text_scale):
    window.settings.text_scale = text_scale
    window.appearance.apply()
    click(window.lessons.panel_button)
    editor, code = tab.side.editor, tab.playback.code
    assert editor.viewport().width() > editor.fontMetrics().horizontalAdvance("app: ui core log")
    assert not code.isVisible()
    choose(tab.show_button, "The text beside")
    assert code.isVisible()
    choose(tab.show_button, "The text beside")
    click(window.lessons.panel_button)
    assert editor.isVisible()
    assert code.isVisible()


def test_a_slide_keeps_its_panels_until_something_is_tried(window, tab):
    window.lessons.capture.add()
    window.lessons.lesson_player.jump(0)
    done()
    assert (tab.side.isVisible(), tab.playback.stack.isVisible()) == (False, True)
    click(window.lessons.heading_bar.button)
    assert (tab.side.isVisible(), tab.playback.stack.isVisible()) == (True, False)
    window.lessons.document.open(Lesson(""))  # So that closing has nothing to ask.


def test_a_width_set_by_hand_outlasts_presenting(window, tab):
    drag_divider(tab.playback, "beside", 400 - tab.side.width())
    settle()
    before = tab.side.width()
    assert before > 350
    press(window, "F5")
    press(window, "Esc")
    assert tab.side.width() == pytest.approx(before, abs=3)
