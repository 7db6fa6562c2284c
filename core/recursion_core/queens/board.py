"""The board that the search works on. Squares are `(row, col)`, from 0 at the top left."""

from collections.abc import Iterable

Square = tuple[int, int]
Solution = tuple[int, ...]  # The row of each column's queen.


class Board:
    def __init__(self, size: int, queens: Iterable[Square] = ()) -> None:
        self.size = size
        self.solutions: list[Solution] = []
        self.reset()
        for row, col in queens:
            self.place_queen(row, col)
            self._given_columns.add(col)

    def reset(self) -> None:
        self.queens: tuple[Square, ...] = ()  # In the order in which they were placed.
        self._given_columns: set[int] = set()
        # How many queens stand on each line.
        self._rows, self._cols = [0] * self.size, [0] * self.size
        self._falling, self._rising = [0] * 2 * self.size, [0] * 2 * self.size

    @property
    def num_queens(self) -> int:
        return len(self.queens)

    def unguarded(self, row: int, col: int) -> bool:
        return not (
            self._rows[row]
            or self._falling[self.size + row - col]
            or self._rising[row + col]
            or self._cols[col]
        )

    def row_is_empty(self, row: int) -> bool:
        return not self._rows[row]

    def filled_by_hand(self, col: int) -> bool:
        return col in self._given_columns

    def place_queen(self, row: int, col: int) -> None:
        self.queens += ((row, col),)
        self._count(row, col, +1)

    def remove_queen(self, row: int, col: int) -> None:
        place = self.queens.index((row, col))
        self.queens = self.queens[:place] + self.queens[place + 1 :]
        self._count(row, col, -1)

    def note_solution(self) -> None:
        self.solutions.append(rows_of(self.queens))

    def draw(self) -> str:
        lines = range(self.size)
        return "\n".join(
            " ".join("Q" if (row, col) in self.queens else "." for col in lines) for row in lines
        )

    def _count(self, row: int, col: int, change: int) -> None:
        self._rows[row] += change
        self._cols[col] += change
        self._falling[self.size + row - col] += change
        self._rising[row + col] += change


def rows_of(queens: Iterable[Square]) -> Solution:
    return tuple(row for row, _ in sorted(queens, key=lambda square: square[1]))


def squares_of(solution: Solution) -> tuple[Square, ...]:
    return tuple((row, col) for col, row in enumerate(solution))


def written(solution: Solution) -> str:
    """`1 3 0 2`."""
    return " ".join(map(str, solution))
