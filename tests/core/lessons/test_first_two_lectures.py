"""What the first two lectures state is what plain Python finds, running the code that they show."""

import io
import re
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import cache
from itertools import combinations_with_replacement, pairwise, product
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from recursion_core.lessons.built_in import built_in_lessons, find_lesson
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import lesson_text
from recursion_core.lessons.lesson import Between, point_at, step_at
from recursion_core.progress import Progress
from recursion_core.tasks.offers import offers_of, usual
from recursion_resources import ROOT

NAMES = ["first-recursion", "tree-recursion"]
MINUTES = re.compile(r"Minutes (\d+) to (\d+)\.")
CODE = re.compile(r"```python\n(.*?)\n```", re.DOTALL)
LONG_FIGURE = re.compile(r"\d(?:[,.]?\d)+")
EXAMPLES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in (ROOT / "examples" / "programs").glob("*.py")
}

lesson_named = cache(find_lesson)
each_lecture = pytest.mark.parametrize("name", NAMES)


def run(source, call):
    """Without the app's recorder, so that the two do not share a fault."""
    seen = SimpleNamespace(calls=[], depth=0, lines=[], result=None, error=None)
    turtle = SimpleNamespace(forward=seen.lines.append, left=lambda angle: None)
    names, stack, printed = {}, [], io.StringIO()

    def watch(frame, event, _):
        if frame.f_code.co_filename == "program" and event == "call":
            stack.append(frame)
            seen.calls.append(frame.f_locals.get("n"))
            seen.depth = max(seen.depth, len(stack))
        elif frame.f_code.co_filename == "program" and event == "return":
            stack.pop()

    with patch.dict(sys.modules, turtle=turtle):
        exec(compile(EXAMPLES.get(source, source), "program", "exec"), names)
    sys.setprofile(watch)
    try:
        with redirect_stdout(printed):
            seen.result = eval(call, names)
    except (RecursionError, TypeError) as error:
        seen.error = error
    finally:
        sys.setprofile(None)
    seen.printed = printed.getvalue().splitlines()
    return seen


def stated_on(slide):
    """All of its words, but for the minutes and the wrong choices."""
    parts = [slide.heading, slide.text or "", slide.takeaway, MINUTES.sub("", slide.notes)]
    if asked := slide.question:
        answer = asked.choices[asked.answer - 1] if asked.choices else asked.answer
        parts += [asked.prompt, f"Answer: {answer}.", asked.why]
    return "\n".join(parts)


def code_under(name, heading):
    (slide,) = (slide for slide in lesson_named(name).slides if slide.heading == heading)
    return CODE.search(stated_on(slide))[1]


def commas(items):
    return ", ".join(map(str, items))


def moves(discs):
    """Each call of `move` with a disc moves one. The first call is that of `hanoi`."""
    return sum(n > 0 for n in run("hanoi", f"hanoi({discs})").calls[1:])


