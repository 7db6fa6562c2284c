import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recursion_core.errors import InputError
from recursion_core.lessons import built_in, files
from recursion_core.lessons.files import is_lesson, lesson_text, read_lesson, write_lesson
from recursion_core.lessons.lesson import MAX_SLIDES, Between, Lesson, Slide, View
from recursion_core.text_files import cleaned
from recursion_core.tracing import Scene, StepSize

# This file is never regenerated: it stands for the lessons that people have already saved.
FORMAT_1 = Path(__file__).with_name("format-1.lesson.json")
TEXT = FORMAT_1.read_text(encoding="utf-8")
SLIDE = Slide((Scene("mergesort"),))


def test_a_format_1_lesson_still_means_what_it_meant():
    lesson = read_lesson(FORMAT_1)
    assert lesson.title == "Sorting & searching, in format 1"
    first, second, pair, queens, records = lesson.slides
    assert first.notes.splitlines()[1] == "Then let them call out each “next” item."
    assert second.view == View(code=False, call_tree=True, step_size=StepSize.MILESTONES)
    assert (second.start, second.end) == (1, 4)
    assert [scene.mistake for scene in pair.scenes] == [None, "strict"]
    assert (queens.start, queens.end) == (Between(0, "place"), Between(0, "remove"))
    assert "Zürich" in records.scenes[0].options["items"]


def test_the_file_is_plain_json_that_starts_with_its_format():
    text = lesson_text(read_lesson(FORMAT_1))
    assert text.startswith('{\n  "format": 1,\n')
    assert json.loads(text) == json.loads(TEXT)
    assert "Zürich" in text


@given(st.text() | st.text("e\u0301\u200b\ufeff\u2028\r\n\x1a\x7f"))
def test_any_text_comes_back_exactly(text):
    lesson = Lesson(text, (Slide((Scene("mergesort", {"items": text}),), text, text),))
    assert files.parse_lesson(cleaned(lesson_text(lesson)), "a") == lesson


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_opens_as_editors_save_it(tmp_path, encoding, newline):
    path = tmp_path / "saved.txt"
    path.write_text(TEXT, encoding=encoding, newline=newline)
    assert is_lesson(path)
    assert read_lesson(path) == read_lesson(FORMAT_1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 3, "new": 0', "needs a newer Recursion Lab: it is in format 3"),
        ('"format": 1', '"format": true', "“format” must be a whole number"),
        ('"format": 1,', "", "has no “format” number"),
        ('"end": 4', '"end": 4,', "a comma too many before “}”"),
        ('"start": 1,', '"start": 1', "line 17: this is not valid JSON at column 7"),
        ('"start": 1,', '"start": 1, // Skip', "line 16: JSON has no comments"),
        ('"start": 1', '"start": -1', "slide 2, start: expected a whole number >= 0"),
        ('"start": 1', '"start": NaN', "“NaN” is not a number"),
        ('"start": 1', '"start": 1, "start": 2', "“start” is given twice"),
        ('"start": 1', '"strat": 1', "slide 2: object contains unknown field “strat”"),
        ('"calls"', '"huge"', "slide 3, view, step_size: invalid enum value 'huge'"),
        ('"strict"', "7", "slide 3, scene 2, mistake: expected text or null"),
        ('"queens"', '"os:system"', "slide 4: there is no demo called “os:system”"),
        ('"size": 4', '"size": "4"', "slide 4, options, size: expected a whole number, got text"),
        ('"size": 4', '"file": "x"', "slide 4, options: object contains unknown field “file”"),
        ("Four queens", "\\ud83d", "half of a character"),
        ('"size": 4', '"size": ' + "[" * 100_000, "too deeply nested"),
    ],
    ids=lambda value: value[:20],
)
def test_damage_is_named_and_left_alone(tmp_path, old, new, message):
    path = tmp_path / "week1.json"
    path.write_text(TEXT.replace(old, new), encoding="utf-8")
    before = path.read_bytes()
    assert is_lesson(path)
    with pytest.raises(InputError, match=r"^week1\.json") as caught:
        read_lesson(path)
    assert message in str(caught.value)
    assert path.read_bytes() == before


def test_a_file_cut_short_anywhere_is_a_damaged_lesson(tmp_path):
    path = tmp_path / "cut.json"
    for length in range(TEXT.index(","), len(TEXT) - 1, 7):
        path.write_text(TEXT[:length], encoding="utf-8")
        assert is_lesson(path)
        with pytest.raises(InputError, match=r"cut\.json, line \d+: "):
            read_lesson(path)


@pytest.mark.parametrize(
    "text",
    [
        '{"app": ["lib"], "lib": []}',
        '{"slides": ["images"], "title": ["slides"], "format": []}',
        '{"slides": [], "talk": ["slides"]}',
        '{"format": 1, "title": "Build", "nodes": ["a"], "edges": []}',
        "slides: images",
    ],
)
def test_a_graph_is_not_a_lesson(tmp_path, text):
    path = tmp_path / "graph.json"
    path.write_text(text)
    assert not is_lesson(path)


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fill_up(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.lesson.json"
    write_lesson(path, Lesson("Old"))
    monkeypatch.setattr("os.fsync", fill_up)
    with pytest.raises(InputError, match="No space left"):
        write_lesson(path, Lesson("New"))
    assert read_lesson(path).title == "Old"
    assert list(tmp_path.glob("*.json")) == [path]


def test_nothing_is_saved_that_could_not_be_opened(tmp_path, monkeypatch):
    path = tmp_path / "a.lesson.json"
    with pytest.raises(InputError, match="501 slides; the limit is 500"):
        write_lesson(path, Lesson("Long", (SLIDE,) * (MAX_SLIDES + 1)))
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        write_lesson(path, Lesson("é" * 600))
    assert not path.exists()


def test_a_lesson_is_found_by_path_or_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(built_in, "FOLDER", FORMAT_1.parent)
    monkeypatch.chdir(tmp_path)
    assert built_in.find_lesson("format-1") == built_in.find_lesson(FORMAT_1)
    with pytest.raises(InputError, match="called “format-9”; the built-in lessons are format-1"):
        built_in.find_lesson("format-9")
    write_lesson(tmp_path / "format-1", Lesson("Mine"))
    assert built_in.find_lesson("format-1").title == "Mine"
