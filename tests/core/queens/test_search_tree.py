import pytest

from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.queens.search_tree import SearchTree
from recursion_core.tracing import Scene


def grown(mistake=None, **options):
    recording = record_scene(Scene("queens", options, mistake))
    return SearchTree(recording, Progress()), recording.trace


def dead_ends(size, rows=()):
    free = [
        row
        for row in range(size)
        if all(abs(row - other) not in (0, len(rows) - col) for col, other in enumerate(rows))
    ]
    return sum(dead_ends(size, (*rows, row)) for row in free) if free else len(rows) < size


def test_four_queens_are_refused_as_in_the_textbook():
    tree, trace = grown()
    assert [tree.refusals(call, trace[-1]) for call in trace.calls()] == [0, 2, 4, 3, 4, 3, 0, 2, 0]
    assert tree.queens(tree.path(trace[-1])[-1]) == ((1, 0), (3, 1), (0, 2), (2, 3))


@pytest.mark.parametrize(("size", "solutions"), [(1, 1), (3, 0), (6, 4)])
def test_branches_end_as_brute_force_finds(size, solutions):
    tree, trace = grown(size=size, find="all")
    assert tree.dead_ends(tree.root, trace[-1]) == dead_ends(size)
    assert tree.solutions(tree.root, trace[-1]) == solutions


def test_a_step_knows_only_the_tests_so_far():
    tree, trace = grown()
    for now in trace:
        refused = sum(tree.refusals(call, now) for call in trace.calls())
        assert refused == sum(not trace[s].value for s in trace.steps("test") if s <= now.index)


def test_a_board_that_broken_code_accepts_is_no_solution():
    tree, trace = grown("no-diagonals")
    end = trace[-1]
    assert (tree.solutions(tree.root, end), tree.wrong_answers(tree.root, end)) == (0, 1)
