from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recordings import ending
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.queens.board import Board
from recursion_core.queens.counting import count_completions
from recursion_core.queens.demo import QueensDemo, QueensOptions
from recursion_core.queens.growth import GrowthDemo, GrowthOptions
from recursion_core.queens.rules import attackers, completions, guarded_squares
from recursion_core.queens.symmetry import images
from recursion_core.tracing import Ending, Recording, Tone, first_difference


def record(size, find="first", queens=(), mistake=None):
    options = QueensOptions(size=size, find=find, queens=tuple(queens))
    return Recording(QueensDemo, QueensDemo.scene(options, mistake), Progress())


def brute_force(size, queens=()):
    return [
        rows
        for rows in permutations(range(size))
        if all(rows[col] == row for row, col in queens)
        and all(abs(rows[a] - rows[b]) != a - b for a in range(size) for b in range(a))
    ]


@st.composite
def peaceful_starts(draw):
    size = draw(st.integers(1, 6))
    queens = []
    for square in draw(
        st.lists(st.tuples(*[st.integers(0, size - 1)] * 2), max_size=4, unique=True)
    ):
        if not attackers(square, queens):
            queens.append(square)
    return size, tuple(queens)


def test_four_queens_move_as_on_the_slides():
    signs = {"place": "+", "remove": "−"}
    moves = [f"{signs[s.kind]}({s['row']},{s['col']})" for s in record(4).trace if s.kind in signs]
    assert " ".join(moves) == (
        "+(0,0) +(2,1) −(2,1) +(3,1) +(1,2) −(1,2) −(3,1) −(0,0) +(1,0) +(3,1) +(0,2) +(2,3)"
    )


@pytest.mark.parametrize(
    ("size", "find", "counters", "words"),
    [
        (4, "first", "26 tests · 8 placements · 4 removals", "is 1\xa03\xa00\xa02"),
        (
            8,
            "first",
            "876 tests · 113 placements · 105 removals",
            "is 0\xa04\xa07\xa05\xa02\xa06\xa01\xa03",
        ),
        (8, "all", "15,720 tests · 2,056 placements · 2,056 removals", "92 solutions, or 12 up"),
        (2, "first", "6 tests · 2 placements · 2 removals", "has no solution"),
        (3, "all", "18 tests · 5 placements · 5 removals", "has no solution"),
    ],
)
def test_reference_values(size, find, counters, words):
    recording = record(size, find)
    assert recording.counters(recording.at(recording.last)).split() == counters.split()
    assert words in ending(recording).text


@given(peaceful_starts())
def test_every_way_of_solving_agrees_with_brute_force(start):
    size, queens = start
    expected = brute_force(size, queens)
    assert record(size, "all", queens).trace.result.solutions == expected
    assert record(size, "first", queens).trace.result.solutions == expected[:1]
    assert sorted(completions(size, queens, Progress())) == expected
    assert count_completions(size, queens, Progress()) == len(expected)


def test_counts_from_each_first_queen_add_up_on_a_board_that_is_split_into_shares():
    counts = [count_completions(15, ((row, 7),), Progress()) for row in range(8)]
    assert 2 * sum(counts[:7]) + counts[7] == 2_279_184


@given(peaceful_starts())
def test_the_board_and_the_rules_agree_on_what_is_guarded(start):
    size, queens = start
    board = Board(size, queens)
    guarded = {(r, c) for r in range(size) for c in range(size) if not board.unguarded(r, c)}
    assert guarded == guarded_squares(size, queens) | set(queens)
    assert board.draw().count("Q") == board.num_queens == len(queens)
    board.reset()
    assert board.num_queens == 0
    assert all(board.unguarded(*square) for square in guarded)


def test_families():
    demo = record(8, "all").demo
    assert sorted(map(len, demo.families.members)) == [4] + [8] * 11
    for members in demo.families.members:
        assert {demo.solutions[number] for number in members} == images(demo.solutions[members[0]])
    assert [demo.families.among_first(found) for found in (0, 1, 92)] == [0, 1, 12]


