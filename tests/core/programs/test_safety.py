"""Runaway programs end, and nothing runs unless it was asked to."""

import random
from array import array

import psutil
import pytest

from recursion_core.errors import Cancelled, InputError
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import lesson_text, parse_lesson
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.programs import recording
from recursion_core.programs.examples import example_files
from recursion_core.programs.running import run_program
from recursion_core.programs.stored import pack, unpack
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

BEFORE = "def f(n):\n    print('before')\n    "
FILL, WAIT = "[m.write(bytes(10**6)) for _ in range(420)]", "import time; time.sleep(60)"
FIB = "def fib(n, seen):\n    seen.append(n)\n    return n and fib(n - 1, seen) + 1\n"


def read_whole(played, most=60):
    for step in {*range(min(most, len(played.trace))), played.last}:
        now = played.at(step)
        played.caption(now), played.counters(now), now.globals
        for frame in list(now.frames())[:3]:
            played.signature(frame.call), played.frame_details(frame, now)
    list(played.questions(0, most))


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("return g(n)\ndef g(n): return g(n + 1)", "overflow"),
        (f"big = b'x' * (600 * 10**6); {WAIT}", "memory"),
        # Linux's own limit leaves shared memory out, so this tries the watch that others rely on.
        (f"import mmap; m = mmap.mmap(-1, 10**9); {FILL}; {WAIT}", "memory"),
        ("while True: print('x' * 1000)", "output"),
        ("exit()", "exception"),
        ("import os; os._exit(0)", "exception"),
        ("import ctypes; ctypes.string_at(8)", "exception"),
        ("input()", "exception"),
    ],
)
def test_a_runaway_ends_on_its_line_and_can_be_played(play, line, ending):
    played = play(BEFORE + line, "f(1)")
    end = played.trace.end
    assert (end.ending, end.line) == (ending, 3 + line.count("\n"))
    assert played.trace.output[0].text == "before"
    assert f"line {end.line}" in played.caption(played.at(played.last)).text
    read_whole(played)


@pytest.mark.parametrize("line", ["10 ** 10 ** 9", WAIT])
def test_a_line_that_never_ends_is_killed(play, monkeypatch, line):
    watch = recording._Listener._watch

    def run_out_of_time(listener):
        if listener._read_place()[0] == 3 and listener._log.output:
            listener._deadline = 0
        watch(listener)

    monkeypatch.setattr(recording._Listener, "_watch", run_out_of_time)
    played = play(BEFORE + line, "f(1)")
    assert (played.trace.end.ending, played.trace.end.line) == ("time", 3)
    assert [now.kind for now in played.trace] == ["start", "call", "line", "end"]
    assert played.at(played.last).variables == {"n": 1}


def test_a_bare_except_cannot_swallow_the_step_limit(play):
    source = """
import recursion_core.programs.child.log as log
log.MOST_STEPS = 500
def f():
    while True:
        try:
            n = 1
        except:
            pass
"""
    trace = play(source, "f()").trace
    assert (trace.end.ending, len(trace)) == ("steps", 501)


def test_a_depth_of_1000_is_recorded_and_the_program_may_ask_for_more(play):
    source = "def f(n):\n    return n and 1 + f(n - 1)\n"
    assert play(source, "f(999)").trace.end.result == "999"
    assert play(source, "f(1000)").trace[-1].depth == 1000
    assert play("import sys\nsys.setrecursionlimit(10**6)\n" + source, "f(3000)").deepest == 3001


def test_cancelling_leaves_no_process():
    before, started = set(psutil.Process().children()), set()

    def cancel():
        started.update(set(psutil.Process().children()) - before)
        progress.cancelled.set()

    progress = Progress(give_way=cancel)
    with pytest.raises(Cancelled):
        run_program("while True: pass", progress=progress)
    assert started
    assert not any(process.is_running() for process in started)


def test_a_lesson_is_format_2_and_plays_without_running_anything(monkeypatch):
    text = lesson_text(Lesson("Mine", (Slide((run_program(FIB, "fib(3, [])"),)),)))
    assert '"format": 2' in text
    monkeypatch.setattr(recording, "Child", None)
    [scene] = parse_lesson(text, "mine").slides[0].scenes
    assert record_scene(scene).trace.result == 3
    for changed in (scene.but(recording=""), scene.but(recording="", example="factorial")):
        with pytest.raises(InputError, match="no recording"):
            record_scene(changed)
    with pytest.raises(InputError, match="other code"):
        record_scene(scene.but(call="fib(4, [])"))


@pytest.mark.parametrize(
    "options",
    [
        {"call": "print(1)"},
        {"call": "fib(len('a'))"},
        {"call": "import os; fib(1)"},
        {"call": "fib(n=f'{1}')"},
        {"call": "fib(1).real"},
        {"call": "fib(*[1])"},
        {"example": "../../__init__"},
    ],
)
def test_an_example_takes_only_literals(monkeypatch, options):
    monkeypatch.setattr(recording, "Child", None)
    with pytest.raises(InputError, match=r"needs Run|no example"):
        record_scene(Scene("your-code", options))


@pytest.mark.parametrize("name", example_files())
def test_every_example_can_be_told(name):
    played = record_scene(Scene("your-code", {"example": name}))
    assert played.trace.end.ending == "result" or name.startswith("bug_")
    read_whole(played)


def test_a_damaged_recording_is_refused_or_else_plays():
    scene = run_program(FIB, "fib(3, [])")
    stored, chance = scene.options["recording"], random.Random(1)
    for text in (stored[:-9], stored[5:], stored.replace("A", "B"), "1:é", "1:"):
        with pytest.raises(InputError, match="damaged"):
            record_scene(scene.but(recording=text))
    refused = 0
    for _ in range(300):
        log = unpack(stored)
        stream = array("i", bytes(log.stream))
        stream[chance.randrange(len(stream))] = chance.choice([*range(-25, 12), 2**31 - 1])
        log.stream = bytearray(stream)
        try:
            played = record_scene(scene.but(recording=pack(log, Progress())))
        except InputError:
            refused += 1
        else:
            read_whole(played)
    assert 50 < refused < 300
