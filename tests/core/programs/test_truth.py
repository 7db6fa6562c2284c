"""A recording says what plain Python does."""

import subprocess
import sys
from itertools import islice

import pytest

from generated_programs import generate, run_plainly
from recursion_core.programs.values import Thing, text_of
from recursion_core.tracing import Ending, Event

# Watching this for a few hundred steps spends the budget for comparing everything.
SPENDER = "_big = [0] * 9_000\ndef _spend():\n    for _ in range(400):\n        pass\n"


def texts(variables):
    return {
        name: text_of(value, 10**6)
        for name, value in variables.items()
        if name[0] != "_" and not (isinstance(value, Thing) and value.kind == "code")
    }


def printed(trace):
    return "".join(piece.text for piece in trace.output if piece.stream == "out")


@pytest.mark.parametrize("seed", range(24))
def test_every_frame_of_a_generated_program_is_as_in_a_plain_run(play, seed):
    source, call = generate(seed)
    result, output, expected = run_plainly(source, call)
    is_thorough = seed % 2
    trace = (
        play(source, call) if is_thorough else play(source + SPENDER, f"_spend(); {call}")
    ).trace
    assert is_thorough or trace.log.notes
    assert (trace.end.result, printed(trace)) == (result, output)
    steps = [
        n for n in trace if n.event in (Event.CALL, Event.RETURN) and n.call.function[0] != "_"
    ]
    assert len(steps) == len(expected)
    for now, (stack, everywhere) in zip(steps, expected, strict=True):
        assert [texts(frame.variables) for frame in now.frames()] == stack, now.index
        assert texts(now.globals) == everywhere, now.index


