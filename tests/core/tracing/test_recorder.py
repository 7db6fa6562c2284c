import subprocess
import sys
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import samples
from recursion_core.errors import Cancelled
from recursion_core.progress import Progress
from recursion_core.sorting.mergesort import merge, mergesort
from recursion_core.tracing import Algorithm, Ending, Event, Mistake
from recursion_core.tracing.algorithm import compile_program
from recursion_core.tracing.recorder import record, tally


def trace_of(function, *arguments, mistake=None, depth=50, steps=10**6, **declared):
    program = compile_program(Algorithm((function,), **declared), mistake)
    return record(program, lambda traced: traced(function)(*arguments), Progress(), depth, steps)


def test_calls_marks_and_returns_are_steps_between_a_start_and_an_end():
    trace = trace_of(samples.factorial, 1)
    assert [(now.kind, now.depth, now.value) for now in trace] == [
        ("start", 0, None),
        ("call", 1, None),
        ("test", 1, False),
        ("call", 2, None),
        ("test", 2, True),
        ("return", 2, 1),
        ("return", 1, 1),
        ("end", 0, None),
    ]


def test_each_waiting_frame_knows_which_call_it_waits_for():
    trace = trace_of(samples.fibonacci, 3)
    second = trace.roots()[0].children[1]
    top, caller = trace[second.first].frames()
    assert (top.variables, caller.variables) == ({"n": 1}, {"n": 3})
    assert caller.site.text == "fibonacci(n - 2)"


def test_a_growing_list_and_a_watch_are_seen_as_they_were():
    trace = trace_of(
        samples.visit, [1, [2], 3], [], set(), shared=("seen",), watches=("len(seen)",)
    )
    leaves = [trace[step] for step in trace.steps("leaf")]
    assert [(now["found"], now["len(seen)"]) for now in leaves] == [
        ([1], 1),
        ([1, 2], 2),
        ([1, 2, 3], 3),
    ]
    assert [call.arguments["found"] for call in trace.calls()] == [[], [1]]
    assert trace[-1].count("arrive") == trace[-1].count(Event.CALL) == 2
    assert trace[-1].count("next") == 1


@pytest.mark.parametrize("limits", [{}, {"depth": 3}, *({"steps": n} for n in range(1, 9))])
def test_calls_are_counted_rightly_however_a_run_ends(limits):
    trace = trace_of(samples.fibonacci, 6, **limits)
    calls = accumulate(int(now.event is Event.CALL) for now in trace)
    assert [now.count(Event.CALL) for now in trace] == list(calls)


def debugged_stacks(items):
    """The stack at each return, as Python's own profiling hook sees the unrecorded code."""
    stacks = []

    def hook(frame, event, value):
        stack = []
        while event == "return" and frame.f_code in (mergesort.__code__, merge.__code__):
            variables = {k: v[:] if isinstance(v, list) else v for k, v in frame.f_locals.items()}
            stack.append((frame.f_code.co_name, variables))
            frame = frame.f_back
        if stack:
            stacks.append((value, stack))

    sys.setprofile(hook)
    try:
        mergesort(items)
    finally:
        sys.setprofile(None)
    return stacks


@given(st.lists(st.integers(0, 9), max_size=12), st.randoms())
def test_seeking_in_any_order_finds_the_stacks_that_a_debugger_steps_through(items, random):
    program = compile_program(Algorithm((mergesort, merge)))
    trace = record(program, lambda traced: traced(mergesort)(items), Progress(), 50)
    expected = list(zip(trace.steps(Event.RETURN), debugged_stacks(items), strict=True))
    random.shuffle(expected)
    for step, (value, stack) in expected:
        assert trace[step].value == value
        assert [(f.call.function, f.variables) for f in trace[step].frames()] == stack


def test_the_call_tree_has_the_shape_of_the_recursion():
    [root] = trace_of(samples.fibonacci, 5).roots()
    assert [(call.arguments["n"], call.result) for call in root.children] == [(4, 3), (3, 2)]
    assert root.calls_inside() == 14
    assert root.calls_inside(root.children[0].last) == 9


