import pytest
from PySide6.QtWidgets import QFileDialog

from recursion_desktop.widgets.file_dialogs import ask_where_to_save


@pytest.fixture
def typing(monkeypatch, tmp_path):
    """Types these names into one Save dialog after another, and returns what each suggested."""

    def type_names(*names):
        answers, offered = iter(names), []

        def answer(parent, title, suggested, kinds):
            offered.append(suggested)
            return (name := next(answers)) and str(tmp_path / name), ""

        monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
        return offered

    return type_names


@pytest.mark.parametrize(
    ("typed", "ending", "any_ending", "saved"),
    [
        ("week 1.2", ".lesson.json", False, "week 1.2.lesson.json"),
        ("a.lesson", ".lesson.json", False, "a.lesson.json"),
        ("a.JSON", ".lesson.json", False, "a.JSON"),
        ("a.png", ".pdf", False, "a.png.pdf"),
        ("a", ".dot", True, "a.dot"),
        ("a.gv", ".dot", True, "a.gv"),
    ],
)
def test_a_name_gets_its_ending(typing, tmp_path, typed, ending, any_ending, saved):
    typing(typed)
    assert ask_where_to_save(None, "Save", "x", ending, any_ending) == tmp_path / saved


def test_a_completed_name_replaces_no_file_unasked(typing, tmp_path):
    (tmp_path / "a.pdf").touch()
    offered = typing("a", "")
    assert ask_where_to_save(None, "Save", "x.pdf", ".pdf") is None
    assert offered[1] == str(tmp_path / "a.pdf")


def test_the_next_dialog_starts_where_the_last_ended(typing, tmp_path):
    offered = typing("week 2/a.pdf", "")
    for _ in range(2):
        ask_where_to_save(None, "Save", "x.pdf", ".pdf")
    assert offered[1] == str(tmp_path / "week 2" / "x.pdf")
