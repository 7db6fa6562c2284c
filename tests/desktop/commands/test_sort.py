import subprocess
import sys

import pytest

from making_workbooks import write_xlsx


def test_json_has_the_sorted_items_and_the_work(command):
    outcome = command("sort", *[5, 2, 4, 7, 1, 3, 2, 6], "--json")
    assert outcome.json == {
        "sorted": [1, 2, 2, 3, 4, 5, 6, 7],
        "comparisons": 17,
        "calls": 15,
        "max_depth": 4,
    }


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["3", "-1", "-2.5", "-1e3"], [-1000, -2.5, -1, 3]),
        (["2,25; 1,5"], [1.5, 2.25]),
        (["3 1 2"], [1, 2, 3]),
        (["Oslo", "New York"], ["New York", "Oslo"]),
        (['say "hi" twice', "b"], ["b", 'say "hi" twice']),
    ],
)
def test_items_as_a_shell_hands_them_over(command, words, expected):
    assert command("sort", "--json", *words).json["sorted"] == expected


def test_a_table_is_sorted_by_a_column_and_a_file_is_not_bound_by_the_animation(command, tmp_path):
    file = tmp_path / "table.csv"
    file.write_text("name,mark\n" + "".join(f"n{n},{n % 7}\n" for n in range(12_000)))
    rows = command("sort", "--file", file, "--column", "mark", "--json").json["sorted"]
    assert [row["name"] for row in rows] == [
        f"n{n}" for n in sorted(range(12_000), key=lambda n: n % 7)
    ]


@pytest.mark.parametrize(
    "words",
    [["sort"], ["sort", "1", "pear"], ["sort", "--file", "absent"], ["sort", "--x"], ["srot"]],
)
def test_bad_input_is_one_line_and_status_2(command, words):
    status, out, err = command(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_an_internal_error_is_one_line_and_status_3(command, monkeypatch):
    monkeypatch.setattr("recursion_desktop.commands.sort.measure", None)
    status, _, err = command("sort", 1)
    assert (status, err.count("\n")) == (3, 1)


def test_help_imports_nothing_heavy():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "recursion_desktop", "--help"],
        capture_output=True,
        text=True,
    )
    assert "sort" in ran.stdout
    assert not [name for name in ("PySide6", "numba", "numpy", "lark") if name in ran.stderr]


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        ("marks.csv", b"Name,Mark\r\n", "only one row"),
        ("marks.CSV", b"Name;Mark\n;\n", "only one row"),
        ("words.txt", "Zoë Ada".encode("cp1252"), "Windows-1252"),
        ("words.txt", "Ada\nМосква".encode("cp1251"), "line 2"),
        ("words.txt", "Zoë,Ada\n".encode(), ""),
        ("marks.csv", b"3,1,2\n", ""),
    ],
)
def test_a_guess_about_a_file_is_a_warning(command, tmp_path, name, content, warning):
    (tmp_path / name).write_bytes(content)
    status, _, err = command("sort", "--file", tmp_path / name)
    assert (status, bool(err)) == (0, bool(warning))
    assert warning in err


def test_sort_and_deps_take_a_sheet(command, tmp_path):
    sheets = {"Marks": [[3], [1]], "Plan": [["name", "needs"], ["b", "a"]], "More": [[9], [7]]}
    book = write_xlsx(tmp_path / "book.xlsx", sheets)
    assert command("sort", "--file", book, "--json").json["sorted"] == [1, 3]
    assert command("sort", "--file", book, "--sheet", "3", "--json").json["sorted"] == [7, 9]
    assert command("deps", book, "--sheet", "Plan", "--json").json["edges"] == [["b", "a"]]
