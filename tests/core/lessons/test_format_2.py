import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.lessons import format_1
from recursion_core.lessons.files import lesson_text, parse_lesson, read_lesson, write_lesson
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Picture, Slide, View
from recursion_core.lessons.markdown import Item, parse, plain_line, plain_text, reveals
from recursion_core.tracing import Scene

SORT = Slide((Scene("mergesort"),))


def saved(*slides):
    return json.loads(lesson_text(Lesson("Talk", slides)))


def test_every_kind_of_slide_is_read_back_as_it_was_written():
    lesson = read_lesson(Path(__file__).with_name("format-2.lesson.json"))
    more = Slide(picture=Picture(b"\x89PNG", "A tree")), Slide(text=""), replace(SORT, ask=())
    lesson = replace(lesson, slides=lesson.slides + more)
    assert parse_lesson(lesson_text(lesson), "talk") == lesson


@pytest.mark.parametrize(
    "slide",
    [
        Slide(text="Words"),
        Slide(question=OwnQuestion("Why?")),
        replace(SORT, takeaway="Halve it."),
        replace(SORT, ask=()),
        replace(SORT, view=View("a newer view")),
        Slide((Scene("your-code"),)),
        Slide((Scene("mergesort", mistake="a-newer-mistake"),)),
        Slide((Scene("mergesort", {"preset": "a newer preset"}),)),
    ],
)
def test_format_2_is_written_only_for_what_needs_it(slide):
    assert saved(SORT)["format"] == 1
    assert saved(SORT, slide)["format"] == 2


def test_the_call_tree_is_a_view_of_every_demo_in_format_1():
    assert saved(replace(SORT, view=View("call tree")))["format"] == 1


@pytest.mark.parametrize(
    "text", ["*" * 4000 + "a" + "*" * 4000, "|a|b|\n|-|-|" + "\nc" * 501], ids=range(2)
)
def test_markdown_past_the_limits_is_shown_as_typed(text):
    assert plain_text(parse(text)).split() == text.split()


def test_a_newer_option_is_left_out_while_it_stands_at_its_default(monkeypatch):
    known = format_1._DEMOS["queens"]._replace(options="size")
    monkeypatch.setitem(format_1._DEMOS, "queens", known)
    usual = saved(Slide((Scene("queens", {"size": 4, "find": "first"}),)))
    assert (usual["format"], usual["slides"][0]["scenes"][0]["options"]) == (1, {"size": 4})
    other = saved(Slide((Scene("queens", {"find": "all"}),)))
    assert (other["format"], other["slides"][0]["scenes"][0]["options"]) == (2, {"find": "all"})


@pytest.mark.parametrize(
    ("slide", "message"),
    [
        ({"heading": "Alone"}, "slide 1: a slide needs exactly one of"),
        ({"text": "a", "question": {"prompt": "b"}}, "slide 1: a slide needs exactly one of"),
        ({"question": {"prompt": "?", "choices": ["a", "b"], "answer": 0}}, "from 1 to 2"),
        ({"question": {"prompt": "?", "choices": ["a", "b"], "answer": "b"}}, "from 1 to 2"),
        ({"text": "a" * 10_001}, "slide 1, text: expected text of at most 10,000 characters"),
        ({"picture": {"data": "?"}}, "slide 1, picture, data: invalid base64"),
    ],
)
def test_a_faulty_slide_is_named(slide, message):
    with pytest.raises(InputError, match=message):
        parse_lesson(json.dumps({"format": 2, "title": "T", "slides": [slide]}), "talk")


def test_nothing_is_saved_that_could_not_be_read_back(tmp_path):
    with pytest.raises(InputError, match="slide 1, text"):
        write_lesson(tmp_path / "a.json", Lesson("T", (Slide(text="a" * 10_001),)))
    assert not list(tmp_path.iterdir())


def test_an_image_that_is_no_longer_shown_is_not_saved():
    slide = Slide(text="![A tree](tree)", images={"tree": b"1", "private": b"2"})
    assert list(saved(slide)["slides"][0]["images"]) == ["tree"]


def test_a_lesson_may_be_larger_than_other_files(tmp_path):
    lesson = Lesson("Deck", (Slide(picture=Picture(bytes(16_000_000))),))
    write_lesson(tmp_path / "a.json", lesson)
    assert read_lesson(tmp_path / "a.json") == lesson


def test_a_press_adds_a_bullet_or_what_follows_a_list_or_a_pause():
    text = ". . .\n\nFirst\n\n- a\n  - inner\n- b\n\nSo\n\n> - c\n> - d\n\n. . .\n\nLast\n\n. . ."
    groups = [plain_text(group) for group in reveals(parse(text))]
    assert groups == ["First", "• a\n• inner", "• b", "So\n• c\n• d", "Last"]
    assert [block.number for block in parse("3. a\n3. b") if isinstance(block, Item)] == [3, 4]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("<b onclick='x()'>a</b> <!-- b -->", "<b onclick='x()'>a</b> <!-- b -->"),
        ("$5 or $10", "$5 or $10"),
        ("1. **a** `*b*`", "1. a *b*"),
        (r"$\frac{n+1}{2} \le 2^{n-1}$", "(n + 1)/2 ≤ 2^(n−1)"),
        (r"$\binom{n}{k}$", "(n choose k)"),
    ],
)
def test_a_line_as_plain_text(text, plain):
    assert plain_line(text) == plain


@pytest.mark.parametrize("language", ["java", "C++", "{.c}"])
def test_code_is_coloured_in_its_own_language(language):
    [code] = parse(f"```{language}\nreturn 1; // done\n```")
    assert {("return", "keyword"), ("1", "number"), ("// done", "comment")} <= set(code.lines[0])


@pytest.mark.parametrize(
    ("latex", "said"), [(r"n \log_2 n", "n log_2 n"), (r"n \log_2^2 n", "n log_2^2 n")]
)
def test_a_function_with_an_index_stays_apart_from_its_factor(latex, said):
    assert plain_line(f"${latex}$") == said
