from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextLayout
from PySide6.QtTest import QTest

from driving import LEFT, position_of
from driving_graphs import done, drag, open_file, places
from recursion_desktop.tabs.dependencies import hints


def test_a_hebrew_cycle_reads_from_left_to_right(window, tab, tmp_path):
    (tmp_path / "g.txt").write_text("א: ב\nב: ג\nג: א", encoding="utf-8")
    open_file(window, tmp_path / "g.txt")
    for text in (tab.graph.demo.introduction(), tab.side.groups.item(0).text()):
        layout = QTextLayout(text)
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        xs = [line.cursorToX(place)[0] for place, letter in enumerate(text) if letter in "אבג"]
        assert len(xs) >= 3
        assert xs == sorted(set(xs))


def test_a_click_on_an_edge_shows_the_import_behind_it(window, tab, tmp_path, monkeypatch):
    (tmp_path / "a.py").write_text("\nfrom b import x")
    (tmp_path / "b.py").touch()
    open_file(window, tmp_path)
    view, shown = tab.playback.stage_view, []
    monkeypatch.setattr(hints, "paint_origin", lambda _, *words: shown.append(words))
    middle = (position_of(view, ("node", "a")) + position_of(view, ("node", "b"))) / 2
    QTest.mouseClick(view, LEFT, pos=middle)
    view.repaint()
    assert shown[-1][:2] == ("a needs b", ("a.py", 2, "from b import x"))


def test_the_view_follows_the_search_and_moves_no_node_there(window, tab, tmp_path):
    nodes = [f"n{number}" for number in range(300)]
    open_file(window, tmp_path / "g.txt", "\n".join(map(": ".join, pairwise(nodes))))
    view, before = tab.playback.stage_view, places(tab)
    tab.player.seek(tab.workspace.recording.trace.steps("enter")[150])
    start = position_of(view, ("node", "n150"))
    assert "Following the search" in view.accessibleDescription()
    drag(view, start, start + QPointF(110, 0).toPoint())
    assert places(tab) == before


def test_the_places_in_bands_are_not_kept_for_other_questions(tab):
    tab.asking.ask("parallel")
    done()
    assert "Round 1" in tab.playback.stage_view.accessibleDescription()
    tab.editing.link("app", "log")
    done()
    assert tab.graph.demo.layout.bands
    assert tab.graph.document.pins is None
