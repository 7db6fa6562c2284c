import random

import pytest

from recursion_core.errors import InputError
from recursion_core.games.connect4 import position as rules

DRAWN_GAME = "547125662261271266215743771576315353334444"


def fours_on_grid(grid, player):
    lines = (
        tuple((column + n * across, row + n * up) for n in range(4))
        for column, row in grid
        for across, up in [(0, 1), (1, 0), (1, 1), (1, -1)]
    )
    return {line for line in lines if all(grid.get(cell) == player for cell in line)}


@pytest.mark.parametrize("seed", range(60))
def test_a_random_game_agrees_with_a_plain_grid(seed):
    chance, grid, position = random.Random(seed), {}, rules.EMPTY
    while not rules.is_over(position):
        free = [column for column in range(1, 8) if (column, 6) not in grid]
        assert rules.legal_columns(position) == free
        column, player = chance.choice(free), len(grid) % 2
        row = 1 + sum(cell[0] == column for cell in grid)
        assert rules.landing_row(position, column) == row
        assert rules.player_to_move(position) == player

        grid[column, row] = player
        position = rules.play(position, column)

        assert 0 < position < 2**49
        assert rules.disc_count(position) == len(grid)
        assert rules.has_won(position) == bool(fours_on_grid(grid, player))
        assert set(rules.winning_fours(position)) == fours_on_grid(grid, player)
    for cell in rules.cells_of(rules.BOARD):
        assert rules.owner(position, *cell) == grid.get(cell)


def test_there_are_69_fours():
    assert len(set(rules.FOURS)) == 69


def test_positions_are_as_many_as_the_known_counts():
    layer, counts = {rules.EMPTY}, []
    for _ in range(6):
        layer = {rules.play(p, column) for p in layer for column in rules.legal_columns(p)}
        counts.append(len(layer))
    assert counts == [7, 49, 238, 1120, 4263, 16422]  # OEIS A212693


def test_a_full_board_without_a_four_is_over():
    position = rules.position_after(rules.parse_moves(DRAWN_GAME))
    assert rules.is_over(position)
    assert not rules.has_won(position)
    assert rules.landing_row(position, 4) is None
    with pytest.raises(InputError, match="Column 4 is full"):
        rules.play(position, 4)


@pytest.mark.parametrize("text", ["4453", " 4 4 5 3\r\n", "4,4, 5,3"])
def test_moves_may_be_separated(text):
    assert rules.parse_moves(text) == (4, 4, 5, 3)
    assert rules.format_moves(rules.parse_moves(text)) == "4453"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("448x", "Move 3 is “8”, which is not a column from 1 to 7."),
        ("0", "Move 1 is “0”, which is not a column from 1 to 7."),
        ("4²", "Move 2 is “²”, which is not a column from 1 to 7."),
        ("4\0", "Move 2 is the character U+0000, which is not a column from 1 to 7."),
        ("44444449", "Move 7 is in column 4, which is full."),
        ("12121213", "Move 8 is in column 3, but the game was won at move 7."),
        (DRAWN_GAME + "1", "Move 43 is in column 1, but the game was drawn at move 42."),
    ],
)
def test_the_first_illegal_move_is_named(text, message):
    with pytest.raises(InputError) as error:
        rules.parse_moves(text)
    assert str(error.value) == message