SCRIPTS = {
    "generators": """
def walk(n):
    try:
        if n:
            got = yield from walk(n - 1)
            print("got", got)
        sent = yield n
        return sent
    finally:
        print("leaving", n)
w = walk(2)
print(next(w), w.send("a"))
w.close()
for x in walk(1):
    break
unstarted = walk(5)
del unstarted
print(sum(x or 0 for x in walk(2)))
""",
    "classes": """
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple
class Colour(Enum):
    RED = 1
class Pair(NamedTuple):
    a: int
    b: Colour
@dataclass(slots=True)
class Tree:
    key: int
    left: "Tree | None" = None
    def __len__(self):
        return 1 + (len(self.left) if self.left is not None else 0)
class Tall(Tree):
    def __len__(self):
        return super().__len__() * 2
t, p = Tall(1, Tree(2)), Pair(1, Colour.RED)
print(t, len(t), p)
""",
    "spying": """
class Spy(list):
    def __getattribute__(self, name): print("get", name); return super().__getattribute__(name)
    def __repr__(self): print("repr"); return "spy"
    def __eq__(self, other): print("eq"); return False
    def __iter__(self): print("iter"); return iter(())
    def __len__(self): print("len"); return 0
class Other:
    def __getattr__(self, name): print("missing", name)
    def __hash__(self): print("hash"); return 1
def f(a, b):
    c = [a, b]
    return c
f(Spy([1]), Other())
print("done")
""",
    "caches": """
import functools
def logged(f):
    @functools.wraps(f)
    def wrapper(*a, **k):
        print(f.__name__, a, k)
        return f(*a, **k)
    return wrapper
@functools.lru_cache(maxsize=2)
@logged
def fib(n, *, base=1):
    return base if n < 2 else fib(n - 1, base=base) + fib(n - 2, base=base)
class A:
    @functools.cache
    def f(self, n):
        return n and self.f(n - 1) + self.f(n - 1)
print(fib(6), fib.cache_info(), fib.__name__, fib.cache_parameters(), A().f(3))
fib.cache_clear()
""",
    "catching an overflow": """
def down(n):
    return down(n + 1)
def tidy():
    return "tidy"
try:
    down(0)
except RecursionError as error:
    print(error, tidy())
""",
    "input": "import sys\nprint(int(input('n? ')) + 1, sys.stdin.read().split(), end='é')",
    "coroutines and threads": """
import asyncio, threading
async def f(n):
    await asyncio.sleep(0)
    return n and n + sum(await asyncio.gather(f(n - 1), f(n - 1)))
print(asyncio.run(f(2)))
threading.Thread(target=lambda: print("late")).start()
""",
    "odd values": """
def f(*values):
    loop = [*values]
    loop.append(loop)
    return len(loop)
print(f(float("nan"), -0.0, 10**5000, -3, "\\ud800", b"x", 2j, range(3), {1}, ..., f, 2**31))
""",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_prints_what_plain_python_prints(play, name):
    words = [sys.executable, "-X", "utf8", "-c", SCRIPTS[name]]
    plain = subprocess.run(words, input="4\na b\n", capture_output=True, encoding="utf-8")
    recording = play(SCRIPTS[name], typed="4\na b")
    assert (recording.trace.ending, plain.returncode) == (Ending.RESULT, 0)
    assert printed(recording.trace) == plain.stdout
    assert "lost" not in dict(recording.trace.log.notes)
    for now in list(recording.trace)[-300:]:
        assert recording.caption(now).text.rstrip("”")[-1] in ".?!"
        for frame in islice(now.frames(), 4):
            recording.frame_details(frame, now)


def test_an_exception_is_seen_unwinding(play):
    trace = play("def f(n):\n    return f(n - 1) if n else 1 / n\n", "f(1)").trace
    assert [(now.kind, now.depth) for now in trace][3:-1] == [
        ("raise", 2),
        ("unwind", 2),
        ("receive", 1),
        ("unwind", 1),
    ]
    assert (trace.end.line, trace.end.error) == (2, "ZeroDivisionError: division by zero")


def test_a_generator_is_one_call_and_a_cache_hit_is_none(play):
    source = """
from functools import cache
def up(n):
    if n:
        yield from up(n - 1)
    yield fib(n)
@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
"""
    trace = play(source, "list(up(2))").trace
    [root] = trace.roots()
    assert [call.function for call in root.children] == ["up", "fib"]
    assert [trace.is_recalled(call) for call in root.children[1].children] == [True, True]
    assert len(trace.steps("call")) == 6


def test_output_is_tied_to_its_call_and_objects_keep_their_identity(play):
    source = "def f(n, xs):\n    if n:\n        xs.append(f(n - 1, xs))\n    print(n)\n"
    trace = play(source, "f(2, [])").trace
    assert [(p.call, p.text) for p in trace.output if p.text != "\n"] == [
        (2, "0"),
        (1, "1"),
        (0, "2"),
    ]
    deepest = trace[trace.call_first[2]]
    assert len({frame.variables["xs"].identity for frame in deepest.frames()}) == 1
    assert trace.output[0].step > deepest.index
    assert deepest["xs"].items == ()
    assert deepest["xs"].at(len(trace) - 1).items == (None, None)


def test_modules_and_files_beside_it_are_found_and_its_main_block_is_skipped(play, tmp_path):
    (tmp_path / "helper.py").write_text("def twice(n):\n    return 2 * n\n")
    (tmp_path / "n.txt").write_text("21")
    source = "from helper import twice\nprint('hi')\nif __name__ == '__main__':\n    print('main')"
    trace = play(source, "twice(int(open('n.txt').read()))", folder=tmp_path).trace
    assert (trace.end.result, printed(trace)) == ("42", "hi\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["helper.py", "n.txt"]


def test_the_turtle_draws_a_square_and_a_circle(play):
    source = """
import turtle
def side(t, n):
    if n:
        t.fd(10)
        t.left(90)
        side(t, n - 1)
t = turtle.Turtle()
t.color(1, 0, 0)
side(t, 4)
turtle.circle(10, 180)
turtle.done()
"""
    lines = [stroke for stroke in play(source).trace.strokes if stroke.kind == "line"]
    assert [(s.call, s.points[1], s.colour) for s in lines[:4]] == [
        (call, corner, "#ff0000")
        for call, corner in enumerate([(10, 0), (10, 10), (0, 10), (0, 0)])
    ]
    assert lines[-1].points[1] == (0, 20)


def test_the_turtle_ends_where_the_real_one_does(play):
    real = pytest.importorskip("turtle", reason="this Python has no Tk").TNavigator()
    moves = (
        "lt(30) circle(40,100) bk(7) circle(-15,-70) radians() rt(1) circle(9,2,3) setx(4) fd(9)"
    )
    for move in moves.split():
        eval(f"real.{move}", {"real": real})
    source = "\n".join(["from turtle import *", *moves.split()])
    found = play(source, "[*pos(), heading(), towards(1, 2)]").trace.result.items
    assert found == pytest.approx([*real.pos(), real.heading(), real.towards(1, 2)])