def first_recursion_facts():
    four = run("factorial", "factorial(4)")
    assert four.depth == len(four.calls) == 5
    yield "Answer: Five."
    yield f"They hold {commas(four.calls[:-1])} and {four.calls[-1]}"
    yield commas(run("factorial", f"factorial({n})").result for n in reversed(four.calls))

    digits = run("sum_of_digits", "digit_sum(1729)")
    yield f"`digit_sum(1729)` should be {' + '.join('1729')}"
    yield f"It gives {digits.result}, after {len(digits.calls)} calls"
    yield f"{digits.calls[1]} gives {run('sum_of_digits', 'digit_sum(172)').result}"
    assert 1729 % 10 + run("sum_of_digits", "digit_sum(1729 // 10)").result == digits.result
    yield "Answer: `n % 10 + digit_sum(n // 10)`"

    printed = run("print_before_and_after", "count(3)").printed
    assert len(printed) == 7
    yield "all seven lines"
    yield f"Answer: {commas(printed[printed.index('turn') + 1 :])}."

    assert isinstance(run("bug_no_base_case", "factorial(3)").error, RecursionError)
    yield "Answer: It stops with an error"
    yield "about 1,000 frames"  # Python's documented default.
    by_twos = code_under("first-recursion", "The second bug")
    (endless,) = (n for n in (0, 7, 8) if run(by_twos, f"product({n})").error)
    yield f"Answer: `product({endless})`"
    yield commas(run(by_twos, f"product({endless})").calls[:5]).replace("-", "\N{MINUS SIGN}")
    failing = next(n for n in range(4) if run("bug_lost_return", f"factorial({n})").error)
    yield f"Answer: `factorial({failing})`"
    first, second = run("bug_shared_default", "twice()").printed
    yield f"`countdown(3)` gives `{first}`"
    yield f"Answer: `{second}`"

    assert all(moves(n) == 2**n - 1 == 2 * moves(n - 1) + 1 for n in range(1, 8))
    yield f"{moves(2)} + 1 + {moves(2)} = {moves(3)} moves"
    yield f"Answer: {moves(10):,}."
    yield f"gives {commas(map(moves, range(1, 5)))}, …, which is $2^n - 1$"
    yield f"began with take {moves(5)}"
    years = (2**64 - 1) // (366 * 24 * 60 * 60)
    yield f"64 discs would take over {years // 10**11 * 100} billion years"

    lines = run("koch", "koch(270, 3)").lines
    yield f"one line, {sum(run('koch', 'koch(270, 0)').lines)} long"
    yield f"Answer: {sum(lines):g}."
    yield f"{len(lines)} lines of length {lines[0]:g}"


@cache
def fib_calls(n):
    return 1 if n < 2 else 1 + fib_calls(n - 1) + fib_calls(n - 2)


def stairs(n):
    return sum(sum(way) == n for k in range(n + 1) for way in product((1, 2), repeat=k))


def tree_recursion_facts():
    fib = {n: run("fibonacci", f"fib({n})") for n in (*range(11), 20)}
    assert all(stairs(n) == fib[n + 1].result for n in range(8))
    yield f"Answer: {stairs(5)}."
    yield f"four are left: {stairs(4)} ways. Begin with two, and three are left: {stairs(3)} ways"
    yield commas(fib[n].result for n in range(7))
    yield f"fib(5) is {fib[5].result}, after {len(fib[5].calls)} calls"
    yield f"Answer: {fib[5].depth}."
    twos = {n: Counter(fib[n].calls)[2] for n in fib}
    yield f"Answer: {twos[6]} times"
    yield f"share nothing: {twos[5]} + {twos[4]}"
    made, different = len(fib[6].calls), len(set(fib[6].calls))
    yield f"{made} calls, but only {different} different ones. The other {made - different} "

    assert all(len(fib[n].calls) == fib_calls(n) for n in fib)
    yield from (f"| {n} | {len(fib[n].calls):,} | {len(set(fib[n].calls))} |" for n in (10, 20))
    fifty = run("fibonacci_memo", "fib(50)").calls
    yield f"| 50 | {fib_calls(50):,} | {len(set(fifty))} |"
    yield f"by about **{fib_calls(50) / fib_calls(49):.1f}**"
    assert 1 < fib_calls(50) / 10**7 / 3600 < 2
    yield "At ten million calls a second, fib(50) takes over an hour"

    six = run("fibonacci_memo", "fib(6)")
    yield f"Both give {six.result}"
    yield f"{len(six.calls)} calls in place of {len(fib[6].calls)}"
    yield "how many calls does `fib(50)` make"  # An input.
    assert len(fifty) == 2 * 50 - 1
    yield f"Answer: {len(fifty)}."

    sums = [p for k in range(5) for p in combinations_with_replacement((2, 1), k) if sum(p) == 4]
    assert run("partitions", "ways(4, 2)").result == len(sums) == 3
    yield "Three: {}, {} and {}".format(*("+".join(map(str, parts)) for parts in sums))
    changed = EXAMPLES["partitions"].replace("return 1", "return 0")
    yield f"Answer: {run(changed, 'ways(4, 2)').result}."

    call = "subsets('abc', 0, [])"
    yield f"three times over, make {len(set(run('subsets', call).printed))}"
    lines = [commas(re.findall(r"\w", line)) for line in run("bug_no_undo", call).printed]
    yield f"the first line is still {lines[0]}."
    yield f"Answer: {lines[1]}."
    yield f"Its third line is {lines[2]}."

    orders = run("permutations", "permute(items := [1, 2, 3], 0) or items")
    assert len(set(orders.printed)) == 3 * 2 * 1
    yield f"After {orders.printed[1]} is printed"
    yield f"at the very end: {commas(orders.result)}"
    yield "the permutations of 20 items"  # An input: its answer is given as 20!.


