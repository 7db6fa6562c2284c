import os
import shutil
import signal
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter
from pptx import Presentation
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from recursion_core.errors import Cancelled
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Slide
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.export import glyphs, slides
from recursion_desktop.export.formats import FORMATS
from recursion_desktop.export.painting import to_pillow

NOTES = "Wait.\nThen <ask>."
SORT = Slide((Scene("mergesort", {"items": "2 1"}),), "Sorting", NOTES, end=1)
LESSON = Lesson(
    "A & B",
    (
        Slide(heading="Why \x01<b>", text="Two halves."),
        Slide(question=OwnQuestion("How many?", ("16", "31"), 2)),
        Slide(heading="The end", text="Merge.", notes=NOTES),
    ),
)
each_format = pytest.mark.parametrize("kind", FORMATS)


def test_slides_have_a_bookmark_for_each_section_and_question(written):
    reader = PdfReader(written(LESSON, "a.pdf")[0])
    first, [question], last = reader.outline
    found = [(b.title, reader.get_destination_page_number(b)) for b in (question, last)]
    assert found == [("Question: How many?", 2), ("The end", 4)]
    assert first.title.startswith("Why")
    assert reader.metadata.title == "A & B"


def test_the_deck_has_titles_alt_text_notes_and_its_own_picture_on_each_slide(written):
    file, outcome = written(LESSON, "a.pptx")
    deck = Presentation(file)
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert (len(titles), titles[0], titles[-1]) == (outcome.json["count"], "A & B", "The end")
    pictures = [slide.shapes[-1] for slide in deck.slides]
    assert len({picture.image.sha1 for picture in pictures}) == len(pictures)
    assert {(p.image.size, p.width) for p in pictures} == {((2560, 1440), deck.slide_width)}
    assert pictures[2].element.nvPicPr.cNvPr.get("descr") == "How many?\nA. 16\nB. 31"
    notes = [s.notes_slide.notes_text_frame.text for s in deck.slides if s.has_notes_slide]
    assert notes == [NOTES]
    assert len(deck.element.xpath("p:notesMasterIdLst/p:notesMasterId")) == 1
    names = zipfile.ZipFile(file).namelist()
    assert len(names) == len(set(names))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on the PATH")
def test_libreoffice_opens_the_deck(written, tmp_path):
    file, outcome = written(LESSON, "a.pptx", "--slide", 3)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    words = ["soffice", profile, "--headless", "--convert-to", "pdf", file]
    subprocess.run(words, cwd=tmp_path, capture_output=True, check=True)
    if not (tmp_path / "a.pdf").exists() and not shutil.which("loimpress"):
        pytest.skip("this LibreOffice has no Impress")
    [page] = PdfReader(tmp_path / "a.pdf").pages
    assert (len(page.images), page.extract_text().strip()) == (outcome.json["count"], "The end")


def test_no_notes_keeps_them_out(written):
    assert "Wait." in written(LESSON, "a.md")[0].read_text(encoding="utf-8")
    assert "Wait." not in written(LESSON, "a.md", "--no-notes")[0].read_text(encoding="utf-8")
    with zipfile.ZipFile(written(LESSON, "a.pptx", "--no-notes", "--slide", 3)[0]) as deck:
        assert not any(b"Wait." in deck.read(name) for name in deck.namelist())


def test_a_picture_as_pdf_is_cropped_to_its_ink(written):
    file, _ = written(Lesson("", (SORT,)), "a.pdf", "--picture")
    [page] = PdfReader(file).pages
    assert "2" in page.extract_text()
    assert not page.images
    with pypdfium2.PdfDocument(file) as pdf:
        image = pdf[0].render(scale=96 / 72).to_pil().convert("RGB")
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    assert all(0 < rim < 5 for rim in (left, top, image.width - right, image.height - bottom))


