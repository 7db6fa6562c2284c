"""What holds for all the classics: their shapes, their examples, and how they refuse input."""

import re
from pathlib import Path

import pytest

from recursion_core.classics.classic import SHAPES
from recursion_core.errors import InputError
from recursion_core.lessons.demos import DEMOS, demo_type, record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

CLASSICS = [name for name, topic in DEMOS.items() if topic == "classics"]


@pytest.mark.parametrize(
    ("scene", "shape", "widest"),
    [
        (Scene("binary-search"), "linear", 1),
        (Scene("prime"), "linear", 1),
        (Scene("prime", {"number": "2"}), "no", 0),
        (Scene("tree-traversal"), "binary", 2),
        (Scene("tree-traversal", mistake="no-right"), "linear", 1),
        (Scene("folder-traversal"), "n-ary", 4),
        (Scene("exploration", {"graph": "a -> b; a -> c"}), "n-ary", 2),
        (Scene("karatsuba"), "ternary", 3),
        (Scene("strassen"), "n-ary", 7),
        (Scene("go-repetition"), "linear", 1),
    ],
)
def test_the_shape_is_named_from_the_recorded_calls(scene, shape, widest):
    found = record_scene(scene).demo.shape
    assert (found.name, found.widest) == (shape, widest)


def test_a_run_that_is_stopped_claims_no_more_of_its_shape_than_was_seen():
    shape = record_scene(Scene("tree-traversal", mistake="no-base-case")).demo.shape
    assert (shape.name, shape.evidence) == ("linear", "until the run is stopped")


def test_each_scene_offered_for_a_shape_has_that_shape():
    assert [record_scene(scene).demo.shape.name for scene in SHAPES.values()] == list(SHAPES)


@pytest.mark.parametrize("name", CLASSICS)
def test_every_example_has_short_sentences_under_every_mistake(name):
    kind = demo_type(name)
    for changes in kind.examples.values():
        scene = kind.example(**changes)
        for mistake in (None, *(m.name for m in record_scene(scene).demo.mistakes)):
            recording = record_scene(scene.broken(mistake))
            for step in {*range(min(200, recording.last)), recording.last - 1, recording.last}:
                text = recording.caption(recording.at(step)).text
                assert text.endswith((".", "?")) and len(text) <= 125, text


@pytest.mark.parametrize(
    ("demo", "options", "message"),
    [
        ("binary-search", {"items": "1 5 3"}, "sorted list, but “3” (item 3) belongs before “5”"),
        ("binary-search", {"items": " "}, "nothing to search"),
        ("binary-search", {"key": ""}, "nothing to find"),
        ("binary-search", {"key": "cat"}, "The items are numbers"),
        ("binary-search", {"key": "9" * 5000}, "too many digits"),
        ("prime", {"number": "10000000019"}, "too large to animate"),
        ("prime", {"number": "1e999999"}, "too large to animate"),
        ("prime", {"number": "7.5"}, "“7.5” is not one"),
        ("prime", {"number": "−7"}, "negative"),
        ("prime", {"number": ""}, "missing"),
        ("tree-traversal", {"tree": "A(B, C(D)"}, "( at character 2 of the tree is never closed"),
        ("tree-traversal", {"tree": "A(B))"}, ") at character 5"),
        ("tree-traversal", {"tree": "A(B, C, D)"}, "“A” has more than two children"),
        ("tree-traversal", {"tree": "A(B) C"}, "character 6"),
        ("tree-traversal", {"tree": "(A)"}, "the root’s label"),
        ("tree-traversal", {"tree": "A(" * 2000 + ")" * 2000}, "40 levels"),
        ("tree-traversal", {"tree": " ".join(map(str, range(41)))}, "40 levels"),
        ("tree-traversal", {"tree": "()"}, "empty"),
        ("folder-traversal", {"paths": ["a//b"]}, "no name"),
        ("folder-traversal", {"paths": ["a/" * 31]}, "30 levels"),
        ("folder-traversal", {"paths": list(map(str, range(2001)))}, "2,000 entries"),
        ("exploration", {"graph": ""}, "empty"),
        ("exploration", {"start": "Z"}, "no node called “Z”"),
        ("exploration", {"graph": " -> ".join(map(str, range(201)))}, "200 nodes"),
        ("karatsuba", {"y": "12x"}, "The second number must be a whole number"),
        ("karatsuba", {"x": "1" * 101}, "100 digits"),
        ("strassen", {"x": "1 2; 3"}, "Row 2 of the first matrix has 1 entry, but row 1 has 2"),
        ("strassen", {"x": "1 2; 3 4"}, "2 columns, but the second has 4 rows"),
        ("strassen", {"y": "[[1, 2], [3, 4]"}, "never closed"),
        ("strassen", {"y": "1 x"}, "“x” in row 1 of the second matrix is not a number"),
        ("strassen", {"x": "1,5 2.5"}, "the same decimal mark"),
        ("strassen", {"x": "1,2\n(3),4"}, "“(3)” in the first matrix needs a minus sign"),
        ("strassen", {"x": "1e7"}, "limit of 1,000,000"),
        ("strassen", {"x": "0.0001"}, "3 decimal places"),
        ("strassen", {"x": "1 " * 17}, "16 rows or columns"),
        ("go-repetition", {"board": "XO/O."}, "impossible: the group at A2 has no liberty"),
        ("go-repetition", {"board": ".../.."}, "Row 1 has 3 points"),
        ("go-repetition", {"board": ".?/.."}, "“?” in row 1"),
        ("go-repetition", {"board": "."}, "from 2 to 9"),
        ("go-repetition", {"moves": "B3"}, "Move 1: B3 is already taken"),
        ("go-repetition", {"board": ".O./O../...", "moves": "A3"}, "A3 is suicide"),
        ("go-repetition", {"moves": "A1 F9"}, "Move 2, “F9”"),
        ("go-repetition", {"moves": "pass pass"}, "ends the game"),
        ("go-repetition", {"moves": "A1 " * 101}, "limit is 100"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_sentence(demo, options, message):
    with pytest.raises(InputError) as refusal:
        record_scene(Scene(demo, options))
    text = str(refusal.value)
    assert message in text
    assert text.endswith(".") and ". " not in text and len(text) < 130


@pytest.mark.parametrize(
    ("scene", "least"),
    [
        # Twelve passes over the items, each with a check every 32.
        (Scene("binary-search", {"items": str([*range(10_000)])}), 12 * (10_000 // 32)),
        (Scene("tree-traversal", {"tree": str([n * 193 % 499 for n in range(499)])}), 499),
        (Scene("folder-traversal", {"paths": list(map(str, range(2000)))}), 2000),
    ],
    ids=lambda value: getattr(value, "demo", ""),
)
def test_a_large_input_is_read_with_checks_along_the_way(scene, least, every_check):
    checks, kind = [], demo_type(scene.demo)
    kind(kind.options_of(scene), Progress(give_way=lambda: checks.append(None)))
    assert len(checks) >= least


def test_the_walkthrough_quotes_the_source_exactly():
    project = Path(__file__).parents[3]
    page = (project / "docs" / "adding-a-demo.md").read_text(encoding="utf-8")
    paths = re.findall(r"^\| `(\S+\.py)` \|", page, re.MULTILINE)
    source = "".join((project / path).read_text(encoding="utf-8") for path in paths)
    excerpts = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in source] == []
