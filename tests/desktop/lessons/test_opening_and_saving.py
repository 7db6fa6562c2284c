import json
import os
import subprocess
import sys
from datetime import datetime

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMessageBox

from driving import choose, click, press, settle, type_into, wait_until
from recursion_core.lessons import built_in
from recursion_core.lessons.files import read_lesson
from recursion_desktop.tabs.queens.tab import QueensTab
from recursion_desktop.workspace.settings import data_folder

Answer = QMessageBox.StandardButton

CRASH = """
import os
from PySide6.QtWidgets import QApplication
from driving import press, settle, wait_until
from recursion_desktop.workspace.settings import data_folder
from recursion_desktop.shell.window import Window
app = QApplication([])
window = Window("mergesort")
settle()
window.lessons.capture.add()
window.lessons.document.rename("Nearly lost")
wait_until(lambda: list(data_folder().glob("unsaved/[!.]*.json")))
os._exit(9)
"""


@pytest.fixture
def save_to(monkeypatch):
    """What will be typed into the Save dialog."""
    return lambda name: monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *arguments: (str(name), "")
    )


def drafts():
    return list(data_folder().glob("unsaved/[!.]*.json"))


def question(window):
    return next((box for box in window.findChildren(QMessageBox) if box.isVisible()), None)


def answer(window, button):
    click(question(window).button(button))


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), *how))
    settle()


def test_a_saved_lesson_comes_back_from_recent(open_window, save_to, tmp_path):
    window = open_window("mergesort")
    save_to(tmp_path / "week 1.2")
    press(window, "Ctrl+L", "Ctrl+S")
    lesson = window.lessons.lesson
    assert read_lesson(tmp_path / "week 1.2.lesson.json") == lesson
    assert window.close()

    window = open_window("mergesort")
    choose(window.menus.file, "Recent", "week 1.2")
    assert window.lessons.lesson == lesson
    press(window, "Ctrl+N")
    assert not window.lessons.lesson.slides
    assert window.tab.isVisible()


def test_saving_a_built_in_lesson_makes_a_copy(
    open_window, save_to, format_1, tmp_path, monkeypatch
):
    monkeypatch.setattr(built_in, "FOLDER", format_1.parent)
    window = open_window("mergesort")
    choose(window.menus.file, "Built-in", "Sorting & searching")
    save_to(tmp_path / "mine.json")
    press(window, "Ctrl+S")
    assert read_lesson(tmp_path / "mine.json") == read_lesson(format_1)


def test_a_dropped_file_is_told_by_its_content(open_window, format_1, tmp_path):
    window, path = open_window("dependencies"), tmp_path / "a.json"
    path.write_text('{"slides": ["images"], "images": []}')
    drop(window, path)
    graph = window.tab.workspace.scenes
    assert "images" in str(graph)
    assert not window.lessons.lesson.slides

    path.write_bytes(format_1.read_bytes()[:300])
    drop(window, path)
    assert "a.json, line " in window.lessons.lesson_files.banner.notice.text
    assert window.tab.workspace.scenes == graph

    path.write_bytes(format_1.read_bytes())
    drop(window, path)
    assert window.lessons.lesson == read_lesson(format_1)
    assert not window.lessons.lesson_files.banner.isVisible()


def test_a_graph_is_not_sorted_because_mergesort_is_the_current_tab(open_window, tmp_path):
    window = open_window("mergesort")
    for name, as_graph in (("Makefile", False), ("rules.txt", True)):
        (tmp_path / name).write_text("app: lib\n")
        window.show_tab("mergesort")
        window.open_path(tmp_path / name, as_graph)
        settle()
        assert window.tab is window.tabs["dependencies"]


@pytest.mark.parametrize(
    ("button", "stays", "saved"),
    [(Answer.Cancel, True, False), (Answer.Discard, False, False), (Answer.Save, False, True)],
)
def test_closing_asks_about_unsaved_work(open_lesson, button, stays, saved):
    window = open_lesson()
    type_into(window.lessons.panel.title, "Changed")
    wait_until(drafts)
    assert not window.close()
    answer(window, button)
    assert window.isVisible() == bool(drafts()) == stays
    assert (read_lesson(window.lessons.document.path).title == "Changed") == saved


