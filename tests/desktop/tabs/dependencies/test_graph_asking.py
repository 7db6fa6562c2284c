"""The search, and the other questions about a graph."""

from PySide6.QtTest import QTest

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    press,
    settle,
    type_into,
)
from driving_graphs import done, edges, link, text


def test_it_opens_on_its_cycle_and_hides_it_while_the_search_runs(window, tab):
    assert "core → db → auth → core" in caption(tab)
    assert tab.side.groups.isVisible()
    press(window, "PgDown")
    assert "cycle" not in tab.playback.stage_view.accessibleDescription()
    assert not tab.side.groups.isVisible()
    press(window, "End")
    assert "core, db and auth need each other" in caption(tab)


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
    assert len(tab.workspace.recording.trace.result) == 5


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
    assert len(tab.graph.demo.shown.needs) == 4
    choose(tab.show_button, "Each cyclic group")
    choose(tab.asking.button, "What can be built")
    assert "3 rounds" in caption(tab)
    original = text(tab)
    choose(tab.asking.button, "Which edges")
    assert text(tab) == original
    click(tab.notice.button)
    done()
    assert (len(edges(tab)), tab.graph.demo.groups) == (7, ())
    assert text(tab).startswith("# Three groups")


def test_predict_is_answered_by_clicking_a_node(window, tab, view):
    click(tab.tools.predict)
    press(window, *["PgDown"] * 4)
    assert caption(tab).startswith("Which node finishes next?")
    click_spot(view, ("node", "theme"))
    assert caption(tab).startswith("✓ Right. theme finishes next")
