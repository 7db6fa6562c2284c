import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    position_of,
    press,
    settle,
    type_into,
    wait_until,
)
from recursion_core.graphs.readers import read_path


@pytest.fixture
def window(open_window):
    return open_window("dependencies")


def done():
    """An edit is two jobs, one after the other."""
    for _ in range(3):
        settle()


def text(tab):
    return tab.side.editor.toPlainText()


def edges(tab):
    return set(tab.demo.graph.edges())


def places(tab):
    return {node: (round(box.x, 1), round(box.y, 1)) for node, box in tab.demo.layout.boxes.items()}


def drag(view, start, end):
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, (start + end) / 2)
    QTest.mouseMove(view, end)
    view.repaint()
    QTest.mouseRelease(view, LEFT, pos=end)
    done()


def link(view, needer, needed):
    drag(view, position_of(view, ("node", needer)), position_of(view, ("node", needed)))


def append(window, line):
    editor = window.tab.side.editor
    editor.setFocus()
    press(window, "Ctrl+End")
    QTest.keyClicks(editor, line)


def paste(window, content):
    QApplication.clipboard().setText(content)
    window.tab.setFocus()
    press(window, "Ctrl+V")
    done()


def open_file(window, path, content=None):
    if content is not None:
        path.write_text(content)
    window.open_path(path)
    done()


def save(tab, monkeypatch, path, format):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    choose(tab.side.file, "Save as", format)


def test_it_opens_on_its_cycle_and_hides_it_while_the_search_runs(window, tab):
    assert "core → db → auth → core" in caption(tab)
    assert tab.side.groups.isVisible()
    press(window, "PgDown")
    assert "cycle" not in tab.theatre.stage_view.accessibleDescription()
    assert not tab.side.groups.isVisible()
    press(window, "End")
    assert "core, db and auth need each other" in caption(tab)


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
    assert ["app", *places(tab)["app"]] in tab.scenes[0].options["pins"]["nodes"]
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
    monkeypatch.setattr("recursion_desktop.tabs.dependencies.tab._MOST_PINNED", 5)
    link(view, "theme", "log")
    assert "laid out afresh" in tab.notice.text


def test_the_clicker_steps_through_what_has_just_been_typed(window, tab):
    append(window, "log -> app")
    press(window, "PgDown", "PgDown")
    done()
    assert ("log", "app") in edges(tab)
    assert tab.player.step == 2


def test_an_audience_is_offered_no_edit(window, tab):
    choose(tab.asking.button, "Which edges")
    assert tab.notice.isVisible()
    press(window, "F5")
    assert not tab.notice.isVisible()


def test_nodes_are_added_renamed_and_deleted_on_the_drawing(window, tab, view):
    QTest.mouseDClick(view, LEFT, pos=QPoint(50, 50))
    type_into(tab.editing.name_box, "<b>new & 100%")
    done()
    assert "<b>new & 100%" in tab.demo.graph.needs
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
    tab.editing.menu.close()
    choose(tab.editing.menu.actions()[5].menu(), "core")
    done()
    assert not tab.demo.groups


def test_a_graph_can_be_built_from_nothing(window, tab):
    choose(tab.side.edit, "Start an empty")
    done()
    press(window, "End", "Home", "Ins")
    type_into(tab.editing.name_box, "first")
    done()
    assert tab.demo.graph.nodes == ["first"]


def test_the_rebuild_question_follows_clicks_typing_and_edits(window, tab, view):
    choose(tab.examples_button, "Building a program")
    choose(tab.asking.button, "What must be rebuilt")
    click_spot(view, ("node", "source"))
    press(window, "End")
    assert caption(tab) == "Rebuild objects and executable, and nothing else."
    type_into(tab.asking.field, "bitmap")
    assert "did you mean “bitmaps”" in tab.notice.text
    type_into(tab.asking.field, "bitmaps")
    link(view, "headers", "bitmaps")
    assert len(tab.recording.trace.result) == 5


