"""Pasting, opening and saving graphs."""

import json

import pytest

from driving import (
    choose,
    click,
    press,
)
from driving_graphs import done, edges, link, open_file, paste, save, text
from recursion_core.graphs.formats import read_path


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
    assert not tab.graph.demo.groups
    choose(tab.side.file, "Count imports")
    done()
    assert len(tab.graph.demo.groups) == 1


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
    assert path.read_text("utf-8") == content
    assert ("b", "c") in read_path(tmp_path / "g copy.dot").graph.edges()


def test_ones_own_rules_are_saved_in_place_with_their_comments(
    window, tab, view, tmp_path, monkeypatch
):
    path = tmp_path / "g.txt"
    open_file(window, path, "# mine\na: b\nc:\n")
    link(view, "c", "a")
    save(tab, monkeypatch, path, "Text")
    assert path.read_text("utf-8") == "# mine\na: b\nc: a\n"
    link(view, "c", "b")
    save(tab, monkeypatch, path, "Text")
    assert path.read_text("utf-8") == "# mine\na: b\nc: a b\n"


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


def test_every_reference_graph_opens(window, tab, outside_data):
    folder = outside_data / "graphs"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        open_file(window, folder / name)
        assert len(tab.graph.demo.graph.needs) == expected["nodes"], name
        assert tab.side.groups.count() == len(expected["cycles"]), name
        view = tab.playback.stage_view
        assert view.stage.fit(view.area, view.area).scale > 0.4, name
        labels = [tab.graph.demo.graph.label(node) for node in tab.graph.demo.graph.needs]
        assert len(set(labels)) == len(labels), name