def test_a_save_that_fails_keeps_the_window_and_the_work(open_window, save_to, tmp_path):
    window = open_window("mergesort")
    press(window, "Ctrl+L")
    save_to(tmp_path / "no such folder" / "a.json")
    window.close()
    answer(window, Answer.Save)
    assert window.isVisible()
    assert "could not be written" in window.lessons.lesson_files.banner.notice.text
    choose(window.menus.file, "New")
    assert window.lessons.lesson.slides
    answer(window, Answer.Discard)
    assert not window.lessons.lesson.slides


@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+Shift+S"])
def test_a_change_by_another_program_is_not_overwritten_unasked(open_lesson, save_to, key):
    window = open_lesson()
    path = window.lessons.document.path
    before = path.stat()
    path.write_text("edited by hand")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    save_to(path)
    press(window, key)
    assert path.read_text("utf-8") == "edited by hand"
    click(window.lessons.lesson_files.banner.buttons["Replace it"])
    assert read_lesson(path) == window.lessons.lesson


def test_work_lost_to_a_crash_is_offered_until_it_is_taken(open_window, pytestconfig):
    crash = subprocess.run([sys.executable, "-c", CRASH], cwd=pytestconfig.rootpath / "tests")
    assert crash.returncode == 9
    ignored = open_window("mergesort")
    assert "“Nearly lost” (1 slide)" in ignored.lessons.lesson_files.offer.notice.text
    ignored.close()

    window = open_window("mergesort")
    click(window.lessons.lesson_files.offer.buttons["Recover"])
    assert window.lessons.lesson.title == "Nearly lost"
    assert window.isWindowModified()
    assert not window.lessons.lesson_files.offer.isVisible()
    assert len(drafts()) == 1
    assert not open_window(
        "mergesort"
    ).lessons.lesson_files.offer.isVisible()  # Its window is alive.
    window.close()
    answer(window, Answer.Discard)
    assert not drafts()


def lose_a_draft(window):
    """Leaves what a kill would, and returns the draft's file."""
    window.lessons.document.rename("Stale")
    wait_until(drafts)
    lost = drafts()[0].with_name("lost.json")
    lost.write_bytes(drafts()[0].read_bytes())
    window.close()
    answer(window, Answer.Discard)
    return lost


@pytest.mark.parametrize("knows_its_version", [True, False])
def test_a_stale_draft_is_not_saved_over_a_newer_file(open_lesson, open_window, knows_its_version):
    window = open_lesson()
    path, lost = window.lessons.document.path, lose_a_draft(window)
    draft, when = json.loads(lost.read_text("utf-8")), datetime(2024, 3, 5, 14, 7).timestamp()
    if knows_its_version:
        lost.write_text(json.dumps(draft | {"written": when}))
    else:  # As the first release wrote it.
        lost.write_text(json.dumps({key: draft[key] for key in ("format", "lesson", "path")}))
        os.utime(lost, (when, when))
    window = open_window("mergesort")
    window.open_path(path)
    settle()
    press(window, *["Ctrl+L"] * 4, "Ctrl+S")
    assert window.close()
    newer = path.read_bytes()

    window = open_window("mergesort")
    files = window.lessons.lesson_files
    assert "5 March 2024 at 14:07" in files.offer.notice.text
    assert ("has changed since" in files.offer.notice.text) == knows_its_version
    click(files.offer.buttons["Recover"])
    press(window, "Ctrl+S")
    assert path.read_bytes() == newer
    click(files.banner.buttons["Replace it"])
    assert read_lesson(path).title == "Stale"


def test_a_draft_is_saved_unasked_over_the_version_that_it_came_from(open_lesson, open_window):
    window = open_lesson()
    path = window.lessons.document.path
    lose_a_draft(window)
    path.touch()
    window = open_window("mergesort")
    click(window.lessons.lesson_files.offer.buttons["Recover"])
    press(window, "Ctrl+S")
    assert read_lesson(path).title == "Stale"


@pytest.fixture
def tab_saves(monkeypatch):
    """Gives the N-Queens tab an edited file. Lists the saves that it is asked for."""
    saves = []

    def save_file(tab, then=None):
        saves.append("save")
        if then:
            then()

    monkeypatch.setattr(QueensTab, "has_file", True)
    monkeypatch.setattr(QueensTab, "edited_file", property(lambda _: "" if saves else "a&b.txt"))
    monkeypatch.setattr(QueensTab, "save_file", save_file)
    monkeypatch.setattr(QueensTab, "save_edited_file", save_file)
    monkeypatch.setattr(QueensTab, "save_file_as", lambda _: saves.append("save as"))
    return saves