def test_loading_just_some(window, tab):
    choose(tab.examples_button, "Plug-ins")
    choose(tab.asking.button, "In what order do I load")
    type_into(tab.asking.field, "spell, files")
    press(window, "End")
    assert caption(tab) == "Load core, editor, words, spell and files, in that order."


def test_a_proposed_order_names_the_first_violated_edge(tab, view):
    choose(tab.examples_button, "A diamond")
    choose(tab.asking.button, "Is this order")
    for node in ("core", "ui", "app"):
        click_spot(view, ("node", node))
    assert caption(tab).startswith("✗ “app” needs “db”")
    type_into(tab.asking.field, "core db ui app")
    assert caption(tab).startswith("✓ Correct")


def test_groups_are_focused_stepped_through_folded_and_cut(tab):
    choose(tab.examples_button, "Several cycles")
    groups = tab.side.groups
    QTest.mouseClick(groups.viewport(), LEFT, pos=groups.visualItemRect(groups.item(2)).center())
    settle()
    assert "Cycle 1 of 2" in caption(tab)
    click(tab.side.next)
    assert "eval → apply → macro → eval" in caption(tab)
    choose(tab.show_button, "Each cyclic group")
    assert len(tab.demo.shown.needs) == 4
    choose(tab.show_button, "Each cyclic group")
    choose(tab.asking.button, "What can be built")
    assert "3 rounds" in caption(tab)
    original = text(tab)
    choose(tab.asking.button, "Which edges")
    assert text(tab) == original
    click(tab.notice.button)
    done()
    assert (len(edges(tab)), tab.demo.groups) == (7, ())
    assert text(tab).startswith("# Three groups")


def test_predict_is_answered_by_clicking_a_node(window, tab, view):
    click(tab.tools.predict)
    press(window, *["PgDown"] * 4)
    assert caption(tab).startswith("Which node finishes next?")
    click_spot(view, ("node", "theme"))
    assert caption(tab).startswith("✓ Right. theme finishes next")


def test_a_comparison_takes_the_whole_width(window, tab):
    choose(tab.tools.compare, "A diamond")
    press(window, "End")
    assert not tab.side.isVisible()
    assert caption(tab).startswith("No cycle")
    assert caption(tab, 1).startswith("Wrong")


def test_a_paste_is_read_told_as_a_sentence_and_flipped(window, tab):
    paste(window, "digraph { a -> b }")
    assert "a needs b" in tab.notice.text
    click(tab.notice.button)
    done()
    assert edges(tab) == {("b", "a")}


def test_a_tables_columns_can_be_chosen(window, tab, tmp_path):
    open_file(window, tmp_path / "t.csv", "name,prerequisites,after\na,b,c\n")
    choose(tab.side.file, "Column of what", "after")
    done()
    assert edges(tab) == {("a", "c")}


def test_a_folder_is_read_with_or_without_hidden_imports(window, tab, tmp_path):
    (tmp_path / "a.py").write_text("import b\n")
    (tmp_path / "b.py").write_text("def f():\n    import a\n")
    open_file(window, tmp_path)
    assert not tab.demo.groups
    choose(tab.side.file, "Count imports")
    done()
    assert len(tab.demo.groups) == 1


def test_warnings_are_shown_with_their_lines(window, tab):
    paste(window, "app: netwrok\nnetwork: log\n")
    assert "netwrok" in tab.notice.text
    click(tab.side.warnings)
    assert "Line 1: “netwrok”" in tab.notice.text


def test_a_bad_file_leaves_the_text_and_the_picture(window, tab, tmp_path):
    before = text(tab), edges(tab)
    open_file(window, tmp_path / "bad.dot", "digraph {\n a -> ; }")
    assert "bad.dot, line 2" in tab.notice.text
    assert (text(tab), edges(tab)) == before


@pytest.mark.parametrize(
    ("format", "ending"), [("Text", "txt"), ("DOT", "dot"), ("Mermaid", "mmd"), ("JSON", "json")]
)
def test_what_is_saved_reads_back(tab, tmp_path, monkeypatch, format, ending):
    save(tab, monkeypatch, tmp_path / f"g.{ending}", format)
    assert set(read_path(tmp_path / f"g.{ending}").graph.edges()) == edges(tab)


