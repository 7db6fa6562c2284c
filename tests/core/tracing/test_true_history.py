"""Whatever the recorder accepts, it shows as it was. The rest it refuses, and names the line."""

import heapq
from collections import deque
from functools import cache

import pytest

from plain_run import check_against_a_plain_run
from recursion_core.progress import Progress
from recursion_core.tracing import Algorithm
from recursion_core.tracing.algorithm import compile_program
from recursion_core.tracing.recorder import record

LOG = []


def recorded(functions, make_arguments, **declared):
    def run(traced):
        return traced(functions[0])(*make_arguments())

    return record(compile_program(Algorithm(functions, **declared)), run, Progress(), 50), run


def pops_a_peg(pegs):
    pegs["A"].pop()


def fills_a_grid(g):
    g[0][1] = 1


def counts_in_a_grid(g):
    g[0][1] += 1


def grows_a_row(g):
    g[0].append(1)


def grows_a_default(table):
    table.get(0).append(1)


def sets_a_field(node):
    node.left.right = None


def pushes(heap):
    heapq.heappush(heap, 1)


def adds(acc, more):
    acc += more


def doubles(acc):
    acc *= 2


def unites(seen):
    seen |= {1}


def enqueues(queue):
    queue.append(1)


@cache
def cached(n):
    return n


def maps(t):
    return sum(map(maps, t))


def hides(n):
    n = n - 1
    return [hides(n) for n in range(n)]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (pops_a_peg, [], 'pegs["A"].pop()`: pegs is changed in place'),
        (fills_a_grid, [], "g[0][1] = 1`: g is changed in place"),
        (counts_in_a_grid, [], "g[0][1] += 1`: g is changed in place"),
        (grows_a_row, [], "g[0].append(1)`: g is changed in place"),
        (grows_a_default, [], "table.get(0).append(1)`: table is changed in place"),
        (sets_a_field, [], "node.left.right = None`: node is changed in place"),
        (pushes, [], "heapq.heappush(heap, 1)`: heap is changed in place"),
        (adds, [[], [1]], "acc += more`: acc is changed in place"),
        (doubles, [[1]], "acc *= 2`: acc is changed in place"),
        (unites, [set()], "seen |= {1}`: seen is changed in place"),
        (enqueues, [deque()], "queue.append(1)`: queue is changed in place"),
        (cached, [], "@cache`: a decorator"),
        (maps, [], "return sum(map(maps, t))`: maps must be called directly"),
        (hides, [], "return [hides(n) for n in range(n)]`: n is also"),
    ],
)
def test_what_would_show_false_history_is_refused_by_line(function, arguments, message):
    with pytest.raises(SyntaxError) as refusal:
        recorded((function,), lambda: arguments)
    assert str(refusal.value).startswith(f"cannot record `{message}")


def calls_back(n, back):
    return n and back(n - 1, back)


def test_a_call_that_comes_back_by_another_way_is_refused():
    program = compile_program(Algorithm((calls_back,)))
    with pytest.raises(SyntaxError, match="calls_back must be called directly"):
        record(program, lambda traced: traced(calls_back)(2, traced(calls_back)), Progress(), 50)


def accumulates(n, acc):
    if n:
        acc += [n]  # step: add
        accumulates(n - 1, acc)


def grows_its_result(n):
    if n == 0:
        return []
    result = grows_its_result(n - 1)
    result.append(n)  # step: add
    return result


def starts_a_list(n, acc=None):
    if acc is None:
        acc = []
    acc.append(n)
    return starts_a_list(n - 1, acc) if n else acc


def wraps(n):
    out = []  # step: begin
    accumulates(n, acc=out)
    return len(out)


def logs(n):
    LOG.append(n)
    LOG.clear()
    return n and logs(n - 1)


@pytest.mark.parametrize(
    ("functions", "make_arguments"),
    [
        ((accumulates,), lambda: (3, [])),
        ((grows_its_result,), lambda: (3,)),
        ((starts_a_list,), lambda: (3,)),
        ((wraps, accumulates), lambda: (3,)),
        ((logs,), lambda: (3,)),
        ((adds,), lambda: ("a", "b")),
        ((doubles,), lambda: ((1,),)),
        ((unites,), lambda: (frozenset(),)),
    ],
)
def test_what_is_accepted_is_shown_as_it_was(functions, make_arguments):
    trace, run = recorded(functions, make_arguments)
    assert not isinstance(trace.result, Exception)
    check_against_a_plain_run(trace, run)


class Counter:
    def __init__(self):
        self.count = 0

    def change(self, by):
        self.count += by


def ticks(counter):
    counter.change(1)


def ticks_and_undoes(counter):
    counter.change(1)  # step: tick
    counter.change(-1)


def grows_by_another_name(g):
    row = g[0]
    row.append(1)


@pytest.mark.parametrize(
    ("function", "make", "name"),
    [(ticks, Counter, "counter"), (grows_by_another_name, lambda: [[]], "g")],
)
def test_the_check_finds_a_forgotten_shared(function, make, name):
    with pytest.raises(AssertionError, match="declared shared"):
        check_against_a_plain_run(*recorded((function,), lambda: [make()]))
    check_against_a_plain_run(*recorded((function,), lambda: [make()], shared=(name,)), [name])


def test_the_check_finds_a_change_that_is_undone_between_two_calls():
    with pytest.raises(AssertionError, match="declared shared"):
        check_against_a_plain_run(*recorded((ticks_and_undoes,), lambda: [Counter()]))
