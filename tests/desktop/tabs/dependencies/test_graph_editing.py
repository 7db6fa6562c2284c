"""Typing a graph, and editing its drawing."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    position_of,
    press,
    type_into,
    wait_until,
)
from driving_graphs import append, done, drag, edges, link, places, text


def test_typing_adds_an_edge_after_a_pause_and_the_picture_holds_still(window, tab):
    before = places(tab)
    append(window, "log -> app")
    wait_until(lambda: ("log", "app") in edges(tab))
    assert places(tab) == before
    press(window, "Ctrl+Z")
    done()
    assert "log -> app" not in text(tab)
    assert ("log", "app") not in edges(tab)


def test_a_malformed_line_is_named_and_marked_and_nothing_is_lost(window, tab, view):
    before = edges(tab)
    append(window, "log ->")
    press(window, "Esc")
    done()
    assert "Line 7" in tab.notice.text
    assert [s.cursor.blockNumber() for s in tab.side.editor.extraSelections()] == [6]
    link(view, "theme", "log")
    assert edges(tab) == before
    assert text(tab).endswith("log ->")
    choose(tab.examples_button, "A diamond")
    press(window, "Ctrl+Z")
    assert text(tab).endswith("log ->")


def test_dragging_onto_a_node_makes_an_edge_and_undo_and_redo_follow(window, tab, view):
    original, before = text(tab), places(tab)
    link(view, "theme", "log")
    assert text(tab).startswith("# app needs")
    assert "theme: log" in text(tab)
    assert places(tab) == before
    press(window, "Ctrl+Z")
    done()
    assert text(tab) == original
    press(window, "Ctrl+Shift+Z")
    done()
    assert ("theme", "log") in edges(tab)


def test_a_moved_node_is_kept_in_the_scene_until_tidy(tab, view):
    before = places(tab)
    drag(view, position_of(view, ("node", "app")), QPoint(60, 60))
    assert {node for node, at in places(tab).items() if at != before[node]} == {"app"}
    assert ["app", *places(tab)["app"]] in tab.workspace.scenes[0].options["pins"]["nodes"]
    click(tab.side.tidy)
    done()
    assert places(tab) == before


def test_a_node_is_moved_by_keys_and_no_press_is_lost(window, tab):
    before = places(tab)
    press(window, "Down", *["Ctrl+Shift+Left"] * 3, "Ctrl+Shift+Up")
    done()
    x, y = before["app"]
    assert places(tab) == before | {"app": (x - 72, y - 24)}
    choose(tab.side.edit, "The node app", "Delete the edge to", "ui")
    done()
    assert ("app", "ui") not in edges(tab)


def test_an_edit_says_when_it_cannot_keep_the_places(tab, view, monkeypatch):
    monkeypatch.setattr("recursion_desktop.tabs.dependencies.graph_input._MOST_PINNED", 5)
    link(view, "theme", "log")
    assert "laid out afresh" in tab.notice.text


def test_the_clicker_steps_through_what_has_just_been_typed(window, tab):
    append(window, "log -> app")
    press(window, "PgDown", "PgDown")
    done()
    assert ("log", "app") in edges(tab)
    assert tab.player.step == 2


def test_nodes_are_added_renamed_and_deleted_on_the_drawing(window, tab, view):
    QTest.mouseDClick(view, LEFT, pos=QPoint(50, 50))
    type_into(tab.editing.name_box, "<b>new & 100%")
    done()
    assert "<b>new & 100%" in tab.graph.demo.graph.needs
    click_spot(view, ("node", "db"))
    press(window, "F2")
    type_into(tab.editing.name_box, "store")
    done()
    assert {("core", "store"), ("store", "auth")} <= edges(tab)
    click_spot(view, ("node", "store"))
    press(window, "F2")
    type_into(tab.editing.name_box, "core")
    assert "already a node" in tab.notice.text
    press(window, "Del")
    done()
    assert "store" not in text(tab)
    assert "no cycle" in caption(tab)


@pytest.mark.qt_log_ignore("This plugin does not support")  # A pop-up menu, with no screen.
def test_an_edge_is_deleted_by_a_click_and_a_key_or_from_a_nodes_menu(window, tab, view):
    ends = position_of(view, ("node", "ui")), position_of(view, ("node", "theme"))
    QTest.mouseClick(view, LEFT, pos=(ends[0] + ends[1]) / 2)
    press(window, "Del")
    done()
    assert ("ui", "theme") not in edges(tab)
    at = position_of(view, ("node", "auth"))
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    tab.menus.on_stage.close()
    choose(tab.menus.on_stage.actions()[5].menu(), "core")
    done()
    assert not tab.graph.demo.groups


@pytest.mark.parametrize("key", ["Ins", "N"])
def test_a_graph_can_be_built_from_nothing(window, tab, key):
    choose(tab.side.edit, "Start an empty")
    done()
    press(window, "End", "Home", key)
    type_into(tab.editing.name_box, "first")
    done()
    assert tab.graph.demo.graph.nodes == ["first"]
