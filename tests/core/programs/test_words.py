"""What is said and asked about a program."""

import runpy
from collections import Counter

import pytest

from recursion_core.errors import InputError
from recursion_core.programs.remembering import cache_warning, with_cache
from recursion_core.programs.source import read_source, save_source, tidied
from recursion_core.programs.suggesting import suggested_call
from recursion_core.programs.waiting import working
from recursion_core.progress import Progress
from recursion_core.text_files import LineError
from recursion_core.tracing import first_difference

FIB = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\n"
LOUD = FIB.replace("return n", "print(n)\n        return n")


def captions(recording):
    return [recording.caption(now).text for now in recording.trace]


def test_captions_name_base_cases_sums_and_repeats(play):
    recording = play(FIB, "fib(5)")
    assert {
        "fib(1) is a base case: it returns 1.",
        "With n = 5, n < 2 is false.",
        "fib(3) returns 1 + 1 = 2, for the second time.",
        "fib(5) gives 5, after 15 calls.",
    } <= set(captions(recording))
    assert recording.demo.counters(recording.trace[-1]) == ["15 calls", "6 different"]


def test_results_are_filled_into_the_waiting_expression(play):
    trace = play(FIB, "fib(5)").trace
    *_, root = trace[trace.roots()[0].children[1].first].frames()
    worked = working(root)
    assert worked.text == "3 + fib(n - 2)"
    assert [(s.line, s.column, s.end_column, s.result) for s in worked.slots] == [
        (3, 11, 21, 3),
        (3, 24, 34, None),
    ]


@pytest.mark.parametrize(
    "expression",
    ["max([1, 2], key=g) + f(0)", "sum([g(k) for k in (1, 2)]) + f(0)", "A().n + f(0)"],
)
def test_a_result_is_filled_in_only_where_it_is_the_value(play, expression):
    source = "class A:\n    def __init__(self): self.n = 1\ndef g(k): return 7\n"
    trace = play(f"{source}def f(n):\n    return n and {expression}", "f(1)").trace
    *_, root = trace[trace.call_first[-1]].frames()
    assert working(root).text == f"n and {expression}"


def test_a_dead_end_is_no_base_case_and_a_call_with_an_effect_is_no_repeat(play):
    source = """
found = []
def f(n):
    for k in range(n):
        if k > 5:
            f(k)
    found.append(n)
    return n
"""
    recording = play(source, "f(2), f(2)")
    assert not any("base case" in text or "second time" in text for text in captions(recording))


def test_a_lost_return_is_named(play):
    source = "def last(n):\n    if n == 0:\n        return 'end'\n    last(n - 1)\n"
    sentence = "last(1) ends with no return, so the result 'end' is lost and it gives None."
    assert sentence in captions(play(source, "last(1)"))


def test_questions_have_the_true_answer_in_no_habitual_place(play):
    recording = play(LOUD, "fib(8)")
    places, kinds = Counter(), set()
    for step, question in recording.questions():
        then, label = recording.at(question.revealed_at), question.answer.label
        assert question.revealed_at == step + 1
        kinds.add(kind := question.prompt.split()[1])
        if kind == "does":
            assert int(label) == [0, 1, 1, 2, 3, 5, 8, 13, 21][then["n"]]
        else:
            assert label == (f"fib({then['n']})" if kind == "call" else str(then["n"]))
        places[question.choices.index(question.answer)] += 1
    assert kinds == {"does", "call", "is"}
    assert len(places) == 4
    assert max(places.values()) < 0.6 * places.total()


def test_two_programs_differ_by_what_they_do_not_by_how_they_are_written(play):
    mine = play(FIB, "fib(4)")
    wordy = FIB.replace("return fib(n - 1)", "a = fib(n - 1)\n    return a").replace("fib", "f")
    assert first_difference(mine, play(wordy, "f(4)"), Progress()) is None
    step = first_difference(mine, play(wordy.replace("return n", "return 1"), "f(4)"), Progress())
    assert captions(mine)[step] == "fib(0) is a base case: it returns 0."


@pytest.mark.parametrize(
    ("source", "call", "warning"),
    [
        (f'"""Doc."""\n{FIB}', "fib(5)", ""),
        (f"cache = 1\n{FIB}", "fib(5)", ""),
        (LOUD, "fib(5)", "@cache changes the output, from 8 lines to 2"),
        ("def f(xs):\n    return xs and f(xs[1:])", "f([1])", "@cache cannot remember"),
        (
            "def f(n):\n    yield n\n    for _ in range(2 * n): yield from f(0)",
            "[*f(1)]",
            "@cache changes the result, from [1, 0, 0] to [1, 0]",
        ),
    ],
)
def test_remembering_warns_when_it_changes_the_program(play, source, call, warning):
    plain = play(source, call).demo
    cached = play(with_cache(source, plain.repeats.recursive), call).demo
    found = cache_warning(plain, cached)
    assert found.startswith(warning) if warning else not found and cached.trace.steps("recall")
    with pytest.raises(InputError, match="already"):
        with_cache(cached.source, plain.repeats.recursive)


