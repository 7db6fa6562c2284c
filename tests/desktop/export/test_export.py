import xml.etree.ElementTree as ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from driving import caption, choose, click, press, settle
from exporting import pages
from recursion_core.errors import Cancelled, InputError
from recursion_core.lessons.files import write_lesson
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene, StepSize
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.animation import Animation
from recursion_desktop.export.options import DEFAULTS
from recursion_desktop.export.painting import page_image, to_pillow
from recursion_desktop.export.picture import PngPicture
from recursion_desktop.export.slides import Slides
from recursion_desktop.export.transcript import Transcript
from recursion_desktop.export.worksheet import AnswerKey, Worksheet
from recursion_desktop.shell.export_dialog import ExportDialog

WORDS = Scene("mergesort", {"items": "<b>, *a*, x%s"})
NUMBERS = Scene("mergesort", {"items": "2 1"})
LESSON = Lesson(
    "Sorting & <such>",
    (
        Slide((WORDS,), "Words", "1. Ask *them*.", View(predict=True)),
        Slide(
            (NUMBERS, NUMBERS.broken("no-remainder")),
            "A pair",
            view=View(step_size=StepSize.MILESTONES),
        ),
    ),
)


@pytest.fixture
def export(written):
    def run(name, *flags, lesson=LESSON):
        file, outcome = written(lesson, name, *flags)
        return file, outcome.json["count"]

    return run


def export_dialog(window, kind):
    choose(window.menus.file, "Export")
    dialog = window.findChild(ExportDialog)
    dialog.formats[kind].click()
    settle()
    return dialog


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def test_slides_are_vector_pages_with_selectable_text_and_as_many_as_promised(export):
    file, promised = export("a.pdf")
    found = texts(file)
    assert len(found) == promised
    assert found[0] == "Sorting & <such> Words 1 of 2"
    assert "Sort the whole list: [<b>, *a*, x%s]." in found[2]
    assert "Wrong: only 1 of 2 items came back" in found[-1]
    assert not any(page.images for page in PdfReader(file).pages)


def test_the_pages_are_what_the_clicker_shows(open_window):
    window = open_window("mergesort")
    tab = window.tab
    click(tab.tools.predict)
    shown = [caption(tab)]
    while not tab.player.at_end:
        press(window, "PgDown")
        shown.append(caption(tab))
    lesson = Lesson("", (Slide(tab.workspace.scenes, view=tab.workspace.view),))
    assert [next(page.sides())[2].text for page in pages(lesson, Progress())] == shown


def test_the_gif_loops_and_its_patches_add_up_to_the_last_page(export):
    lesson = Lesson("Two", (Slide((NUMBERS,)),))
    file, promised = export("a.gif", lesson=lesson)
    drawn = page_image(list(pages(lesson, Progress()))[-1], THEMES["light"], 0.75)
    with Image.open(file) as gif:
        assert (gif.n_frames, gif.info["loop"]) == (promised, 0)
        gif.seek(promised - 1)
        expected = Image.frombytes("RGB", gif.size, bytes(drawn.constBits()), "raw", "RGBX")
        assert max(ImageStat.Stat(ImageChops.difference(gif.convert("RGB"), expected)).rms) < 3


def test_the_transcript_keeps_a_users_text_as_text(export):
    text = export("a.md")[0].read_text(encoding="utf-8")
    assert text.startswith("# Sorting \\& \\<such\\>\n\n## Words\n\n> 1\\. Ask \\*them\\*.\n")
    assert "2. Sort the whole list: \\[\\<b\\>, \\*a\\*, x%s\\]." in text
    assert "**Question:** Which item goes next?" in text


def test_a_slide_that_follows_on_keeps_its_heading_when_exported_alone(export):
    lesson = Lesson("Sorting", (Slide((WORDS,), "Halves"), Slide((NUMBERS,))))
    assert texts(export("a.pdf", lesson=lesson)[0])[-1].startswith("Halves 2 of 2")
    assert texts(export("b.pdf", "--slide", 2, lesson=lesson)[0])[0].startswith("Halves")


def test_choices_that_are_not_in_the_picture_are_printed_beside_the_question(export):
    view = View(stage="call tree", code=False, stack=False, predict=True)
    lesson = Lesson("", (Slide((Scene("binary-search"),), view=view),))
    asking = next(page for page in texts(export("a.pdf", lesson=lesson)[0]) if "next?" in page)
    assert all(choice in asking for choice in ("a[0] = 2", "a[7] = 19", "a[8] = 23", "a[14] = 47"))


def test_a_chart_does_not_carry_the_caption_of_the_run(export):
    lesson = Lesson("", (Slide((NUMBERS,), view=View(stage="growth")),))
    (page,) = texts(export("a.pdf", lesson=lesson)[0])
    assert "Sorted:" not in page
    assert "3 calls" not in page


def test_svg_holds_text_and_a_large_tree_is_whole(export):
    root = ElementTree.parse(export("a.svg", "--slide", 1)[0]).getroot()
    assert {"<b>", "*a*", "x%s"} <= {text.text for text in root.iterfind(".//{*}text")}
    wide = Slide(
        (Scene("mergesort", {"preset": "random", "size": 64}),), view=View(stage="call tree")
    )
    root = ElementTree.parse(export("b.svg", lesson=Lesson("", (wide,)))[0]).getroot()
    assert {f"[{n}]" for n in range(1, 65)} <= {text.text for text in root.iterfind(".//{*}text")}