def test_saving_over_a_file_that_held_more_makes_a_copy(window, tab, view, tmp_path, monkeypatch):
    path, content = tmp_path / "g.dot", "digraph { // mine\n a -> b [color=red]; c }"
    open_file(window, path, content)
    link(view, "b", "c")
    assert "rewritten" in tab.notice.text
    save(tab, monkeypatch, path, "DOT")
    assert path.read_text() == content
    assert ("b", "c") in read_path(tmp_path / "g copy.dot").graph.edges()


def test_ones_own_rules_are_saved_in_place_with_their_comments(
    window, tab, view, tmp_path, monkeypatch
):
    path = tmp_path / "g.txt"
    open_file(window, path, "# mine\na: b\nc:\n")
    link(view, "c", "a")
    save(tab, monkeypatch, path, "Text")
    assert path.read_text() == "# mine\na: b\nc: a\n"
    link(view, "c", "b")
    save(tab, monkeypatch, path, "Text")
    assert path.read_text() == "# mine\na: b\nc: a b\n"


@pytest.mark.parametrize("danger", ["changed since", "garbled", "namesake"])
def test_saving_spares_a_file_that_the_text_does_not_wholly_hold(
    window, tab, tmp_path, monkeypatch, danger
):
    path = tmp_path / "g.txt"
    path.write_bytes("a: ядро\n".encode("cp1251" if danger == "garbled" else "utf-8"))
    open_file(window, path)
    if danger == "changed since":
        path.write_text("# new\na: b\n")
    elif danger == "namesake":
        (tmp_path / "other").mkdir()
        open_file(window, path := tmp_path / "other" / "g.txt", "# other\nx: y\n")
        press(window, "Ctrl+Z")
        done()
    held = path.read_bytes()
    save(tab, monkeypatch, path, "Text")
    assert path.read_bytes() == held
    assert path.with_name("g copy.txt").exists()


def test_a_large_graph_opens_on_its_cycle_and_can_be_searched_and_edited(window, tab, view):
    paste(window, "".join(f"n{i}: n{i + 1}\n" for i in range(400)) + "n202: n200\n")
    assert tab.demo.shown.nodes == ["n200", "n201", "n202"]
    type_into(tab.side.search, "N350")
    done()
    assert tab.demo.shown.nodes == [f"n{i}" for i in range(348, 353)]
    before = places(tab)
    link(view, "n352", "n348")
    assert len(tab.demo.groups) == 2
    assert places(tab) == before
    click_spot(view, ("more", "n352"))
    assert "n354" in tab.demo.shown.needs
    click_spot(view, "whole graph")
    assert tab.demo.is_whole


def test_zooming_keeps_nodes_clickable(window, tab, view):
    press(window, "+", "+")
    assert view.zoom > 2
    QTest.mouseClick(
        view, LEFT, Qt.KeyboardModifier.NoModifier, position_of(view, ("node", "core"))
    )
    assert tab.editing.chosen_node == "core"


def test_every_reference_graph_opens(window, tab, outside_data):
    folder = outside_data / "graphs"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        open_file(window, folder / name)
        assert len(tab.demo.graph.needs) == expected["nodes"], name
        assert tab.side.groups.count() == len(expected["cycles"]), name
        view = tab.theatre.stage_view
        assert view.stage.fit(view.area, view.area).scale > 0.4, name
        labels = [tab.demo.graph.label(node) for node in tab.demo.graph.needs]
        assert len(set(labels)) == len(labels), name


def test_a_rule_wider_than_the_editor_is_wrapped(tab):
    editor = tab.side.editor
    editor.show_text("application: " + " ".join(f"part{n}" for n in range(12)))
    settle()
    assert editor.document().firstBlock().lineCount() > 1
    assert editor.horizontalScrollBar().maximum() == 0


def test_the_list_of_groups_grows_with_the_window(open_window):
    window = open_window("dependencies")
    window.resize(1920, 1080)
    window.restyle()
    settle()
    groups = window.tab.side.groups
    assert groups.viewport().height() >= groups.sizeHintForRow(0)
