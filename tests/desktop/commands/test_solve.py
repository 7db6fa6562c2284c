import io
import json
import subprocess
import sys

import pytest

DRAWN_GAME = "547125662261271266215743771576315353334444"


@pytest.fixture
def solve(command, monkeypatch):
    def run(data, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        return command("solve", *options)

    return run


def test_each_line_gets_its_score(solve):
    assert solve(b"4433 a remark\n\n3\t9\n121212") == (0, "4433 18\n 1\n3 0\n121212 18\n", "")


def test_no_input_is_no_output(solve):
    assert solve(b"") == (0, "", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_byte_order_marks_and_other_line_endings(solve, encoding, ending):
    data = f"\ufeff4433{ending}{ending}".encode(encoding)
    assert solve(data) == (0, "4433 18\n 1\n", "")


def test_columns(solve):
    assert solve(b"\n", "--columns").out == " 1 -2 -1 0 1 0 -1 -2\n"
    assert solve(b"\n", "--columns", "--json").json == {
        "moves": "",
        "score": 1,
        "columns": [-2, -1, 0, 1, 0, -1, -2],
    }
    assert solve(b"444444\n", "--columns", "--json").json["columns"][3] is None


def test_finished_games(solve):
    outcome = solve(f"1212121\n{DRAWN_GAME}\n".encode(), "--columns", "--json")
    assert [json.loads(line) for line in outcome.out.splitlines()] == [
        {"moves": "1212121", "score": -18, "columns": [None] * 7},
        {"moves": DRAWN_GAME, "score": 0, "columns": [None] * 7},
    ]


def test_no_book_does_without_it(solve, monkeypatch):
    monkeypatch.delattr("bitbully_databases.BitBullyDatabases.get_database_path")
    assert solve(b"4433\n", "--no-book", "--json").json == {"moves": "4433", "score": 18}
    assert solve(b"4433\n").status == 3


def test_bad_lines_are_reported_and_the_rest_answered(solve):
    outcome = solve(b"48\n4444444\n4\x80\n12121212\n4433\n")
    assert (outcome.status, outcome.out) == (2, "4433 18\n")
    assert outcome.err.splitlines() == [
        "Line 1: move 2 is “8”, which is not a column from 1 to 7.",
        "Line 2: move 7 is in column 4, which is full.",
        "Line 3: move 2 is “\ufffd”, which is not a column from 1 to 7.",
        "Line 4: move 8 is in column 2, but the game was won at move 7.",
    ]


def test_a_line_is_answered_before_the_next_is_sent():
    words = [sys.executable, "-m", "recursion_desktop", "solve"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        for line, answer in [("", " 1\n"), ("4433", "4433 18\n")]:
            print(line, file=child.stdin, flush=True)
            assert child.stdout.readline() == answer
    assert child.returncode == 0