def test_a_tally_counts_what_a_recording_holds():
    program = compile_program(Algorithm((samples.fibonacci,)))
    counts = tally(program, lambda traced: traced(samples.fibonacci)(10), Progress(), 50)
    assert (counts.result, counts.count("call"), counts.max_depth) == (55, 177, 10)


@pytest.mark.parametrize("limit", range(1, 12))
def test_the_step_limit_ends_a_run_with_its_stack_intact(limit):
    trace = trace_of(samples.fibonacci, 6, steps=limit)
    assert (trace.ending, len(trace)) == (Ending.STEP_LIMIT, limit + 2)
    waiting = [call for call in trace.calls() if not call.returned_by(limit + 1)]
    assert [frame.call for frame in trace[-1].frames()] == waiting[::-1]


def test_runaway_recursion_overflows_at_the_limit():
    trace = trace_of(samples.factorial, -1, depth=20)
    assert (trace.ending, trace[-1].depth, trace[-1]["n"]) == (Ending.OVERFLOW, 20, -20)


def test_an_exception_is_an_ending():
    trace = trace_of(samples.factorial, "x")
    assert trace.ending is Ending.EXCEPTION
    assert isinstance(trace.result, TypeError)


def test_a_cancelled_run_stops():
    progress = Progress(lambda *_: progress.cancelled.set())
    program = compile_program(Algorithm((samples.fibonacci,)))
    with pytest.raises(Cancelled):
        tally(program, lambda traced: traced(samples.fibonacci)(45), progress, 50)


def test_a_hundred_thousand_deep_neither_crashes_nor_leaves_the_limit_raised():
    script = """
import sys, samples
from recursion_core.progress import Progress
from recursion_core.tracing.algorithm import Algorithm, compile_program
from recursion_core.tracing.recorder import record
program = compile_program(Algorithm((samples.down,)))
trace = record(program, lambda traced: traced(samples.down)(100_000), Progress(), 200_000)
print(trace.ending.name, max(trace.call_depth), sys.getrecursionlimit())
"""
    folder = Path(samples.__file__).parent
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert printed.split() == ["RESULT", "100001", "1000"]


@pytest.mark.parametrize(
    ("function", "why"),
    [
        (samples.yields, "Yield is not handled"),
        (samples.pops, "must be declared shared"),
        (samples.stores, "must be declared shared"),
        (samples.in_generator, "generator"),
        (samples.stray_mark, "a mark must"),
    ],
)
def test_what_cannot_be_recorded_truthfully_is_refused(function, why):
    with pytest.raises(SyntaxError, match=why):
        compile_program(Algorithm((function,)))


def test_the_listing_is_the_source_less_marks_docstrings_and_annotations():
    trace = trace_of(samples.factorial, 2)
    lines = trace.listing.lines
    assert lines == (
        "def factorial(n):",
        "    if n == 0:",
        "        return 1",
        "    smaller = factorial(n - 1)",
        "    return n * smaller",
    )
    assert lines[trace[2].site.line] == "    if n == 0:"


def test_the_listing_brings_what_it_needs_to_run_alone():
    namespace = {}
    exec(compile_program(Algorithm((samples.lowest,))).listing.text, namespace)
    assert namespace["lowest"]([[], [9, [5]]]) == 3


def test_a_mistake_really_runs_and_its_line_is_marked():
    trace = trace_of(samples.factorial, 4, mistake=Mistake("", "", "n * smaller", "n + smaller"))
    listing = trace.listing
    assert trace.result == 11
    assert [listing.lines[line] for line in listing.changed] == ["    return n + smaller"]


@pytest.mark.parametrize("old", ["return", "absent"])
def test_a_mistake_must_match_exactly_once(old):
    with pytest.raises(ValueError, match="exactly once"):
        trace_of(samples.factorial, 4, mistake=Mistake("", "", old, "pass"))


def test_an_algorithm_may_have_hundreds_of_sites(tmp_path, monkeypatch):
    marks = "".join(f"    n += 1  # step: add-{k}\n" for k in range(300))
    (tmp_path / "long_function.py").write_text(f"def add(n):\n{marks}    return n\n")
    monkeypatch.syspath_prepend(tmp_path)
    from long_function import add

    trace = trace_of(add, 0)
    assert [trace[step]["n"] for step in trace.steps("add-299")] == [300]
