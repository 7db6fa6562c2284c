"""A workbook opens wherever a CSV does, with a choice of sheet."""

import pytest
from PySide6.QtWidgets import QFileDialog

from driving import choose, press
from driving_graphs import done, edges, open_file
from making_workbooks import write_xlsx

SHEETS = {
    "Notes": [["Marks and courses"]],
    "Plan": [["Course", "Needs"], ["B", "A"]],
    "Marks": [["Mark"], [3], [5], [8]],
}


@pytest.fixture
def book(tmp_path):
    return write_xlsx(tmp_path / "book.xlsx", SHEETS)


def test_dependencies_offers_the_sheets_though_the_first_is_refused(open_window, book, monkeypatch):
    window = open_window("dependencies")
    tab, held = window.tabs["dependencies"], book.read_bytes()
    open_file(window, book)
    assert tab.notice.is_error
    assert tab.sheet.isVisible()
    choose(tab.sheet, "Plan")
    done()
    assert edges(tab) == {("B", "A")}
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(book), ""))
    tab.save_file()
    done()
    assert book.read_bytes() == held


@pytest.mark.parametrize("name", ["mergesort", "classics"])
def test_the_choice_lasts_as_long_as_a_sheet_is_shown(open_window, book, name):
    window = open_window(name)
    tab = window.tabs[name]
    open_file(window, book)
    choose(tab.sheet, "Marks")
    done()
    assert tab.workspace.scenes[0].options["items"] == "Mark\n3\n5\n8\n"
    assert "the sheet “Marks”" in tab.notice.text
    tab.open_example(tab.first_example())
    done()
    assert not tab.sheet.isVisible()
    press(window, "Ctrl+Z")
    done()
    assert (tab.sheet.isVisible(), tab.sheet.value) == (True, "Marks")