@pytest.mark.parametrize("kind", [Slides, Animation, Transcript, Worksheet])
def test_a_cancelled_export_leaves_the_old_file_and_nothing_else(kind, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "old").write_text("old")
    progress = Progress(lambda text, _: "Writing" in text and progress.cancelled.set())
    progress.report = lambda text, fraction=None: (progress.check(), progress.announce(text))
    with pytest.raises(Cancelled):
        kind(LESSON, Progress()).save(folder / "old", progress)
    assert {file.name: file.read_text("utf-8") for file in folder.iterdir()} == {"old": "old"}


def test_too_many_pages_are_refused_beforehand():
    long = Slide((Scene("mergesort", {"preset": "random", "size": 1000}),))
    with pytest.raises(InputError, match="more than 3,000 pages"):
        Slides(Lesson("", (long,)), Progress())


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--to", "a.docx"], "a.docx"),
        (["--to", "a.gif", "--worksheet"], ".pdf"),
        (["--to", "a.png", "--slide", "9"], "slide 9"),
        (["--to", "absent/a.png", "--slide", "1"], "could not be written"),
    ],
)
def test_bad_requests_get_one_line(command, tmp_path, monkeypatch, words, named):
    monkeypatch.chdir(tmp_path)
    write_lesson(tmp_path / "a.lesson.json", LESSON)
    status, _, err = command("export", "a.lesson.json", *words)
    assert (status, err.count("\n")) == (2, 1)
    assert named in err


def test_the_menu_says_how_many_pages_before_it_writes(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "talk"), ""))
    window = open_window("mergesort")
    choose(window.tab.playback.transport.step_size, "milestones")
    dialog = export_dialog(window, Slides)
    assert dialog.length.text == "PDF slides of “Mergesort”: 9 pages."
    click(dialog.save)
    assert len(texts(tmp_path / "talk.pdf")) == 9


def test_the_picture_goes_to_the_clipboard_and_to_png(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.png"), ""))
    window = open_window("mergesort")
    press(window, "End", "Ctrl+Shift+C")
    window.notice.clear()  # It takes a little room from the stage.
    settle()
    click(export_dialog(window, PngPicture).save)
    with Image.open(tmp_path / "a.png") as image:
        assert QApplication.clipboard().image().size().toTuple() == image.size
        assert (0x00, 0x70, 0x5A) in {colour for _, colour in image.convert("RGB").getcolors(10**6)}


def test_the_dialog_offers_the_lesson_with_or_without_notes(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.md"), ""))
    write_lesson(tmp_path / "a.lesson.json", LESSON)
    window = open_window("mergesort")
    window.open_path(tmp_path / "a.lesson.json")
    settle()
    dialog = export_dialog(window, Transcript)
    whole = dialog.length.text
    choose(dialog.source, "this scene")
    assert "Sorting & <such>" in whole
    assert "Sorting & <such>" not in dialog.length.text
    choose(dialog.source, "the whole lesson")
    dialog.controls["notes"].click()
    click(dialog.save)  # While it is still counting.
    settle()
    text = (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "A pair" in text
    assert "Ask" not in text


def test_what_an_export_reports_does_not_lie_over_the_slide(open_window, tmp_path):
    write_lesson(tmp_path / "a.lesson.json", Lesson("", (Slide(heading="Cost", text="Halves."),)))
    window = open_window("mergesort")
    window.open_path(tmp_path / "a.lesson.json")
    settle()
    page, notice = window.lessons.heading_page, window.notice
    page.set_framed(True)  # As in the editor.
    notice.complain("Wrote 5 pages.\nThe pictures are left out.\nNo font has these.")
    settle()
    notice.label.setText("\n\n")  # As tall, with nothing to hide what is behind it.
    behind = to_pillow(page.grab(notice.geometry()).toImage())
    assert notice.parent() is page
    assert len(behind.getcolors(10**6)) == 1


def test_the_dialog_says_why_a_format_cannot_be_written(open_window, monkeypatch):
    monkeypatch.setattr(Slides, "most", 2)
    window = open_window("mergesort")
    dialog = export_dialog(window, Slides)
    assert "more than 2 pages" in dialog.length.text
    assert not dialog.save.isEnabled()
    dialog.formats[Transcript].click()
    settle()
    assert dialog.save.isEnabled()
    dialog.reject()


def test_the_key_keeps_the_tasks_that_were_ticked_for_the_worksheet(open_window):
    window = open_window("mergesort")
    dialog = export_dialog(window, Worksheet)
    dialog.controls["tasks"].item(0).setCheckState(Qt.CheckState.Unchecked)
    settle()
    dialog.reject()
    assert export_dialog(window, AnswerKey).options.tasks != DEFAULTS.tasks
    dialog.reject()
    window.tab.workspace.load(NUMBERS)
    settle()
    assert export_dialog(window, AnswerKey).options.tasks == DEFAULTS.tasks
    dialog.reject()
