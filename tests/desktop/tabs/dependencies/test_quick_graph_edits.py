"""In Dependencies, what is done while an edit is still on its way."""

import pytest

from driving import click_spot, press, settle, wait_until


def test_a_second_edit_does_not_cancel_the_first(tab):
    tab.editing.delete("theme")
    tab.editing.delete("log")
    settle()
    assert not {"theme", "log"} & tab.graph.demo.graph.needs.keys()


@pytest.mark.parametrize(
    "act",
    [
        lambda tab: tab.asking.ask("parallel"),
        lambda tab: tab.graph.look(fold=True),
        lambda tab: tab.workspace.choose_stage("call tree"),
        lambda tab: tab.graph.move_node(lambda pins: pins.moved("log", (500, 0))),
        lambda tab: tab.graph.tidy(),
    ],
)
def test_nothing_parts_the_drawing_from_the_text(tab, act):
    tab.editing.link("theme", "auth")
    act(tab)
    settle()
    assert "auth" in tab.graph.demo.unfolded.needs["theme"]
    assert tab.graph.demo.options.text == tab.side.editor.toPlainText()


def test_undo_takes_back_the_edit_on_its_way_and_no_other(tab):
    tab.editing.delete("theme")
    settle()
    tab.editing.delete("log")
    tab.workspace.undo()
    settle()
    assert {"theme", "log"} & tab.graph.demo.graph.needs.keys() == {"log"}


def test_the_delete_key_of_a_mac_deletes(window, tab, view):
    click_spot(view, ("node", "theme"))
    press(window, "Backspace")
    assert "theme" not in tab.graph.demo.graph.needs


def test_undo_waits_its_turn_behind_several_edits(tab):
    tab.editing.delete("theme")
    tab.editing.delete("log")
    wait_until(lambda: "theme" not in tab.graph.text)
    tab.workspace.undo()
    settle()
    assert {"theme", "log"} & tab.graph.demo.graph.needs.keys() == {"log"}


def test_an_edit_keeps_a_question_that_is_on_its_way(tab):
    tab.asking.ask("parallel")
    tab.editing.delete("theme")
    settle()
    assert (tab.asking.question, "theme" in tab.graph.demo.graph.needs) == ("parallel", False)


def test_what_waits_for_one_graph_is_not_done_to_the_next(window, tab, tmp_path):
    (tmp_path / "other.txt").write_text("a: log\n")
    tab.editing.delete("theme")
    tab.editing.delete("log")
    tab.files.save(tmp_path / "saved.txt", "rules")
    tab.files.open(tmp_path / "other.txt")
    settle()
    assert tab.graph.demo.graph.nodes == ["a", "log"]
    assert "app: ui core" in (tmp_path / "saved.txt").read_text("utf-8")


def test_closing_waits_for_a_save(window, tab, tmp_path):
    tab.files.save(tmp_path / "saved.dot", "dot")
    assert not window.close()
    settle()
    assert not window.isVisible()
    assert "app -> ui" in (tmp_path / "saved.dot").read_text("utf-8").replace('"', "")


def test_no_key_edits_behind_the_blank_screen(window, tab):
    press(window, "F5", "Down", "B", "Delete", "B")
    assert len(tab.graph.demo.graph.needs) == 7
    press(window, "Delete")
    assert len(tab.graph.demo.graph.needs) == 6
