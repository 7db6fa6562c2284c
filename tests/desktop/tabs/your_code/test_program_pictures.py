"""Which picture a program gets, and what stands in it."""

from collections import Counter

import pytest

from proofreading import painted, some_steps
from recursion_core.programs.examples import example_files
from recursion_core.programs.running import run_program
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.pages.code import paint_code
from recursion_desktop.stages.catalogue import stage_types
from recursion_desktop.stages.prepared import prepare_scenes
from recursion_desktop.stages.your_code import pictures
from recursion_desktop.stages.your_code.subjects import ignored_comments, subjects_of
from recursion_desktop.tabs.your_code.texts import example_groups

EXAMPLES = {
    "staircase": "factorial sum_of_digits euclid fast_power print_before_and_after even_and_odd "
    "fibonacci_carried bug_no_base_case bug_lost_return",
    "call tree": "fibonacci partitions",
    "turtle": "koch sierpinski fractal_tree",
    "table": "fibonacci_memo coin_change edit_distance",
    "cells": "palindrome subsets permutations bug_shared_default bug_no_undo",
    "grid": "flood_fill maze sudoku",
    "towers": "hanoi",
    "bars": "quicksort",
    "tree": "search_tree",
    "chain": "reverse_linked_list",
}
PICTURE_OF = {name: picture for picture, names in EXAMPLES.items() for name in names.split()}

# Code, its call, and its picture.
OTHERS = {
    "no calls": ("x = 1", "", "call tree"),
    "fails at once": ("1 / 0", "f()", "call tree"),
    "three lists": (
        "def h(n, a, b, c):\n if n:\n  h(n-1, a, c, b); b.append(a.pop()); h(n-1, c, b, a)",
        "h(2, [2, 1], [], [])",
        "towers",
    ),
    "methods": (
        "class N:\n def __init__(self, k):\n  self.k, self.kids = k, []\n"
        " def grow(self, d):\n  for i in range(d):\n"
        "   self.kids.append(N(i)); self.kids[-1].grow(d - 1)",
        "N(0).grow(2)",
        "tree",
    ),
    "generator": (
        "def g(n):\n if n:\n  yield n\n  yield from g(n - 1)",
        "list(g(3))",
        "call tree",
    ),
    "contains itself": (
        "a = [1.5, float('nan')]\ndef f(n):\n a.append(a)\n if n: f(n - 1)",
        "f(2)",
        "cells",
    ),
    "words as keys": (
        "m = {}\ndef f(s):\n m[s] = len(s) and f(s[1:]) + 1\n return m[s]",
        "f('abc')",
        "table",
    ),
    "caught": (
        "def f(n):\n if not n: raise KeyError(n)\n try: return f(n - 1)\n except KeyError: pass",
        "f(2)",
        "staircase",
    ),
    "cached": (
        "from functools import cache\n@cache\ndef f(n):\n return n if n < 2 else f(n-1) + f(n-2)",
        "f(4)",
        "call tree",
    ),
    "filled shape": (
        "from turtle import *\nbegin_fill(); circle(9); end_fill(); dot(); write('a'); clear()",
        "",
        "turtle",
    ),
    "overridden": ("# show: a as bars\ndef f(a):\n return a and f(a[1:])", "f([3, -1])", "bars"),
}


def prepare(scene):
    return prepare_scenes((scene,), "", Progress())[0]


def example(name):
    return prepare(Scene("your-code", {"example": name}))


