import json

import pytest

from recursion_desktop.commands import main


@pytest.mark.parametrize(
    ("board", "best", "outcome"),
    [
        ("XOO/X../...", [2, 0], "win"),
        (".../.../...", [0, 0], "draw"),
        ("X../.../...", [1, 1], "draw"),
        ("XO./.X./...", [2, 2], "loss"),
        ("XXX/OO./...", None, "loss"),
        ("XOX/XOO/OXX", None, "draw"),
    ],
)
def test_json_gives_the_move_and_the_outcome_for_the_player_to_move(capsys, board, best, outcome):
    assert main(["tictactoe", board, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["best"], printed["outcome"]) == (best, outcome)


def test_plain_output_is_a_sentence(capsys):
    assert main(["tictactoe", "XOO/X../..."]) == 0
    expected = "X plays (2, 0), the bottom left. With best play: X wins in 1 move.\n"
    assert capsys.readouterr().out == expected


def test_an_impossible_board_is_one_line_and_status_2(capsys):
    assert main(["tictactoe", "XXX/OOO/..."]) == 2
    assert capsys.readouterr() == (
        "",
        "Both X and O have three in a row, but the game ends at the first.\n",
    )