def test_growth_is_measured_afresh_for_each_size(play):
    growth = play(FIB, "fib(5)").demo.growth
    assert (growth.call, growth.current, growth.sizes[:7]) == ("fib(n)", 5, (0, 1, 2, 3, 4, 5, 6))
    assert (growth.calls[:7], growth.depths[:7]) == ((1, 1, 3, 5, 9, 15, 25), (1, 1, 2, 3, 4, 5, 6))
    assert play(with_cache(FIB, {"fib"}), "fib(5)").demo.growth.calls[2:6] == (3, 4, 5, 6)
    power = "def power(x, k):\n    return x if k == 1 else x * power(x, k - 1)"
    growth = play(power, "power(2, 4)").demo.growth
    assert (growth.call, growth.sizes[0]) == ("power(2, k)", 1)


def test_a_program_that_can_touch_files_is_run_only_once(play, tmp_path):
    recording = play(f"open('runs', 'a').write('x')\n{FIB}", "fib(3)", folder=tmp_path)
    assert (recording.demo.growth, (tmp_path / "runs").read_text("utf-8")) == (None, "x")


@pytest.mark.parametrize(
    "pasted",
    [
        ">>> def f(n):\n...     return n\n...\n>>> f(1)\n1",
        "    def f(n):\r\n        return n\r\n\r\n    f(1)\r\n",
        "def f(n):\n\xa0\xa0\xa0\xa0return n\n\nf(1)\n",
    ],
)
def test_pasted_code_is_tidied_and_keeps_its_lines(pasted):
    assert tidied(pasted) == "def f(n):\n    return n\n\nf(1)\n"


def test_a_syntax_error_names_its_line(play):
    with pytest.raises(LineError) as raised:
        play("def f():\n    pass\nreturn 1\n")
    assert raised.value.line == 3


@pytest.mark.parametrize(
    ("source", "call"),
    [
        (FIB, "fib(5)"),
        (FIB + "print(fib(3))", ""),
        (FIB + "def table(n, step=1):\n    return fib(n)", "table(5)"),
        ("def total(q):\n    return q[0] + total(q[1:])", "total([5, 2, 4, 1, 3])"),
        ("def f(n):\n    '''\n    >>> f(7)\n    '''", "f(7)"),
        ("def (", ""),
        ("class S:\n def climb(self, n: int): return self.climb(n - 1)", "S().climb(5)"),
        ("class Node:\n def __init__(self, k): pass\n def size(self): pass", ""),
        ("def hanoi(n, a, b, c): pass", 'hanoi(3, "A", "B", "C")'),
        ("def search(a, x, low, high): a[low]", "search([1, 2, 3, 4, 5, 6, 7], 5, 0, 6)"),
        ("def f(s, i, path, memo): memo[i]", 'f("level", 0, [], {})'),
        ("def f(i): pass", "f(5)"),
    ],
)
def test_a_call_is_suggested(source, call):
    assert suggested_call(source) == call


@pytest.mark.parametrize(
    "data",
    [
        "text = 'e\u0301 \u200b \ufeff \x1b[31m \u2028 \xa0'\r\n".encode("utf-8-sig"),
        "# coding: latin-1\ntext = 'Ã©'\n".encode("latin-1"),
    ],
)
def test_a_file_means_what_it_means_to_python_and_still_does_once_saved(play, tmp_path, data):
    plain, path = {}, tmp_path / "mine.py"
    exec(data, plain)
    path.write_bytes(data)
    assert play(read_source(path), "text").trace.result == plain["text"]
    save_source(path, read_source(path))
    assert runpy.run_path(str(path))["text"] == plain["text"]


@pytest.mark.parametrize(
    ("encoding", "said"), [("cp1252", "line 3"), ("utf-16", "line 1"), ("utf-16-le", "mine.py")]
)
def test_a_file_that_python_cannot_decode_is_refused(tmp_path, encoding, said):
    (path := tmp_path / "mine.py").write_bytes("a = 1\nb = 2\nc = 'é'".encode(encoding))
    with pytest.raises(InputError, match=f"{said}.*Save it as UTF-8"):
        read_source(path)


def test_a_letter_that_the_declared_encoding_lacks_is_not_saved(tmp_path):
    with pytest.raises(InputError, match="coding"):
        save_source(tmp_path / "mine.py", "# coding: latin-1\nprint('→')")
    assert not list(tmp_path.iterdir())


def test_tidying_drops_a_fence_and_spares_a_strings_no_break_space():
    assert tidied("```python\n  x = 'a\xa0b'\n```") == "\nx = 'a\xa0b'\n"


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("2**0.5", "1.4142…"),
        ("1 / 7000", "0.0001428…"),
        ("1e-9 / 3", "3.3333…e-10"),
        ("0.125",) * 2,
    ],
)
def test_a_long_float_is_cut_in_a_calls_name_but_not_in_its_frame(play, number, text):
    played = play("def f(x): return x", f"f({number})")
    now = played.at(1)
    assert played.signature(now.call) == f"f({text})"
    assert f"x = {eval(number)}" in played.frame_details(next(now.frames()), now)


@pytest.mark.parametrize(("field", "name"), [("{}", "f(2)"), ("7", "f(S(x=7), 2)")])
def test_a_method_names_its_object_only_if_that_tells_something(play, field, name):
    played = play(f"class S:\n def f(self, n): pass\ns = S()\ns.x = {field}", "s.f(2)")
    assert played.signature(played.at(1).call) == name