def test_save_takes_what_is_being_edited(open_window, tab_saves, save_to, tmp_path):
    window = open_window("queens")
    save_to(tmp_path / "talk.json")
    choose(window.menus.file, "Save a&b.txt")
    press(window, "Ctrl+Shift+S")
    assert not (tmp_path / "talk.json").exists()
    press(window, "Ctrl+L")
    choose(window.menus.file, "Save the lesson")
    assert (tab_saves, len(read_lesson(tmp_path / "talk.json").slides)) == (["save", "save as"], 1)
    window.tab.workspace.change(size=5)
    settle()
    press(window, "Ctrl+S")
    assert tab_saves == ["save", "save as", "save"]


@pytest.mark.parametrize(("button", "saves"), [(Answer.Discard, []), (Answer.Save, ["save"])])
def test_closing_asks_about_a_tabs_file_and_then_the_lesson(open_window, tab_saves, button, saves):
    window = open_window("queens")
    press(window, "Ctrl+L", "Ctrl+2")
    assert not window.close()
    answer(window, Answer.Discard)
    answer(window, Answer.Cancel)  # Which takes back the Discard.
    assert not window.close()
    assert ("a&b.txt" in question(window).text(), window.settings.tab) == (True, "queens")
    answer(window, button)
    assert "Untitled lesson" in question(window).text()
    answer(window, Answer.Discard)
    assert (window.isVisible(), tab_saves) == (False, saves)


def test_quitting_waits_for_a_save_and_asks_nothing(open_lesson):
    window = open_lesson()
    window.lessons.document.rename("Changed")
    window.lessons.lesson_files.save()
    assert not window.close()
    settle()
    assert not window.isVisible()
    assert read_lesson(window.lessons.document.path).title == "Changed"
    assert not drafts()


def test_an_edit_made_during_a_save_is_still_unsaved(open_lesson):
    lessons = open_lesson().lessons
    lessons.document.rename("First")
    lessons.lesson_files.save()
    lessons.document.rename("Second")
    settle()
    assert read_lesson(lessons.document.path).title == "First"
    assert lessons.document.unsaved
    wait_until(drafts)


def test_a_read_only_file_is_not_replaced(open_lesson, monkeypatch):
    window = open_lesson()
    path = window.lessons.document.path
    before = path.read_bytes()
    monkeypatch.setattr(os, "access", lambda file, mode: file != path)  # Root may write anything.
    type_into(window.lessons.panel.title, "Changed")
    press(window, "Ctrl+S")
    assert "it is read-only" in window.lessons.lesson_files.banner.notice.text
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("topic", "name", "stays"),
    [
        ("Graph", "g.dot", True),
        ("Graph", "", False),
        ("Folder", "g.dot", False),
        ("Folder", "", True),
    ],
)
def test_a_drop_goes_to_a_demo_only_if_that_can_take_it(open_window, tmp_path, topic, name, stays):
    (tmp_path / "g.dot").write_text("digraph { A -> B }")
    (tmp_path / "a.py").write_text("")
    window = open_window("classics")
    choose(window.tab.topic, topic)
    drop(window, tmp_path / name)
    assert window.settings.tab == ("classics" if stays else "dependencies")
    assert not window.notice.is_error


@pytest.mark.parametrize("name", ["mergesort", "classics", "dependencies"])
def test_every_tab_says_when_it_has_guessed_an_encoding(open_window, tmp_path, name):
    (tmp_path / "words.txt").write_bytes("café thé".encode("cp1252"))
    window = open_window(name)
    if name == "classics":
        choose(window.tab.topic, "Binary tree")
    drop(window, tmp_path / "words.txt")
    assert "taken for Windows-1252" in window.notice.text


@pytest.mark.parametrize("encoding", ["utf-8", "mac-roman"])
def test_a_guess_at_the_encoding_is_never_silent(open_window, command, tmp_path, encoding):
    path = tmp_path / "talk.lesson.json"
    path.write_text('{"format": 2, "title": "Talk",\n"slides": [{"text": "Café"}]}', encoding)
    window = open_window("mergesort")
    lessons, said = window.lessons, [command("export", path, "--list-tasks").err]
    for read in (window.open_path, lessons.inserter.insert_file):
        read(path)
        settle()
        said.append(lessons.lesson_files.banner.notice.text)
    lessons.document.undo()
    assert ["the letters on line 2" in text for text in said] == [encoding != "utf-8"] * 3
