from recursion_core.lessons import built_in
from recursion_core.lessons.files import write_lesson
from recursion_core.lessons.lesson import Lesson


def test_it_lists_names_and_titles(command, tmp_path, monkeypatch):
    monkeypatch.setattr(built_in, "FOLDER", tmp_path)
    write_lesson(tmp_path / "sorting.lesson.json", Lesson("Divide and conquer"))
    write_lesson(tmp_path / "ko.lesson.json", Lesson("Kō"))
    assert command("lessons").out == "ko       Kō\nsorting  Divide and conquer\n"
    assert command("lessons", "--json").json == [
        {"name": "ko", "title": "Kō"},
        {"name": "sorting", "title": "Divide and conquer"},
    ]
