"""In Dependencies, what is done while an edit is still on its way."""

import pytest

from driving import click_spot, press, settle


def test_a_second_edit_does_not_cancel_the_first(tab):
    tab.editing.delete("theme")
    tab.editing.delete("log")
    settle()
    assert not {"theme", "log"} & tab.demo.graph.needs.keys()


@pytest.mark.parametrize(
    "act",
    [
        lambda tab: tab.asking.ask("parallel"),
        lambda tab: tab.look(fold=True),
        lambda tab: tab.choose_stage("call tree"),
        lambda tab: tab.move_node(lambda pins: pins.moved("log", (500, 0))),
        lambda tab: tab.tidy(),
    ],
)
def test_nothing_parts_the_drawing_from_the_text(tab, act):
    tab.editing.link("theme", "auth")
    act(tab)
    settle()
    assert "auth" in tab.demo.unfolded.needs["theme"]
    assert tab.demo.options.text == tab.side.editor.toPlainText()


def test_undo_takes_back_the_edit_on_its_way_and_no_other(tab):
    tab.editing.delete("theme")
    settle()
    tab.editing.delete("log")
    tab.undo()
    settle()
    assert {"theme", "log"} & tab.demo.graph.needs.keys() == {"log"}


def test_the_delete_key_of_a_mac_deletes(window, tab, view):
    click_spot(view, ("node", "theme"))
    press(window, "Backspace")
    assert "theme" not in tab.demo.graph.needs
