"""The rules of Connect 4.

Columns are 1 to 7 from the left, rows are 1 to 6 from the bottom, and a cell is (column, row).

A *bitboard* is a set of cells held in one integer. Each column has seven bits. The spare bit on
top keeps a line of discs from running on into the next column:

    6 13 20 27 34 41 48   spare
    5 12 19 26 33 40 47   row 6
    ...
    0  7 14 21 28 35 42   row 1

A *position* is one integer below 2**49, laid out the same way. In each column the highest 1 marks
where the next disc would land. Below it, 1 is a disc of the player to move and 0 is a disc of the
opponent. Games that reach the same board by different moves therefore have the same position.
"""

from collections.abc import Iterable
from functools import reduce

from recursion_core.errors import InputError
from recursion_core.words import quoted

Position = int
Bitboard = int
Cell = tuple[int, int]

WIDTH, HEIGHT = 7, 6
CELLS = WIDTH * HEIGHT
COLUMNS = (1, 2, 3, 4, 5, 6, 7)
ROWS = (1, 2, 3, 4, 5, 6)
CENTRE_FIRST = (4, 3, 5, 2, 6, 1, 7)
FIRST, SECOND = 0, 1  # The players,
SIDES = ("Red", "Yellow")  # and their names.


def bit(column: int, row: int) -> Bitboard:
    """The bitboard of one cell."""
    return 1 << (column - 1) * (HEIGHT + 1) + row - 1


_BOTTOM = sum(bit(column, 1) for column in COLUMNS)
_ROWS_1_TO_3, _ROWS_1_TO_5, BOARD = _BOTTOM * 0b111, _BOTTOM * 0b11111, _BOTTOM * 0b111111
_COLUMN = {column: bit(column, 1) * 0b111111 for column in COLUMNS}
_SPARE = {column: bit(column, HEIGHT + 1) for column in COLUMNS}
_DIRECTIONS = (1, 7, 8, 6)  # How far a bit moves going up, right, up-right and down-right.

EMPTY: Position = _BOTTOM


def _occupied(position: Position) -> Bitboard:
    """Every cell below its column's marker: the marker is copied down the rows."""
    cells = position >> 1 & BOARD
    cells |= cells >> 1 & _ROWS_1_TO_5
    cells |= cells >> 1 & _ROWS_1_TO_5
    return cells | cells >> 3 & _ROWS_1_TO_3


def bitboards(position: Position) -> tuple[Bitboard, Bitboard]:
    """The discs of the player to move, and those of the player who has just moved."""
    occupied = _occupied(position)
    return position & occupied, ~position & occupied


def disc_count(position: Position) -> int:
    return _occupied(position).bit_count()


def player_to_move(position: Position) -> int:
    """FIRST or SECOND."""
    return disc_count(position) % 2


def owner(position: Position, column: int, row: int) -> int | None:
    """FIRST or SECOND, or None for an empty cell."""
    mover, opponent = bitboards(position)
    if mover & bit(column, row):
        return player_to_move(position)
    if opponent & bit(column, row):
        return 1 - player_to_move(position)
    return None


def landing_row(position: Position, column: int) -> int | None:
    """Where a disc dropped in this column comes to rest, or None if the column is full."""
    row = (_occupied(position) & _COLUMN[column]).bit_count() + 1
    return row if row <= HEIGHT else None


def legal_columns(position: Position, order: Iterable[int] = COLUMNS) -> list[int]:
    """The columns with room for a disc. Whether the game is over is for `is_over` to say."""
    return [column for column in order if not position & _SPARE[column]]


def play(position: Position, column: int) -> Position:
    """The position after the player to move drops a disc in this column."""
    occupied = _occupied(position)
    landing = (occupied + _BOTTOM) & _COLUMN[column]
    if not landing:
        raise InputError(f"Column {column} is full.")
    # The players swap, so every disc's bit flips. Adding the marker to itself carries it up a
    # row and leaves a 0 behind: the new disc, which is the next player's opponent's.
    return (position ^ occupied) + landing


def has_won(position: Position) -> bool:
    """Has the player who has just moved made four in a row?"""
    discs = ~position & _occupied(position)
    for step in _DIRECTIONS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


def is_full(position: Position) -> bool:
    return _occupied(position) == BOARD


def is_over(position: Position) -> bool:
    return has_won(position) or is_full(position)


def cells_of(bitboard: Bitboard) -> tuple[Cell, ...]:
    """From left to right, and upwards within a column."""
    return tuple((column, row) for column in COLUMNS for row in ROWS if bitboard & bit(column, row))


def _all_fours() -> tuple[Bitboard, ...]:
    lines = (
        sum(bit(column, row) << n * step for n in range(4))
        for step in _DIRECTIONS
        for column, row in cells_of(BOARD)
    )
    return tuple(line for line in lines if line & BOARD == line)


FOURS = _all_fours()  # The 69 places where four in a row can be made.


def winning_fours(position: Position) -> list[tuple[Cell, ...]]:
    """The cells of each four that the last move made, from one end of the four to the other."""
    _, discs = bitboards(position)
    return [cells_of(four) for four in FOURS if discs & four == four]


def threats(position: Position) -> list[int]:
    """The columns in which the player who has just moved would make four, given another turn."""
    return [column for column in legal_columns(position) if has_won(_again(position, column))]


def threatened_fours(position: Position) -> list[tuple[Cell, ...]]:
    """The fours that those threats would make."""
    return [four for each in threats(position) for four in winning_fours(_again(position, each))]


def _again(position: Position, column: int) -> Position:
    return play(position ^ _occupied(position), column)


def position_after(moves: Iterable[int]) -> Position:
    return reduce(play, moves, EMPTY)


def parse_moves(text: str) -> tuple[int, ...]:
    """The columns of a game written as `4453`, `4 4 5 3` or `4,4,5,3`."""
    moves: list[int] = []
    position = EMPTY
    for number, symbol in enumerate("".join(text.replace(",", " ").split()), start=1):
        if symbol not in "1234567":
            shown = quoted(symbol) if symbol.isprintable() else f"the character U+{ord(symbol):04X}"
            raise InputError(f"Move {number} is {shown}, which is not a column from 1 to 7.")
        column = int(symbol)
        if is_over(position):
            ending = "was won" if has_won(position) else "was drawn"
            raise InputError(
                f"Move {number} is in column {column}, but the game {ending} at move {number - 1}."
            )
        if column not in legal_columns(position):
            raise InputError(f"Move {number} is in column {column}, which is full.")
        position = play(position, column)
        moves.append(column)
    return tuple(moves)


def format_moves(moves: Iterable[int]) -> str:
    """The opposite of `parse_moves`."""
    return "".join(map(str, moves))
