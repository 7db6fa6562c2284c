"""Ways in which a lecturer's work could be lost without a word."""

import shutil

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from driving import click, press, settle, type_into, wait_until
from driving_graphs import append, open_file
from recursion_core.lessons.files import read_lesson, write_lesson
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.tracing import Scene
from recursion_desktop.lessons.editing.recovery import DraftFile
from recursion_desktop.workspace.settings import data_folder

Answer = QMessageBox.StandardButton


def sorting(items):
    return Slide((Scene("mergesort", {"items": items}),), heading=items)


def answer(window, button):
    box = next(box for box in window.findChildren(QMessageBox) if box.isVisible())
    text = box.text()
    click(box.button(button))
    return text


def test_a_recovered_draft_does_not_overwrite_a_newer_file(open_lesson, open_window):
    window = open_lesson(sorting("2 1"))
    path, unsaved = window.lessons.document.path, data_folder() / "unsaved"
    window.lessons.document.rename("Old draft")
    wait_until(lambda: list(unsaved.glob("[!.]*.json")))
    shutil.copy(next(unsaved.glob("[!.]*.json")), unsaved / "crashed.json")
    newer = Lesson("Newer", (sorting("2 1"),) * 5)
    write_lesson(path, newer)

    later = open_window("mergesort")
    files = later.lessons.lesson_files
    assert "has changed since" in files.offer.notice.text
    assert "left unsaved on" in files.offer.notice.text
    click(files.offer.buttons["Recover"])
    press(later, "Ctrl+S")
    assert read_lesson(path) == newer
    click(files.banner.buttons["Replace it"])
    assert read_lesson(path).title == "Old draft"


def test_saving_does_not_overwrite_what_another_program_wrote(open_lesson):
    window = open_lesson(sorting("2 1"))
    path = window.lessons.document.path
    window.lessons.document.rename("Mine")
    write_lesson(path, Lesson("Theirs"))
    press(window, "Ctrl+S")
    assert read_lesson(path).title == "Theirs"
    assert window.isWindowModified()


@pytest.mark.parametrize(
    ("button", "items"),
    [
        ("Keep the change", ["9 8 7", "4 3"]),
        ("Add as a new slide", ["2 1", "9 8 7", "4 3"]),
        ("Discard", ["2 1", "4 3"]),
    ],
)
def test_a_change_to_a_slide_is_held_while_others_are_shown(open_lesson, button, items):
    window = open_lesson(sorting("2 1"), sorting("4 3"))
    press(window, "PgDown")
    type_into(window.tab.items, "9 8 7")
    for row in (1, 0):
        window.lessons.panel.slides.setCurrentRow(row)
        settle()
    offer = window.lessons.capture.offer
    assert offer.isVisible() and "slide 1" in offer.notice.text
    click(offer.buttons[button])
    assert [slide.scenes[0].options["items"] for slide in window.lessons.lesson.slides] == items
    assert not offer.isVisible()


def test_a_held_change_is_in_the_draft_until_it_is_discarded(open_lesson):
    window = open_lesson(sorting("2 1"), sorting("4 3"))
    press(window, "PgDown")
    type_into(window.tab.items, "9 8 7")
    unsaved = data_folder() / "unsaved"
    wait_until(lambda: list(unsaved.glob("[!.]*.json")))
    slides = DraftFile(next(unsaved.glob("[!.]*.json"))).read().lesson.slides
    assert [slide.scenes[0].options["items"] for slide in slides] == ["9 8 7", "4 3"]
    click(window.lessons.capture.offer.buttons["Discard"])
    wait_until(lambda: not list(unsaved.glob("[!.]*.json")))


def test_closing_asks_about_a_held_change(open_lesson):
    window = open_lesson(sorting("2 1"))
    press(window, "PgDown")
    type_into(window.tab.items, "9 8 7")
    assert not window.close()
    assert "slide 1" in answer(window, Answer.Save)
    assert read_lesson(window.lessons.document.path).slides[0].scenes[0].options["items"] == "9 8 7"
    assert not window.isVisible()


def test_the_first_slide_added_is_listed(open_window):
    window = open_window("mergesort")
    press(window, "Ctrl+L")
    assert window.lessons.panel.slides.count() == 1
    window.lessons.document.open(Lesson(""))


def test_ctrl_s_never_writes_an_empty_lesson(open_window, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: pytest.fail("it asked"))
    window = open_window("dependencies")
    press(window, "Ctrl+S")
    assert "nothing to save" in window.notice.text


@pytest.mark.parametrize(
    ("button", "text"), [(Answer.Save, "a: b\nc: a"), (Answer.Discard, "a: b\n")]
)
def test_closing_asks_about_an_edited_graph(open_window, tmp_path, button, text):
    window = open_window("dependencies")
    open_file(window, tmp_path / "g.txt", "a: b\n")
    append(window, "c: a")
    window.show_tab("queens")
    assert not window.close()
    assert "g.txt" in answer(window, button)
    assert (tmp_path / "g.txt").read_text("utf-8") == text
    assert not window.isVisible()


def test_keys_keep_their_order_while_a_slide_is_recorded(open_lesson, gate):
    window = open_lesson(sorting("2 1"))
    gate.clear()
    window.lessons.document.open(Lesson("Slow", (sorting("5 4 3"),)))
    for key in ("PgDown", "PgDown", "End", "PgUp"):
        QTest.keySequence(window, QKeySequence(key))
    gate.set()
    settle()
    assert window.tab.player.step == window.tab.workspace.recording.last - 1
