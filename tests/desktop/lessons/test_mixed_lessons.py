"""Texts, questions, pictures and takeaways, as a lecturer writes and presents them."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from driving import choose, click, click_spot, press, settle, wait_until
from exporting import pages
from recursion_core.lessons.files import lesson_text, parse_lesson, read_lesson
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

MIXED = read_lesson(Path(__file__).parents[2] / "core/lessons/format-2.lesson.json").slides
QUESTION = MIXED[2]


def words(window):
    return window.lessons.heading_page.accessibleDescription()


def write(box, text):
    box.setFocus()
    box.selectAll()
    QApplication.clipboard().setText(text)
    box.paste()
    settle()


def test_every_press_changes_the_screen_and_the_export_has_the_same_pages(open_lesson):
    window = open_lesson(*MIXED)
    press(window, "F5")
    exported = list(pages(window.lessons.lesson, Progress()))
    seen = []
    for page in exported:
        if page.content:
            assert page.content.description in words(window)
        assert window.tab.playback.page_view.takeaway.isVisible() == bool(page.takeaway)
        seen.append(window.grab().toImage())
        press(window, "PgDown")
    assert window.grab().toImage() == seen[-1]
    assert all(seen[place] != seen[place - 1] for place in range(1, len(seen)))
    for image in reversed(seen[:-1]):
        press(window, "PgUp")
        assert window.grab().toImage() == image


def test_an_answer_that_the_author_was_looking_at_is_not_presented(open_lesson):
    window = open_lesson(MIXED[0], QUESTION)
    window.lessons.panel.slides.setCurrentRow(1)
    settle()
    assert "Answer: B" in words(window)
    press(window, "F5")
    assert "How many calls" in words(window)
    assert "Answer" not in words(window)
    view = window.presentation.make_presenter_view()
    assert view.answer.startswith("31. There are 16 leaves")
    assert "Answer: B" in view.next.words
    view.deleteLater()
    click_spot(window.lessons.heading_page, 0)
    assert "Answer: B" in words(window)
    assert window.lessons.heading_page.page.content.guess == 0


def test_two_shows_of_hands_are_typed_and_kept_until_the_lesson_closes(open_lesson):
    window = open_lesson(QUESTION, MIXED[0])
    hands = window.lessons.heading_page.hands
    press(window, "F5", "PgDown", "H")
    QTest.keyClicks(window.focusWidget(), "12 5 3")
    press(window, "Return")
    assert hands.complaint.text() == "Type 4 whole numbers, one for each choice."
    QTest.keyClicks(window.focusWidget(), ", 9")
    press(window, "Return", "H")
    QTest.keyClicks(window.focusWidget(), "4 22 0 2")
    press(window, "Esc")
    assert window.presentation.active
    assert not hands.isVisible()
    press(window, "PgDown", "PgDown", "PgUp")
    assert "First vote: A 12, B 5, C 3, D 9.\nAfter discussion: A 4, B 22" in words(window)
    assert not window.isWindowModified()


def test_a_mixed_lesson_is_made_with_the_buttons_alone(open_window, monkeypatch, tmp_path):
    window = open_window("mergesort", (1366, 700))
    lessons = window.lessons
    panel, details = lessons.panel, lessons.details
    Image.new("RGB", (16, 9), "red").save(image := tmp_path / "My tree.png")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(image), ""))
    click(lessons.panel_button)
    assert panel.widget().width() == panel.viewport().width()
    click(panel.add_text)
    QTest.keyClicks(window.focusWidget(), "The cost")
    settle()
    click(details.text_form.buttons["Bullet"])
    QTest.keyClicks(window.focusWidget(), "Halve it")
    settle()
    assert words(window) == "The cost\n• Halve it"
    choose(details.text_form.more, "An image")
    assert words(window).endswith("Picture: my-tree")
    assert details.notes.height() > 200

    click(panel.add)  # It brings the tabs back.
    click(panel.add)
    write(details.takeaway, "Split, then merge.")
    assert details.notes.height() > 100
    click(panel.add_question)
    form = details.question_form
    write(form.prompt, "How many?")
    write(form.choices, "16\n\n31\n")
    assert "No choice is marked" in details.problems.text()
    choose(form.right, "B")
    write(form.choices, "8\n16\n31")
    click(panel.add_file)

    text, demo, question, picture = lessons.lesson.slides
    assert list(text.images) == ["my-tree"]
    assert (demo.scenes[0].demo, demo.takeaway) == ("mergesort", "Split, then merge.")
    assert question.question == OwnQuestion("How many?", ("8", "16", "31"), 3)
    assert picture.picture.description == "My tree"
    assert parse_lesson(lesson_text(lessons.lesson), "")
    thumbnails = panel.slides.thumbnails
    wait_until(lambda: all(thumbnails.get(lessons.lesson, row) for row in range(4)))
    assert thumbnails.get(lessons.lesson, 3).pixelColor(100, 100).name() == "#ff0000"
    lessons.document.open(Lesson(""))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (r"$\frac{a$", r"The formula “\frac{a” cannot be set: its braces do not match."),
        ("- A point\n" * 30, "too long to read from the back"),
        ("![](https://example.org/a.png)", "The slide holds no image called"),
        ("a" * 10_001, "the limit of 10,000 characters"),
    ],
    ids=["formula", "long", "image", "limit"],
)
def test_the_author_is_warned(open_lesson, text, warning):
    details = open_lesson(MIXED[0]).lessons.details
    assert details.problems.text() == ""
    write(details.text_form.text, text)
    assert warning in details.problems.text()


def test_a_slide_is_duplicated_and_copied_to_another_lesson(open_lesson):
    window = open_lesson(MIXED[1], QUESTION)
    lessons = window.lessons
    lessons.panel.slides.setFocus()
    press(window, "Down", "Ctrl+D", "Up", "Up", "Ctrl+C")
    assert lessons.lesson.slides == (MIXED[1], QUESTION, QUESTION)
    lessons.document.open(Lesson("Another"))
    lessons.panel.slides.setFocus()
    press(window, "Ctrl+V")
    assert lessons.lesson.slides == (MIXED[1],)
    QApplication.clipboard().setText("Words")
    choose(lessons.panel.more, "Paste")
    assert "holds no slide" in lessons.lesson_files.banner.notice.text
    QApplication.clipboard().setImage(window.grab().toImage())
    choose(lessons.panel.more, "Paste")
    assert Image.open(BytesIO(lessons.lesson.slides[1].picture.data)).size == (1024, 768)


def test_a_pdf_that_is_opened_goes_into_the_lesson_and_is_undone_as_one(open_lesson, tmp_path):
    page = Image.new("RGB", (16, 9), "blue")
    page.save(tmp_path / "deck.pdf", save_all=True, append_images=[page])
    window = open_lesson(QUESTION)
    window.open_path(tmp_path / "deck.pdf")
    settle()
    assert [bool(slide.picture) for slide in window.lessons.lesson.slides] == [False, True, True]
    click(window.lessons.panel.undo)
    assert window.lessons.lesson.slides == (QUESTION,)


def test_only_the_chosen_predict_questions_are_asked(open_lesson):
    window = open_lesson(
        Slide((Scene("mergesort", {"items": "4 1 3 2"}),), view=View(predict=True))
    )
    press(window, "PgDown")
    ask, player = window.lessons.panel.demo.ask, window.tab.player
    steps = [stop.step for stop in player.route if stop.asked]
    assert len(steps) > 2
    choose(ask, f"Step {steps[1]}:")
    assert ask.text() == "Questions: 1 chosen"
    assert [stop.step for stop in player.route if stop.asked] == [steps[1]]
    exported = pages(window.lessons.lesson, Progress())
    assert [page.stop.step for page in exported if page.stop.asked] == [steps[1]]
    click(window.lessons.heading_bar.button)  # Try something.
    assert [stop.step for stop in player.route if stop.asked] == steps


def test_a_live_game_ends_on_its_takeaway(open_lesson):
    game = Slide((Scene("tictactoe-game"),), takeaway="Look ahead.")
    window = open_lesson(game, Slide(text="Next"))
    press(window, "F5", "PgDown", "PgDown")
    takeaway = window.tab.playback.page_view.takeaway
    assert takeaway.isVisible()
    press(window, "PgDown")
    assert words(window).endswith("Next")
    press(window, "PgUp")
    assert takeaway.isVisible()
    press(window, "PgUp")
    assert not takeaway.isVisible()


def test_the_picture_that_is_copied_is_the_text_and_not_the_tab_behind_it(open_lesson):
    window = open_lesson(Slide(text="Halve it"))
    press(window, "F5", "PgDown", "Ctrl+Shift+C")
    assert QApplication.clipboard().image().size().toTuple() == (2560, 1440)


def test_a_refusal_goes_when_another_file_is_inserted(open_window, tmp_path):
    lessons = open_window("mergesort").lessons
    for name, is_refused in (("bad.pdf", True), ("good.md", False)):
        (tmp_path / name).write_text("# Heaps")
        lessons.inserter.insert_file(tmp_path / name)
        settle()
        assert bool(lessons.lesson_files.banner.notice.text) == is_refused