def check_every_view(prepared, picture):
    recording, name = prepared.recording, prepared.stage.name
    assert (subjects_of(recording.demo)[0].kind if name == "data" else name) == picture
    for stage in (kind(recording, Progress()) for kind in stage_types(recording)):
        for now in (recording.at(n * recording.last // 3) for n in range(4)):
            painted(stage.paint, now, 0.5)
            assert stage.describe(now)
    for now in some_steps(recording, 4)[::2]:
        painted(paint_code, now, prepared.notes)


def test_every_file_is_in_the_menu():
    listed = {s.options["example"] for group in example_groups().values() for s in group.values()}
    assert listed == set(example_files()) == set(PICTURE_OF)


@pytest.mark.parametrize("name", PICTURE_OF)
def test_an_example_gets_its_picture(name):
    check_every_view(example(name), PICTURE_OF[name])


@pytest.mark.parametrize("name", OTHERS)
def test_other_programs_get_theirs(name):
    source, call, picture = OTHERS[name]
    check_every_view(prepare(run_program(source, call)), picture)


def states(name, picture):
    demo = example(name).recording.demo
    return list(map(picture(subjects_of(demo)[0], demo.trace).read, demo.trace))


def test_the_towers_go_through_the_seven_moves():
    seen = [tuple(tuple(peg.discs) for peg in s) for s in states("hanoi", pictures.TowersPicture)]
    _, *positions = dict.fromkeys(seen)
    assert len(positions) == 8
    assert (positions[0], positions[-1]) == (((3, 2, 1), (), ()), ((), (), (3, 2, 1)))


def test_the_trail_in_the_maze_is_the_way_out():
    trails = [grid.trail for grid in states("maze", pictures.BoardPicture)]
    way = next(trail for trail in trails if trail[-1:] == [(5, 7)])
    assert way[:6] == [(1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (4, 3)] and len(way) == 11


def test_results_are_filled_in_under_the_line():
    prepared = example("fibonacci")
    pieces = prepared.notes.filled(prepared.recording.at(prepared.recording.last - 1))
    assert "".join(piece.text for piece in pieces) == "3 + 2 = 5"
    assert [piece.text for piece in pieces if piece.is_result] == ["3", "2"]


def test_output_is_tied_to_its_call_and_hides_the_future():
    prepared = example("print_before_and_after")
    lines, total = prepared.notes.output(prepared.recording.trace[-1], 2)
    assert [(line.text, line.call) for line in lines] == [
        ("up 2", "count(2)"),
        ("up 3", "count(3)"),
    ]
    assert total == 7
    assert prepared.notes.output(prepared.recording.at(lines[0].step - 1), 9)[1] == 5


def test_nine_of_fibonaccis_fifteen_calls_are_marked_as_repeats():
    prepared = example("fibonacci")
    trace = prepared.recording.trace
    looks = [prepared.stage.look_of(call, trace[-1], THEMES["light"]) for call in trace.calls()]
    assert (len(looks), sum(look.dashed for look in looks)) == (15, 9)


@pytest.mark.parametrize(
    ("comment", "said"), [("a as pie", "no picture called pie"), ("b", "no variable b")]
)
def test_a_comment_that_cannot_be_obeyed_is_mentioned(comment, said):
    scene = run_program(f"# show: {comment}\na = [1]\na.append(2)")
    assert said in ignored_comments(prepare(scene).recording.demo)


def test_a_maze_has_no_repeats():
    recording = example("maze").recording
    assert len(recording.demo.counters(recording.trace[-1])) == 1


def test_hanoi_opens_with_its_discs_outlined():
    prepared = example("hanoi")
    assert THEMES["light"].active.name() in colours(prepared, 0)


def colours(prepared, step):
    image, _ = painted(prepared.stage.paint, prepared.recording.trace[step], 1)
    across, down = range(0, image.width(), 3), range(image.height())
    return Counter(image.pixelColor(x, y).name() for x in across for y in down)


def test_a_white_pen_shows_on_the_programs_own_background():
    source = "from turtle import *\nbgcolor('navy'); color('white'); width(9); left(45); fd(9)"
    seen = colours(prepare(run_program(source)), -1)
    assert seen.most_common(1)[0][0] == "#000080"


@pytest.mark.parametrize(("corner", "is_sudoku"), [(0, False), (1, False), (3, True), (7, False)])
def test_only_a_sudoku_has_its_empty_squares_blank(corner, is_sudoku):
    source = f"b = [[0] * 4 for _ in range(4)]\nb[0][0] = {corner}\ndef f(r, c): b[r][c] = 1"
    prepared = prepare(run_program(source, "f(1, 1)"))
    _, canvas = painted(prepared.stage.paint, prepared.recording.trace[-1], 1)
    assert ([text for text, *_ in canvas.texts].count("0") == 2) == is_sudoku  # On the axes.


def test_an_emptied_square_of_a_map_looks_like_any_blank_one():
    source = "b = [['#', 'a'], ['a', 'a']]\ndef f(r, c): b[r][c] = {!r}"
    empty, space, dot = (
        colours(prepare(run_program(source.format(mark), "f(1, 1)")), -1) for mark in ("", " ", "o")
    )
    assert empty == space != dot


def test_a_tree_is_read_alike_in_any_order():
    demo = example("search_tree").recording.demo
    picture = pictures.LinksPicture(subjects_of(demo)[0], demo.trace)
    for now in demo.trace:
        remembered = picture.read(now)
        known, picture._versions = picture._versions, {}
        assert picture.read(now) == remembered
        picture._versions = known
