import pytest


def test_first(command):
    expected = {"solutions": [[1, 3, 0, 2]], "placements": 8, "removals": 4, "tests": 26}
    assert command("queens", 4, "--json").json == expected
    assert command("queens", 4).out.startswith("1 3 0 2\n. . Q .\nQ . . .\n")


def test_all(command):
    found = command("queens", 8, "--all", "--json").json
    assert len({tuple(rows) for rows in found.pop("solutions")}) == 92
    assert found == {"placements": 2056, "removals": 2056, "tests": 15720}


def test_no_solution_is_not_an_error(command):
    assert command("queens", 3, "--json").json["solutions"] == []
    outcome = command("queens", 2)
    assert (outcome.status, outcome.out.splitlines()[0]) == (0, "No solution for 2 queens.")


def test_count(command):
    assert command("queens", 14, "--count", "--json").json == {"count": 365_596}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("0", "1 to 20"),
        ("500", "“500”"),
        ("four", "“four”"),
        ("13 --all", "use --count"),
        ("19 --count", "1 to 18"),
        ("5 --all --count", "not allowed"),
    ],
)
def test_bad_input(command, words, cause):
    outcome = command("queens", *words.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