@pytest.mark.parametrize(
    ("mistake", "find", "words"),
    [
        (
            "not-removed",
            "first",
            "reports 0 solutions and misses 1\xa03\xa00\xa02, as 2 queens stayed",
        ),
        (
            "no-diagonals",
            "first",
            "0\xa01\xa02\xa03 as a solution, but the queens on (0, 0) and (1, 1)",
        ),
        ("no-diagonals", "all", "22 of the 24 boards"),
    ],
)
def test_a_mistake_is_found_out(mistake, find, words):
    recording = record(4, find, mistake=mistake)
    assert words in ending(recording).text
    assert ending(recording).tone is Tone.CONFLICT
    assert len(recording.listing.changed) == 1


def test_a_harmless_mistake_is_not_called_wrong():
    assert "by luck" in ending(record(5, mistake="not-removed")).text


@pytest.mark.parametrize("mistake", [None, "not-removed", "no-diagonals"])
@pytest.mark.parametrize("find", ["first", "all"])
@pytest.mark.parametrize("queens", [(), [(1, 2)]])
def test_every_step_can_be_told_and_every_answer_comes_true(mistake, find, queens):
    recording = record(5, find, queens, mistake)
    for now in recording.trace:
        assert recording.caption(now).text.endswith(".")
        position = recording.demo.position(now)
        assert set(queens) <= set(position.queens)
        assert not position.refused & set(position.queens)
    questions = list(recording.questions())
    assert questions
    for step, question in questions:
        before, after = (recording.at(s)["board.queens"] for s in (step, question.revealed_at))
        assert list(after[len(before) :]) == (
            [question.answer.spot] if question.answer.spot else []
        )
        assert question.answer in question.choices


def test_a_position_remembers_what_its_columns_have_tried():
    recording = record(4)
    position = recording.demo.position(recording.at(recording.trace.steps("exhausted")[1]))
    assert position.queens == ((0, 0), (3, 1), (1, 2))
    assert (position.column, position.dead_end) == (3, True)
    assert position.explored == (((2, 1), False),)
    assert position.refused == {(0, 1), (1, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3)}


def test_first_and_all_part_just_after_the_first_solution():
    first, every = record(6), record(6, "all")
    assert first_difference(first, every, Progress()) == first.trace.steps("solution")[0] + 1


def test_past_the_step_limit_the_result_is_still_offered():
    recording = record(12, "all")
    assert recording.trace.ending is Ending.STEP_LIMIT
    assert "14,200 solutions" in recording.demo.result_without_animation(Progress())


@pytest.mark.parametrize(
    ("size", "queens", "words"),
    [
        (0, (), "from 1 to 20, not 0"),
        (500, (), "from 1 to 20, not 500"),
        (4, [(4, 0)], r"\(4, 0\) is off the 4 × 4 board"),
        (4, [(1, 1), (1, 1)], r"two queens on \(1, 1\)"),
        (4, [(0, 0), (2, 2)], r"\(0, 0\) and \(2, 2\) share a diagonal"),
    ],
)
def test_bad_options(size, queens, words):
    with pytest.raises(InputError, match=words):
        record(size, queens=queens)


def test_growth_shows_one_count_at_a_time():
    recording = Recording(GrowthDemo, GrowthDemo.scene(GrowthOptions(size=8)), Progress())
    counts = [recording.demo.counts_at(recording.at(step)) for step in recording.milestones]
    assert counts[:3] == [[], [1], [1, 0]]
    assert counts[-1] == [len(brute_force(size)) for size in range(1, 9)]
    answers = [question.answer.label.split()[0] for _, question in recording.questions()]
    assert answers == ["Over", "Fewer", "Over", "Up"]


@pytest.mark.parametrize("find", ["first", "all"])
def test_broken_code_that_finds_nothing_is_not_said_to_have_tried_everything(find):
    assert "Every possibility" in ending(record(3, find)).text
    assert "Every possibility" not in ending(record(3, find, mistake="not-removed")).text
