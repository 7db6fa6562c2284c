import pytest

from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import read_lesson

SOURCE = """\
from functools import cache
print("loading")
@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def grow(xs):
    xs.append(input("? "))
    return 1 / (len(xs) - 2)
if __name__ == "__main__":
    print(fib(2))
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path / "mine.py"


def test_json_has_the_result_and_the_calls(command, file):
    outcome = command("trace", file, "--call", "fib(3)", "--json")
    assert outcome.status == 0
    assert outcome.json == {
        "ending": "result",
        "result": "2",
        "error": None,
        "line": None,
        "output": "loading\n",
        "calls": {"fib": 4},
        "steps": 12,
        "max_depth": 3,
    }


def test_without_a_call_the_whole_file_runs(command, file):
    found = command("trace", file, "--json").json
    assert (found["result"], found["output"]) == (None, "loading\n1\n")


def test_calls_are_listed_as_at_entry_and_a_failure_has_status_1(command, file):
    words = "--call", "grow([]), grow([5])", "--input", "a\nb", "--list-calls", "--json"
    outcome = command("trace", file, *words)
    assert (outcome.status, outcome.json["ending"], outcome.json["line"]) == (1, "exception", 8)
    assert outcome.json["output"] == "loading\n? ? "
    assert outcome.json["call_list"] == [
        {"function": "grow", "depth": 1, "arguments": {"xs": "[]"}, "result": "-1.0"},
        {"function": "grow", "depth": 1, "arguments": {"xs": "[5]"}, "result": None},
    ]


def test_a_result_is_whole(command, file):
    assert command("trace", file, "--call", "10**5000", "--json").json["result"] == "1" + "0" * 5000


def test_bad_input_has_status_2(command, file):
    assert command("trace", file, "--call", "fib(").status == 2
    assert command("trace", file, "--to", "out.txt").status == 2
    file.write_text("x = 1\ndef f(:\n")
    outcome = command("trace", file)
    assert outcome.status == 2
    assert outcome.err.startswith("mine.py, line 2: ")


def test_it_writes_a_lesson_or_an_export(command, file, qapp):
    lesson, transcript = file.with_name("a.lesson.json"), file.with_name("a.md")
    for path in (lesson, transcript):
        assert command("trace", file, "--call", "fib(3)", "--to", path).status == 0
    assert record_scene(read_lesson(lesson).slides[0].scenes[0]).trace.result == 2
    assert "is a base case" in transcript.read_text("utf-8")
