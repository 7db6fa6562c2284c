"""What the built-in lessons' notes say must be what their slides show."""

import re
from functools import cache
from itertools import pairwise

import pytest

from recursion_core.lessons.built_in import built_in_lessons, find_lesson
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import lesson_text
from recursion_core.tracing import Scene
from recursion_core.tracing.route import Route

# Words in a slide's notes, then words that must be in that slide's captions or counters.
CLAIMS = {
    "divide-and-conquer": [
        ("17 comparisons and 15 calls", "17 comparisons", "15 calls"),
        ("The second question is a tie", "2ᵃ and 2ᵇ tie"),
        ("until the stack overflows", "Stack overflow"),
        ("Only 1.", "only 1 of 4"),
        ("12 comparisons, and the worst input 17", "12 comparisons", "17 comparisons"),
        ("the right turns them round", "[fig, pear, apple, lime]", "[pear, fig, lime, apple]"),
        ("16 multiplications of digits", "16 multiplications"),
        ("21 − 8 − 3 = 10", "21 − 8 − 3 = 10", "903"),
        ("672, 2652 and 6164", "6164 − 672 − 2652 = 2840", "7,006,652", "14 multiplications"),
        ("19 and 22", "= 19", "p1 + p2 = 22"),
        ("49 multiplications", "49 multiplications", "schoolbook 64"),
        ("9 nodes take 19 calls", "F, B, A, D, C, E, G, I and H", "9 visits", "19 calls"),
        ("1, 2 and then +", "1 is next", "2 is next", "+ is next"),
        ("12 lines from 12 calls", "12 lines", "12 calls"),
    ],
    "backtracking": [
        ("19, 37, 29 and then 23", "probe 19", "probe 37", "probe 29", "probe 23"),
        ("the same 4 probes", "4 probes", "20 is not in the list"),
        ("drops the answer", "drops the answer"),
        ("the range is 13 to 14", "(13 + 14) // 2 = 13"),
        ("The limit here is 50 calls", "50 calls are waiting"),
        ("91 is 7 × 13", "7 × 13"),
        ("calls 49 prime", "calls 49 prime"),
        ("which move lost it", "O takes the top right", "X has three in a row"),
        ("worth 3. The whole tree has 10 nodes", "centre is worth 3", "10 nodes"),
        ("Both corners lose", "top right is worth −3", "bottom left is worth −3", "1,053 nodes"),
        ("She moves to (3, 1)", "(3, 1)", "(1, 2)", "column 3 is guarded"),
        ("8 placements and 4 removals", "1 3 0 2", "8 placements", "4 removals"),
        ("No solution: the abandoned queens", "0 solutions"),
        ("It is 0 1 2 3", "0 1 2 3", "0 removals"),
        ("Five queens go down", "5 placements"),
        ("moves down to row 7", "(7, 4)"),
        ("113 placements and 105", "0 4 7 5 2 6 1 3", "113 placements", "105 removals", "876"),
        ("Four queens have 2 solutions", "2 solutions"),
        ("2,056 placements", "92 solutions", "12 up to symmetry", "2,056 placements"),
        ("there are 14,200", "N = 6 has 4", "N = 5 has 10", "N = 12 has 14,200"),
    ],
    "alpha-beta": [
        ("takes the 4", "a is worth 4"),
        ("only b wins", "b is worth 9", "c is worth 0", "picks b"),
        ("Alice picks a, worth 3", "picks a, worth 3"),
        ("It picks c and returns 14", "picks c and returns 14"),
        ("so a is worth 3, as before", "a is worth 3"),
        ("a comes to −19", "a is worth −19", "b is worth −2", "c is worth 5"),
        ("We know only d ≤ −3", "d is worth ≤−3", "6 moves are skipped"),
        ("22 of 28 leaves", "22 of 28 leaves"),
        ("saves 294 leaves", "294 leaves", "190 of 1,372 leaves"),
        ("Only 5 of 8 leaves", "d is worth ≥6", "b is worth ≤2", "5 of 8 leaves"),
        ("9 of 12 leaves", "a is worth 7", "≤5", "i is worth ≥9", "c, worth 8", "9 of 12 leaves"),
        ("5 of 9 leaves", "5 of 9 leaves", "9 of 9 leaves"),
        ("the horizon effect", "picks a, worth ≈5", "a is worth −4", "picks b, worth 3"),
        ("The tree has 57 nodes", "57 nodes", "picks column 5"),
        ("Depth 3 takes 400 nodes", "400 nodes", "picks column 5"),
        (
            "Only columns 2 and 5 avoid the loss",
            "2,801 nodes",
            *(f"Column {n} is worth {'≈' if n in (2, 5) else '−993'}" for n in range(1, 8)),
        ),
        ("Here is the trap", "four in a row and wins"),
        ("492 if it tries the centre first", "picks column 2", "492 nodes"),
        ("centre first 1,285", "1,285 nodes"),
    ],
    "dependency-cycles": [
        ("interfaces finishes first", "interfaces finishes next"),
        ("Resources and the executable", "Rebuild resources and executable, and nothing else"),
        ("It rebuilds source", "objects and executable must be rebuilt too"),
        ("git and viewer go stale", "Rebuild git and viewer"),
        ("12 visits for 8 plug-ins", "12 visits", "8 finished"),
        ("Core, editor, files and git", "core, editor, files and git, in that order"),
        ("spell needs words", "“spell” needs “words”"),
        ("Three rounds", "3 rounds"),
        ("core → db → auth → core is a cycle", "core → db → auth → core is a cycle"),
        ("only the left knows", "no cycle was reported"),
        ("raises a false alarm", "taken for a cycle"),
        ("until the stack overflows", "Stack overflow"),
        ("There are 4 cycles", "lex → parse", "apply → eval", "macro → eval", "env → env"),
        ("It marks a and b", "a → b → a", "did not show c"),
        ("Three edges are enough", "3 edges"),
        ("forbids move 4", "stops move 4"),
        ("stops move 6", "6 moves, but the rule does not notice", "the move is forbidden"),
        ("Move 12", "stops move 12"),
    ],
}

