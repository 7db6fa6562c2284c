"""CSV and its relatives, as spreadsheets and people write them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.progress import Progress, paced
from recursion_core.text_files import LineError
from recursion_core.words import listed, one_line, quoted

MAX_COLUMNS = 1_000

_DELIMITERS = "\t;,|"  # Of those that fit equally well, the first is the least likely in a cell.
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t ]*$', re.IGNORECASE)
_RULED_LINE = re.compile(r":?-{3,}:?")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|summe|gesamt):?", re.IGNORECASE)
_UNIT = re.compile(r"[-–—]*+|[(\[][^\d()\[\]]++[)\]]")
_SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 20
_END = "\uffff"


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


class Table(Struct, frozen=True):
    headings: tuple[str, ...]  # All different; "Column 2" where the file gives none.
    rows: tuple[Row, ...]  # Each has a cell for every heading.
    heading_line: int | None
    skipped: tuple[int, ...]  # The lines of titles, of a row of units, and of a closing total.

    def describe(self) -> str:
        headings = f"headings on line {self.heading_line}" if self.heading_line else "no headings"
        return f"Read as a table with {headings}"

    def describe_skipped(self) -> str:
        if not self.skipped:
            return ""
        lines = listed([str(line) for line in self.skipped])
        return f"Skipped line{'s' * (len(self.skipped) > 1)} {lines} as a title, units or a total."

    def column(self, wanted: str) -> int:
        """The index of a column given by its heading, or by its number from 1."""
        numbers = [str(index + 1) for index in range(len(self.headings))]
        for names, name in (
            (self.headings, wanted),
            ([heading.casefold() for heading in self.headings], wanted.strip().casefold()),
            (numbers, wanted.strip()),
        ):
            if name in names:
                return names.index(name)
        known = listed([quoted(heading) for heading in self.headings], most=10)
        raise InputError(f"There is no column called {quoted(wanted)}; the table has {known}.")


def find_delimiter(text: str) -> str | None:
    """What divides the most lines into cells, if anything does."""
    lines = text[:100_000].split("\n")
    if stated := _SEP_LINE.match(lines[0]):
        return stated[1]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), _SAMPLE_ROWS)
        # A tab or a semicolon that only ends its line divides nothing.
        divided = [row for row in rows if len(row) > 1]
        if not any(cell.strip() for row in divided for cell in row[1:]):
            return 0, 0
        return len(divided), max(Counter(map(len, divided)).values())

    best = max(_DELIMITERS, key=fit)
    return best if fit(best)[0] else None


def table_lines(text: str) -> list[str]:
    """The lines of the text, with Excel's `sep=` line made empty."""
    lines = text.split("\n")
    return ["", *lines[1:]] if _SEP_LINE.match(lines[0]) else lines


def read_rows(text: str, delimiter: str, progress: Progress | None = None) -> list[Row]:
    """Trimmed cells, without empty rows, empty cells at the end or an empty left margin."""
    rows = []
    progress = progress or Progress()
    for line, raw in paced(_records(text, delimiter), progress):
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise LineError(line, f"this row passes the limit of {MAX_COLUMNS:,} columns")
        if cells and not (delimiter == "|" and _RULED_LINE.fullmatch(cells[-1])):
            rows.append(Row(line, tuple(cells)))
    starts = (next(i for i, cell in enumerate(r.cells) if cell) for r in paced(rows, progress))
    margin = min(starts, default=0)
    return [Row(r.line, r.cells[margin:]) for r in paced(rows, progress)] if margin else rows


def first_full_row(rows: Sequence[Row]) -> int:
    """Where the table starts: titles and notes above it are narrower than its usual row."""
    widths = Counter(len(row.cells) for row in rows[:_SAMPLE_ROWS] if len(row.cells) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    return find_row(rows, lambda cells: len(cells) >= usual) or 0


def find_row(rows: Sequence[Row], wanted: Callable[[tuple[str, ...]], bool]) -> int | None:
    """The first such row among those that could be the headings."""
    return next((i for i, row in enumerate(rows[:_MOST_TITLE_ROWS]) if wanted(row.cells)), None)


def make_table(
    rows: Sequence[Row], heading_row: int | None, progress: Progress | None = None
) -> Table:
    progress = progress or Progress()
    given: tuple[str, ...] = ()
    heading_line, skipped = None, [row.line for row in rows[: heading_row or 0]]
    if heading_row is not None:
        heading_line, given = rows[heading_row]
        # Joined exports repeat their headings.
        rows = [row for row in paced(rows[heading_row + 1 :], progress) if row.cells != given]
        if len(rows) > 1 and _is_units(rows[0].cells, rows[1].cells):
            skipped.append(rows[0].line)
            rows = rows[1:]
        if len(rows) > 1 and _is_total(rows[-1].cells):
            skipped.append(rows[-1].line)
            rows = rows[:-1]
    width = max(
        len(cells) for cells in chain([given], (row.cells for row in paced(rows, progress)))
    )
    headings: dict[str, None] = {}
    for number, cell in enumerate(_padded(given, width), 1):
        heading = one_line(cell) or f"Column {number}"
        while heading in headings:
            heading += f" ({number})"
        headings[heading] = None
    full = tuple(Row(row.line, _padded(row.cells, width)) for row in paced(rows, progress))
    return Table(tuple(headings), full, heading_line, tuple(skipped))


def _is_units(cells: tuple[str, ...], below: tuple[str, ...]) -> bool:
    """It has no name, and only dashes, words in brackets, or words above numbers."""
    return bool(_UNIT.fullmatch(cells[0])) and all(
        _UNIT.fullmatch(cell) or (under[:1].isdecimal() and not re.search(r"\d", cell))
        for cell, under in zip(cells, _padded(below, len(cells)), strict=False)
    )


def _is_total(cells: tuple[str, ...]) -> bool:
    figures = "".join(cells[1:])
    return bool(_TOTAL.fullmatch(cells[0]) and figures and not any(map(str.isalpha, figures)))


def _padded(cells: tuple[str, ...], width: int) -> tuple[str, ...]:
    return cells + ("",) * (width - len(cells))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = table_lines(text)
    if delimiter in '" ':
        raise LineError(1, f"{quoted(delimiter)} cannot separate the cells of a table")
    # Strict parsing would refuse a stray space after a quote. An open quote swallows _END instead.
    source = chain((line + "\n" for line in lines), [_END])
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > len(lines):
                if cells != [_END]:
                    raise LineError(line, "a quotation mark is never closed")
                return
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise LineError(line, "a cell is too long, or its quotation mark is never closed") from None
