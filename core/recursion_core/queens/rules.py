"""The rules of the puzzle, worked out apart from Board and the search so that they check them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from recursion_core.progress import Progress
from recursion_core.queens.board import Solution, Square, rows_of, squares_of


def line_between(one: Square, other: Square) -> str | None:
    """The "row", "column" or "diagonal" along which two squares attack each other, if any."""
    rows, cols = abs(one[0] - other[0]), abs(one[1] - other[1])
    if rows == cols:
        return "diagonal" if rows else None
    return "row" if rows == 0 else "column" if cols == 0 else None


def attackers(square: Square, queens: Iterable[Square]) -> list[Square]:
    return [queen for queen in queens if line_between(queen, square)]


def conflicts(queens: Iterable[Square]) -> list[tuple[Square, Square]]:
    return [pair for pair in combinations(queens, 2) if line_between(*pair)]


def is_solution(rows: Solution) -> bool:
    squares = squares_of(rows)
    lines = (rows, [row - col for row, col in squares], [row + col for row, col in squares])
    return all(len(set(line)) == len(rows) for line in lines)


def guarded_squares(size: int, queens: Iterable[Square]) -> set[Square]:
    return {
        (row + down * distance, col + across * distance)
        for row, col in queens
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for distance in range(-size, size)
        if distance and 0 <= row + down * distance < size and 0 <= col + across * distance < size
    }


def completions(size: int, queens: Sequence[Square], progress: Progress) -> Iterator[Solution]:
    """Every solution that has these peaceful queens. The tightest column is filled first."""

    def complete(placed: tuple[Square, ...], rows: dict[int, set[int]]) -> Iterator[Solution]:
        progress.check()
        if not rows:
            yield rows_of(placed)
            return
        col = min(rows, key=lambda col: len(rows[col]))
        for row in sorted(rows[col]):
            yield from complete((*placed, (row, col)), _narrowed(rows, row, col))

    open_rows = {col: set(range(size)) for col in range(size)}
    for queen in queens:
        open_rows = _narrowed(open_rows, *queen)
    return complete(tuple(queens), open_rows)


def _narrowed(open_rows: dict[int, set[int]], row: int, col: int) -> dict[int, set[int]]:
    return {
        other: rows - {row, row + other - col, row - other + col}
        for other, rows in open_rows.items()
        if other != col
    }
