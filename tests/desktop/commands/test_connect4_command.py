import pytest


@pytest.mark.parametrize(("depth", "nodes"), [(2, 57), (4, 2801)])
def test_minimax_counts_the_root(command, depth, nodes):
    found = command("connect4", "--depth", depth, "--search", "minimax", "--json").json
    assert found["nodes"] == nodes


def test_pruning_finds_the_same_value_with_less_work(command):
    switches = (("--search", "minimax"), ("--order", "left"), (), ("--remember",))
    found = [command("connect4", 4453, "--depth", 5, "--json", *more).json for more in switches]
    assert len({each["value"] for each in found}) == 1
    nodes = [each["nodes"] for each in found]
    assert nodes == sorted(set(nodes), reverse=True)


@pytest.mark.parametrize(("order", "best"), [("left", 2), ("centre", 5)])
def test_of_equal_moves_the_first_searched_is_best(command, order, best):
    found = command("connect4", 4433, "--depth", 3, "--order", order, "--json").json
    assert (found["best"], found["value"]) == (best, 993)


def test_every_column_gets_a_verdict_and_the_choice_a_reason(command):
    found = command("connect4", 443, "--depth", 4, "--json").json
    assert [column["in"] for column in found["columns"]] == [2, None, 2, 2, None, 2, 2]
    assert found["columns"][3] == {"verdict": "loses", "in": 2, "value": -993, "line": [4, 5, 2, 6]}
    assert "of the safe columns, 2 and 5" in found["reason"]
    assert command("connect4", 444444, "--depth", 1, "--json").json["columns"][3] is None


def test_plain_text_says_what_the_value_means(command):
    assert command("connect4", 4, 4, 3, 3, "--depth", 3).out.startswith(
        "Column 5, value 993 (wins in 2)"
    )
    assert "value -993 (loses in 1)" in command("connect4", 44335, "--depth", 2).out
    assert "(an estimate)" in command("connect4", "--depth", 1).out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("48", "--depth", 2), "Move 2"),
        (("1111111", "--depth", 2), "full"),
        (("1212121", "--depth", 2), "won at move 7"),
        (("--depth", 0), "from 1 to 42"),
        (("--depth", "deep"), "--depth"),
        (("44",), "--depth"),
    ],
)
def test_bad_input_gets_one_line(command, words, cause):
    outcome = command("connect4", *words)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