# Runs that the notes speak of and no slide shows.
ASIDES = [
    (
        "divide-and-conquer",
        "it takes 12 as well",
        "mergesort",
        {"items": "8 7 6 5 4 3 2 1"},
        "12 comparisons",
    ),
    *(
        ("alpha-beta", words, "connect4-search", {"order": "left"} | options, shown)
        for words, options, shown in [
            ("visits 673", {"moves": "443", "depth": 4}, "673 nodes"),
            ("alpha-beta 16,409", {"moves": "", "depth": 6}, "16,409 nodes"),
            ("After 334", {"moves": "334", "depth": 2}, "picks column 4"),
            ("After 334", {"moves": "334", "depth": 3}, "picks column 4"),
            ("After 334", {"moves": "3344", "depth": 3}, "Red wins"),
        ]
    ),
]


lesson_named = cache(find_lesson)


def slide_that_says(name, words):
    (slide,) = (slide for slide in lesson_named(name).slides if words in slide.notes)
    return slide


def said_at(recording, step, caption=None):
    now = recording.at(step)
    return " ".join(f"{(caption or recording.caption(now)).text} {recording.counters(now)}".split())


def test_the_four_lessons_ship():
    assert built_in_lessons().keys() == CLAIMS.keys()


@pytest.mark.parametrize("name", CLAIMS)
def test_a_lesson_is_laid_out_as_the_app_saves_it(name):
    assert built_in_lessons()[name].read_text(encoding="utf-8") == lesson_text(lesson_named(name))


@pytest.mark.parametrize("name", CLAIMS)
def test_every_slide_has_notes_and_the_sections_fill_fifty_minutes(name):
    lesson = lesson_named(name)
    assert all(slide.notes for slide in lesson.slides)
    openers = (slide for index, slide in enumerate(lesson.slides) if lesson.opens_section(index))
    times = [re.match(r"Minutes (\d+) to (\d+)\.", slide.notes).groups() for slide in openers]
    assert (times[0][0], times[-1][1]) == ("0", "50")
    assert all(before[1] == after[0] for before, after in pairwise(times))


@pytest.mark.parametrize("name", CLAIMS)
def test_a_slide_shows_what_its_notes_say(name):
    for words, *shown in CLAIMS[name]:
        slide = slide_that_says(name, words)
        recordings = tuple(map(record_scene, slide.scenes))
        route = Route(recordings, slide.steps(recordings), slide.view.step_size, slide.view.predict)
        said = " ".join(said_at(r, stop.step, stop.caption) for stop in route for r in recordings)
        assert [fact for fact in shown if fact not in said] == [], words


@pytest.mark.parametrize(("name", "words", "demo", "options", "shown"), ASIDES)
def test_what_the_notes_say_of_other_runs_is_true(name, words, demo, options, shown):
    slide_that_says(name, words)
    recording = record_scene(Scene(demo, options))
    assert shown in said_at(recording, recording.last)