FACTS = dict(zip(NAMES, (first_recursion_facts, tree_recursion_facts), strict=True))


def test_they_come_first():
    assert list(built_in_lessons())[:2] == NAMES


@each_lecture
def test_every_figure_agrees_with_a_run(name):
    facts = list(FACTS[name]())
    slides = [stated_on(slide) for slide in lesson_named(name).slides]
    assert [fact for fact in facts if not any(fact in stated for stated in slides)] == []
    for stated in slides:
        checked = " ".join(fact for fact in facts if fact in stated)
        assert set(LONG_FIGURE.findall(CODE.sub("", stated))) <= set(LONG_FIGURE.findall(checked))


@each_lecture
def test_the_code_on_a_slide_is_that_of_an_example(name):
    def bare(code):
        return re.sub(r"#.*|\s", "", code)

    for slide in lesson_named(name).slides:
        if slide.heading != "The second bug":  # No demo plays it.
            for code in CODE.findall(stated_on(slide)):
                assert any(bare(code) in bare(example) for example in EXAMPLES.values()), code


@each_lecture
def test_ranges_and_questions_are_found_without_counting_lines(name):
    """Versions of Python differ in the lines that they report, but not in calls or tests."""
    for slide in lesson_named(name).slides:
        if slide.scenes:
            recording = record_scene(slide.scenes[0])
            for point in (slide.start, slide.end or 0, *(slide.ask or ())):
                assert point_at(recording, step_at(recording, point)) == point
                assert not isinstance(point, Between) or point.then in ("call", "false")


@each_lecture
def test_it_has_the_shape_of_a_lecture(name):
    lesson = lesson_named(name)
    slides = lesson.slides
    assert built_in_lessons()[name].read_text(encoding="utf-8") == lesson_text(lesson)
    assert slides[0].heading.endswith("?")
    assert slides[-1].heading == "Recap"
    assert sum(bool(slide.question and slide.question.why) for slide in slides) >= 5
    assert all(slide.notes for slide in slides)
    times = [mark.groups() for slide in slides if (mark := MINUTES.match(slide.notes))]
    assert (times[0][0], times[-1][1]) == ("0", "50")
    assert all(before[1] == after[0] for before, after in pairwise(times))


@each_lecture
def test_no_question_states_a_count_of_calls_that_the_worksheet_asks_for(name):
    offers = offers_of(lesson_named(name), Progress())
    tasks = [offers[number - 1].task for number in usual(offers)]
    counts = [b.answer for task in tasks for b in task.blanks if b.label == "Calls in all:"]
    prompts = " ".join(task.question.question.prompt for task in tasks if task.question)
    assert counts
    assert not set(counts) & set(re.findall(r"(\d+) calls", prompts))


@each_lecture
def test_no_takeaway_needs_colour_which_a_handout_lacks(name):
    takeaways = " ".join(slide.takeaway for slide in lesson_named(name).slides)
    assert not re.findall(r"\b(?:red|green|blue|orange|yellow)\b", takeaways)
