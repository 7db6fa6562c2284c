"""Square matrices that can be added, quartered and joined, and how they are typed."""

import operator
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import isqrt

import msgspec

from recursion_core.classics.reading import check_brackets
from recursion_core.errors import InputError
from recursion_core.items.numbers import Number, is_number, is_too_long, read_numbers
from recursion_core.progress import Progress
from recursion_core.text_files import cleaned, unfenced
from recursion_core.words import counted, quoted, true_minus

MAX_SIZE = 16
# Within these, every sum and product is exact in Decimal's 28 digits.
MAX_ENTRY = 1_000_000
MAX_DECIMALS = 3

Rows = list[list[Number]]

_ROW_END = re.compile(r"[;\n]|[\])}]\s*,?\s*[\[({]")
_ENTRY = re.compile(r"[^\s,\[\](){}]+")
# Where spaces part the entries, a comma between two digits belongs to a number.
_SPACED = re.compile(r"\d[ \t]+[-+−.\d]")
_ENTRY_WITH_COMMAS = re.compile(r"(?:[^\s,\[\](){}]|(?<=\d),(?=\d))+")
_BRACKETED = re.compile(r"\([\d.]+\)")  # As accountants write a negative number.
_SEMICOLON_LINE = re.compile(r"[^\s;\[({]+(?:; ?[^\s;]+)+;*")

_pack = msgspec.json.Encoder(decimal_format="number").encode
_unpack = msgspec.json.Decoder(float_hook=Decimal).decode


class Matrix(bytes):
    """A recording keeps thousands, so each is one small object: its cells, packed as JSON."""

    __slots__ = ()

    @classmethod
    def of(cls, rows: Sequence[Sequence[Number]], size: int) -> "Matrix":
        """The rows, cut or padded with zeros to a square."""
        padded = [*rows, *[()] * size][:size]
        return _matrix([cell for row in padded for cell in [*row, *[0] * size][:size]])

    @property
    def cells(self) -> list[Number]:
        """Row by row."""
        cells: list[Number] = _unpack(self)
        return cells

    @property
    def size(self) -> int:
        return isqrt(self.count(b",") + 1)

    @property
    def rows(self) -> Rows:
        cells, size = self.cells, self.size
        return [cells[start : start + size] for start in range(0, size * size, size)]

    def __add__(self, other: "Matrix") -> "Matrix":  # type: ignore[override]
        return _matrix(map(operator.add, self.cells, other.cells))

    def __sub__(self, other: "Matrix") -> "Matrix":
        return _matrix(map(operator.sub, self.cells, other.cells))

    def __mul__(self, other: "Matrix") -> "Matrix":  # type: ignore[override]
        """Only 1×1 matrices multiply: larger ones are the algorithm's job."""
        (mine,), (theirs,) = self.cells, other.cells
        return _matrix([mine * theirs])

    def quarters(self) -> list["Matrix"]:
        """In reading order. An odd size first gains a row and a column of zeros."""
        half = (self.size + 1) // 2
        rows = (Matrix.of(self.rows, 2 * half) if self.size % 2 else self).rows
        return [
            _matrix([cell for row in rows[top : top + half] for cell in row[left : left + half]])
            for top in (0, half)
            for left in (0, half)
        ]


def join(r: Matrix, s: Matrix, t: Matrix, u: Matrix, size: int) -> Matrix:
    """Four quarters as one matrix, less any padding."""
    halves = zip(r.rows + t.rows, s.rows + u.rows, strict=True)
    return Matrix.of([left + right for left, right in halves], size)


def _matrix(cells: Iterable[Number]) -> Matrix:
    return Matrix(_pack(list(cells)))


def entry_text(value: Number) -> str:
    text = str(int(value)) if value == int(value) else f"{Decimal(value).normalize():f}"
    return true_minus(text)


def read_rows(text: str, what: str, progress: Progress) -> tuple[Rows, str]:
    """`1 2; 3 4`, `[[1, 2], [3, 4]]`, or one row a line, and how any commas in numbers were read.

    `what` is as in "the first matrix".
    """
    rows = _split(unfenced(cleaned(text)).replace('"', ""), what)
    named = {
        entry: f"{quoted(entry)} in row {number} of {what}"
        for number, row in enumerate(rows, start=1)
        for entry in row
    }
    for entry, name in named.items():
        progress.check()
        if not is_number(entry):
            raise InputError(f"{name} is not a number.")
        if is_too_long(entry):
            raise InputError(f"{name} passes the limit of {MAX_ENTRY:,}.")
    numbers = read_numbers(list(named))
    if numbers is None:
        raise InputError(f"The entries of {what} do not all use the same decimal mark.")
    values = dict(zip(named, numbers.values, strict=True))
    for entry, value in values.items():
        if not -MAX_ENTRY <= value <= MAX_ENTRY:
            raise InputError(f"{named[entry]} passes the limit of {MAX_ENTRY:,}.")
        if value != round(value, MAX_DECIMALS):
            raise InputError(f"{named[entry]} has more than {MAX_DECIMALS} decimal places.")
    return [[values[entry] for entry in row] for row in rows], numbers.note


def _split(text: str, what: str) -> list[list[str]]:
    check_brackets(text, what)
    lines = [line.strip() for line in text.splitlines() if line.strip("; \t")]
    if len(lines) > 1 and all(map(_SEMICOLON_LINE.fullmatch, lines)):
        text = text.replace(";", " ")  # A spreadsheet's columns, not the ends of rows.
    entry = _ENTRY_WITH_COMMAS if _SPACED.search(text) else _ENTRY
    rows = [row for line in _ROW_END.split(text) if (row := entry.findall(line))]
    if not rows:
        raise InputError(f"{what.capitalize()} is empty: type its rows, as in 1 2; 3 4.")
    if len(rows[0]) > 1 and (found := _BRACKETED.search(text)):
        raise InputError(f"{quoted(found[0])} in {what} needs a minus sign, or no brackets.")
    if max(len(rows), len(rows[0])) > MAX_SIZE:
        raise InputError(f"{what.capitalize()} passes the limit of {MAX_SIZE} rows or columns.")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            has = counted(len(row), "entry", "entries")
            raise InputError(f"Row {number} of {what} has {has}, but row 1 has {len(rows[0])}.")
    return rows
