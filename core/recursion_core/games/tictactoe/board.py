"""The rules of tic-tac-toe, and boards as people type them.

Squares are numbered 1 to 9 in reading order. A position holds X's squares in its low nine bits
and O's in the next nine. X moves first.
"""

import re
from functools import cache
from itertools import permutations

from recursion_core.errors import InputError
from recursion_core.words import counted, quoted

MARKS = "X", "O"
BLANK = "."
EMPTY = 0
SQUARES = range(1, 10)

_LINES = (1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)
_SYMBOLS = {"X": "X", "×": "X", "O": "O", "0": "O", ".": BLANK, "-": BLANK, "_": BLANK}
_PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


def _bit(square: int, side: int) -> int:
    return 1 << (square - 1 + 9 * side)


def row_and_column(square: int) -> tuple[int, int]:
    """Both count from 0."""
    return divmod(square - 1, 3)


def square_name(square: int) -> str:
    return f"the {_PLACES[square - 1]}"


def mark_at(position: int, square: int) -> str:
    if position & _bit(square, 0):
        return "X"
    return "O" if position & _bit(square, 1) else BLANK


def side_to_move(position: int) -> int:
    return position.bit_count() % 2


@cache
def winning_lines(position: int) -> tuple[tuple[int, int, int], ...]:
    marks = {square: mark_at(position, square) for square in SQUARES}
    return tuple((a, b, c) for a, b, c in _LINES if marks[a] == marks[b] == marks[c] != BLANK)


@cache
def legal_moves(position: int) -> tuple[int, ...]:
    """The empty squares, or none once someone has won."""
    if winning_lines(position):
        return ()
    return tuple(square for square in SQUARES if mark_at(position, square) == BLANK)


def play(position: int, square: int) -> int:
    return position | _bit(square, side_to_move(position))


def moves_to(position: int) -> tuple[int, ...]:
    """One game that reaches a legal position."""
    crosses, noughts = ([s for s in SQUARES if mark_at(position, s) == mark] for mark in MARKS)
    mover = 1 - side_to_move(position)
    turns = [crosses, noughts]
    # Only the last move can have completed a line.
    turns[mover] = next(
        list(order)
        for order in permutations(turns[mover])
        if not order or not winning_lines(position ^ _bit(order[-1], mover))
    )
    return tuple(turns[number % 2][number // 2] for number in range(position.bit_count()))


def next_mark(position: int, square: int) -> int:
    """Turn a square from empty to X, to O and back, whether or not the result is legal."""
    cross, nought = _bit(square, 0), _bit(square, 1)
    return position ^ {BLANK: cross, "X": cross | nought, "O": nought}[mark_at(position, square)]


def write_board(position: int) -> str:
    """`XOO/X../...`"""
    marks = "".join(mark_at(position, square) for square in SQUARES)
    return f"{marks[:3]}/{marks[3:6]}/{marks[6:]}"


def read_board(text: str) -> int:
    """A position that a game can reach."""
    position = read_marks(text)
    check_reachable(position)
    return position


def read_marks(text: str) -> int:
    """Three rows of three marks, or all nine in one run."""
    rows = re.findall(r"[^\s/|,;]+", text.replace("…", "..."))
    marks = "".join(rows)
    if len(marks) == 9 and len(rows) in (1, 9):
        rows = [marks[:3], marks[3:6], marks[6:]]
    if len(rows) != 3:
        raise InputError(
            f"A board has 3 rows of 3 squares, as in XOO/X../..., "
            f"but this has {counted(len(rows), 'row')}."
        )
    position = EMPTY
    for number, row in enumerate(rows, start=1):
        if len(row) != 3:
            raise InputError(f"Row {number} has {counted(len(row), 'square')}, but needs 3.")
        for column, symbol in enumerate(row, start=1):
            mark = _SYMBOLS.get(symbol.upper())
            if mark is None:
                raise InputError(
                    f"Row {number}, column {column} holds {quoted(symbol)}; use X, O or a dot."
                )
            if mark != BLANK:
                position |= _bit(3 * (number - 1) + column, MARKS.index(mark))
    return position


def check_reachable(position: int) -> None:
    crosses, noughts = (position % 512).bit_count(), (position >> 9).bit_count()
    if crosses - noughts not in (0, 1):
        raise InputError(
            f"X has {counted(crosses, 'mark')} and O has {noughts}, "
            "but X moves first, so X must have as many as O or one more."
        )
    winners = {mark_at(position, line[0]) for line in winning_lines(position)}
    if len(winners) == 2:
        raise InputError("Both X and O have three in a row, but the game ends at the first.")
    mover = side_to_move(position)
    if MARKS[mover] in winners:
        raise InputError(
            f"{MARKS[mover]} has three in a row, so {MARKS[1 - mover]} cannot have moved after it."
        )
