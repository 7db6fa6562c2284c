from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QSizeF

from exporting import pages
from recursion_core.lessons.files import read_lesson
from recursion_core.lessons.inserting import slides_from
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Picture, Slide
from recursion_core.lessons.markdown import parse
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.formulas import Formula, formula
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.painting import page_image
from recursion_desktop.export.slides import Slides
from recursion_desktop.export.transcript import Transcript
from recursion_desktop.export.worksheet import AnswerKey, Worksheet
from recursion_desktop.pages.slides.prose import Prose

MIXED = read_lesson(Path(__file__).parents[2] / "core/lessons/format-2.lesson.json")


def pages_of(slide):
    return list(pages(Lesson("Talk", (slide,)), Progress()))


def saved(kind, path, lesson=MIXED):
    kind(lesson, Progress()).save(path, Progress())
    return path


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_a_new_bullet_moves_nothing_that_is_already_shown():
    first, *_, last = (page_image(page, THEMES["light"], 0.5) for page in pages_of(MIXED.slides[0]))
    above = (0, 0, 640, 180)
    assert first.copy(*above) == last.copy(*above)
    assert first != last


@pytest.mark.parametrize(
    "text",
    [
        "word " * 300,
        "x" * 600,
        "再帰" * 200,
        "```\n" + "wide " * 30 + "\n```",
        "| a | b |\n|-|-|\n| " + "long " * 60 + "| $x^2$ |",
        "$$" + "x + " * 40 + "y$$",
        "> - a\n>   1. `" + "code " * 60 + "`",
    ],
    ids=range(7),
)
def test_text_takes_the_largest_size_that_fits(text):
    prose, room = Prose(parse(text)), QSizeF(1100, 300)
    size = prose.size_for(room, 60)
    assert prose.fits(size, room)
    assert not prose.fits(size + 1, room)


@pytest.mark.parametrize(
    ("latex", "fault"),
    [
        (r"\foo{x}", r"\foo is not a known command"),
        ("a}", "braces"),
        ("x^", "missing"),
        ("50% of n", "per cent"),
        (r"\begin{tikzpicture}a\end{tikzpicture}", "tikzpicture"),
        ("x" * 1001, "limit"),
        (r"\frac{1}{" * 30 + "2" + "}" * 30, "nested more than 8 deep"),
    ],
    ids=range(7),
)
def test_a_bad_formula_says_what_is_wrong(latex, fault):
    assert fault in formula(latex, False)


def test_a_formula_stands_on_the_baseline():
    letter, fraction = formula("x", False), formula(r"\frac{1}{2}", True)
    assert isinstance(letter, Formula)
    assert letter.descent < 0.05 < 0.3 < fraction.descent


def test_a_question_page_gives_its_choices_and_its_answer():
    asked, answered = pages_of(MIXED.slides[2])
    question = asked.stop.asked
    assert [(c.label, c.spot) for c in question.choices[:2]] == [("16", 0), ("31", 1)]
    assert question.answer == question.choices[1]
    assert answered.stop.answered == question
    assert "leaves" not in asked.content.description


@pytest.mark.parametrize(
    "slide",
    [
        Slide(text=""),
        Slide(text="-\n-"),
        Slide(text="", takeaway="Only this"),
        Slide(text="```\n```\n\n***\n\n|a|\n|-|\n\n$$$$"),
        Slide(question=OwnQuestion("")),
        Slide(question=OwnQuestion("?", ("",) * 8, 8), takeaway="So"),
        Slide(question=OwnQuestion("?", answer=0)),
        Slide(picture=Picture(b"<svg/>")),
    ],
)
def test_a_slide_with_next_to_nothing_still_changes_at_each_press(slide):
    images = [page_image(page, THEMES["dark"], 0.25) for page in pages_of(slide)]
    assert images
    assert all(images[place] != images[place - 1] for place in range(1, len(images)))


def test_a_takeaway_takes_the_place_of_a_pairs_verdict():
    pair = Scene("prime"), Scene("prime", mistake="stops-early")
    *_, verdict, takeaway = pages_of(Slide(pair, start=99, takeaway="So"))
    assert verdict.verdict
    assert page_image(verdict, THEMES["light"], 0.25) != page_image(takeaway, THEMES["light"], 0.25)


def test_pdf_slides_keep_words_as_text_and_formulas_as_lines(tmp_path):
    path = saved(Slides, tmp_path / "a.pdf")
    assert "Two halves, then a" in text_of(path)
    assert "The number of subproblems decides the cost." in text_of(path)
    assert not PdfReader(path).pages[1].images


def test_a_page_of_a_pdf_is_described_by_its_text(tmp_path):
    path = saved(Slides, tmp_path / "a.pdf", Lesson("Talk", (Slide(text="Halve it"),)))
    [slide] = slides_from(path, Progress()).slides
    assert slide.picture.description.split() == ["Talk", "Halve", "it"]


def test_a_question_is_on_the_worksheet_and_its_answer_only_on_the_key(tmp_path):
    sheet, key = (text_of(saved(kind, tmp_path / "a.pdf")) for kind in (Worksheet, AnswerKey))
    assert "How many calls does mergesort make" in sheet
    assert "16 leaves" in key
    assert "16 leaves" not in sheet


def test_the_transcript_has_the_words_and_the_takeaways(tmp_path):
    text = saved(Transcript, tmp_path / "a.md").read_text("utf-8")
    assert text.count("Two halves, then a merge") == 1
    assert "**Takeaway:** Each level does n work" in text


@pytest.mark.parametrize("before", ["a =", r"a \le", "f(", "a,", r"a \times", r"\{"])
def test_a_sign_is_not_spaced_as_a_subtraction(before):
    assert formula(f"{before} -x", False).width == formula(f"{before} {{-}}x", False).width
    assert formula(f"{before} y-x", False).width > formula(f"{before} y{{-}}x", False).width


def test_times_is_spaced_like_plus_and_words_are_left_alone():
    def gaps(sign):
        return formula(f"a {sign} b", False).width - formula(f"a {{{sign}}} b", False).width

    assert gaps(r"\times") == pytest.approx(gaps("+"), abs=0.15)
    assert formula(r"\text{(-1}", False).width == pytest.approx(
        formula(r"\text{-(1}", False).width, abs=0.1
    )


def test_a_negative_entry_of_a_matrix_is_not_spaced_as_a_subtraction():
    plain, grouped = (rf"\begin{{pmatrix}} 1 & {sign}2 \end{{pmatrix}}" for sign in ("-", "{-}"))
    assert formula(plain, True).width == formula(grouped, True).width
