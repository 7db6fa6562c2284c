"""Square matrices that can be added, quartered and joined, and how they are typed."""

import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from math import isqrt

from recursion_core.classics.reading import check_brackets
from recursion_core.errors import InputError
from recursion_core.sorting.numbers import Number, is_number, is_too_long, read_numbers
from recursion_core.words import counted, quoted

MAX_SIZE = 16
# Within these, every sum and product is exact in Decimal's 28 digits.
MAX_ENTRY = 1_000_000
MAX_DECIMALS = 3

Rows = list[list[Number]]

_ROW_END = re.compile(r"[;\n]|[\])}]\s*,?\s*[\[({]")
_ENTRY = re.compile(r"[^\s,\[\](){}]+")


@dataclass(frozen=True, slots=True)
class Matrix:
    cells: tuple[Number, ...]  # Row by row.

    @classmethod
    def of(cls, rows: Sequence[Sequence[Number]], size: int) -> "Matrix":
        """The rows, cut or padded with zeros to a square."""
        padded = [*rows, *[()] * size][:size]
        return _matrix(cell for row in padded for cell in [*row, *[0] * size][:size])

    @property
    def size(self) -> int:
        return isqrt(len(self.cells))

    @property
    def rows(self) -> Rows:
        size = self.size
        return [list(self.cells[start : start + size]) for start in range(0, size * size, size)]

    def __add__(self, other: "Matrix") -> "Matrix":
        return _matrix(map(operator.add, self.cells, other.cells))

    def __sub__(self, other: "Matrix") -> "Matrix":
        return _matrix(map(operator.sub, self.cells, other.cells))

    def __mul__(self, other: "Matrix") -> "Matrix":
        """Only 1×1 matrices multiply: larger ones are the algorithm's job."""
        (mine,), (theirs,) = self.cells, other.cells
        return _single(mine * theirs)

    def quarters(self) -> list["Matrix"]:
        """In reading order. An odd size first gains a row and a column of zeros."""
        half, rows = (self.size + 1) // 2, self.rows
        return [
            Matrix.of([row[left : left + half] for row in rows[top : top + half]], half)
            for top in (0, half)
            for left in (0, half)
        ]


def join(r: Matrix, s: Matrix, t: Matrix, u: Matrix, size: int) -> Matrix:
    """Four quarters as one matrix, less any padding."""
    halves = zip(r.rows + t.rows, s.rows + u.rows, strict=True)
    return Matrix.of([left + right for left, right in halves], size)


def _matrix(cells: Iterable[Number]) -> Matrix:
    found = tuple(cells)
    return _single(found[0]) if len(found) == 1 else Matrix(found)


@lru_cache(maxsize=4096, typed=True)
def _single(value: Number) -> Matrix:
    """Most of a recording's matrices are 1×1, and sharing them keeps it small."""
    return Matrix((value,))


def entry_text(value: Number) -> str:
    text = str(int(value)) if value == int(value) else f"{Decimal(value).normalize():f}"
    return text.replace("-", "−")


def read_rows(text: str, what: str) -> Rows:
    """`1 2; 3 4`, `[[1, 2], [3, 4]]`, or one row a line. `what` is as in "the first matrix"."""
    check_brackets(text, what)
    rows = [row for line in _ROW_END.split(text) if (row := _ENTRY.findall(line))]
    if not rows:
        raise InputError(f"{what.capitalize()} is empty: type its rows, as in 1 2; 3 4.")
    if max(len(rows), len(rows[0])) > MAX_SIZE:
        raise InputError(f"{what.capitalize()} passes the limit of {MAX_SIZE} rows or columns.")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            has = counted(len(row), "entry", "entries")
            raise InputError(f"Row {number} of {what} has {has}, but row 1 has {len(rows[0])}.")
    return [
        [_read_entry(entry, f"{quoted(entry)} in row {number} of {what}") for entry in row]
        for number, row in enumerate(rows, start=1)
    ]


def _read_entry(text: str, named: str) -> Number:
    if not is_number(text):
        raise InputError(f"{named} is not a number.")
    numbers = None if is_too_long(text) else read_numbers([text])
    if numbers is None or not -MAX_ENTRY <= (value := numbers.values[0]) <= MAX_ENTRY:
        raise InputError(f"{named} passes the limit of {MAX_ENTRY:,}.")
    if value != round(value, MAX_DECIMALS):
        raise InputError(f"{named} has more than {MAX_DECIMALS} decimal places.")
    return value