def test_svg_looks_the_same_with_no_text_at_all(written):
    lesson = Lesson("", (Slide((Scene("binary-search"),)),))
    root = ElementTree.parse(written(lesson, "a.svg")[0]).getroot()
    for text in root.iterfind(".//{*}text"):
        assert text.get("fill-opacity") == "0"
        text.text = ""
    with Image.open(written(lesson, "a.png")[0]) as png:
        expected, blur = png.convert("RGB"), ImageFilter.BoxBlur(3)
    drawn = QImage(*expected.size, QImage.Format.Format_RGB32)
    drawn.fill("white")
    svg = ElementTree.tostring(root).replace(b"ns0:", b"").replace(b":ns0", b"")
    with QPainter(drawn) as painter:
        QSvgRenderer(svg).render(painter)
    difference = ImageChops.difference(to_pillow(drawn).filter(blur), expected.filter(blur))
    assert difference.convert("L").getextrema()[1] < 50


def test_missing_glyphs_give_one_warning_that_names_the_script(written, monkeypatch, qtlog):
    lesson = Lesson("", (Slide(heading="Łódź", text="नमस्ते, 漢字", notes="שלום"),))
    monkeypatch.setattr(glyphs, "_has_glyph", lambda c: c < "\u0500")  # Whatever is installed.
    [warning] = written(lesson, "a.pdf")[1].err.splitlines()[1:]
    assert not qtlog.records
    assert "the Devanagari or Chinese (Han) characters" in warning
    assert "Warning" not in written(lesson, "a.md")[1].err


def test_the_fonts_are_really_asked(written):
    assert "Warning" not in written(LESSON, "a.pdf")[1].err
    assert not glyphs._has_glyph("\U0003fffd")  # Unassigned, so no font has it.


@each_format
def test_a_cancel_at_the_last_moment_leaves_the_old_file(kind, tmp_path, qapp):
    (old := tmp_path / f"a{kind.ending}").write_text("old")
    progress, document = Progress(), kind(Lesson("", LESSON.slides[1:]), Progress())
    write = document.write
    document.write = lambda *arguments: (write(*arguments), progress.cancelled.set())
    with pytest.raises(Cancelled):
        document.save(old, progress)
    assert {file.name: file.read_text("utf-8") for file in tmp_path.glob("*.*")} == {
        old.name: "old"
    }


def test_ctrl_c_is_never_raised_inside_a_call_to_qt(command, tmp_path, monkeypatch):
    def paint(*_):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:  # As PySide does, when it was converting an argument.
            raise SystemError from error

    monkeypatch.setattr(slides, "paint_slide", paint)
    assert command("export", "backtracking", "--slide", 1, "--to", tmp_path / "a.pdf").status == 130
    assert not list(tmp_path.glob("*.pdf"))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.skipif(os.name != "posix", reason="only POSIX can send a child Ctrl+C")
def test_ctrl_c_gives_130_and_no_file(tmp_path):
    words = [sys.executable, "-m", "recursion_desktop", "export", "backtracking", "--to", "a.pptx"]
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as export:
        assert export.stderr.readline().startswith("Writing")
        export.send_signal(signal.SIGINT)
        assert (export.stderr.read(), export.wait()) == ("", 130)
    assert not list(tmp_path.glob("*.pptx"))


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_is_open_elsewhere_is_said_to_be(command, tmp_path, monkeypatch, code):
    def refuse(draft, target):
        error = PermissionError(13, "Access is denied", str(draft), None, str(target))
        error.winerror = code
        raise error

    (old := tmp_path / "a.md").write_text("old")
    monkeypatch.setattr(Path, "replace", refuse)
    status, _, err = command("export", "backtracking", "--slide", 1, "--to", old)
    assert (status, old.read_text("utf-8")) == (2, "old")
    assert "open in another program" in err


@pytest.mark.parametrize(
    ("name", "flags", "start"),
    [
        ("a.html", (), b"<!DOCTYPE"),
        ("a.pptx", ("--no-notes",), b"PK"),
        ("a.pdf", ("--picture",), b"%PDF"),
    ],
)
def test_trace_writes_them_too(command, tmp_path, name, flags, start):
    (program := tmp_path / "f.py").write_text("def f(n):\n    return n\n")
    outcome = command("trace", program, "--call", "f(1)", "--to", tmp_path / name, *flags)
    assert outcome.status == 0, outcome.err
    assert (tmp_path / name).read_bytes().startswith(start)
