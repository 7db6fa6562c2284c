import pytest

EXAM = "[[4,11,7],[19,1,2],[12,3,5]]"


@pytest.mark.parametrize(
    ("flags", "value", "best", "leaves"),
    [
        ((), 4, 0, [4, 11, 7, 19, 1, 12, 3]),
        (("--root", "min"), 11, 0, [4, 11, 7, 19, 12]),
        (("--root", "min", "--search", "minimax"), 11, 0, [4, 11, 7, 19, 1, 2, 12, 3, 5]),
    ],
)
def test_the_value_the_move_and_the_leaves_read(command, flags, value, best, leaves):
    found = command("tree", EXAM, "--json", *flags).json
    assert found == {"value": value, "best": best, "leaves": leaves}


def test_a_root_named_min_is_not_silently_searched_as_max(command):
    assert "--root min" in command("tree", f"MIN: {EXAM}").err
    outcome = command("tree", f"min: {EXAM}", "--root", "min")
    assert (outcome.err, outcome.out.splitlines()[0]) == ("", "MIN picks a, worth 11.")


def test_a_bad_tree_gets_one_line(command):
    outcome = command("tree", "[[3, 5], [2, x]]")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "character 14" in outcome.err
