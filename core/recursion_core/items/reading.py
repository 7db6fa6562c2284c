"""The items to sort, from whatever was typed, pasted or opened."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import islice
from operator import itemgetter
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.items.numbers import (
    MAX_DIGITS,
    are_numbers,
    fits_decimal_point,
    is_number,
    is_too_long,
    read_numbers,
)
from recursion_core.items.splitting import Pieces, is_bracketed, split_items
from recursion_core.progress import Progress, paced
from recursion_core.tables import (
    Row,
    Table,
    find_delimiter,
    first_full_row,
    make_table,
    read_rows,
    table_lines,
)
from recursion_core.text_files import cleaned, unfenced
from recursion_core.words import one_line, quoted

MAX_ITEMS = 10_000

Key = int | Decimal | str
_Value = TypeVar("_Value")

_NAN = re.compile(r"[+−-]?nan", re.IGNORECASE)
_NOT_HEADING = re.compile(r"[+−-]?(?:nan|inf|infinity|∞)|n/a|#.+[!?a]", re.IGNORECASE)
_WORD_HEADING = re.compile(
    r"((first|last|full|sur) ?)?names?|words?|items?|values?|city|cities|country|countries"
    r"|titles?|students?|fruits?|animals?|keys?",
    re.IGNORECASE,
)
_OTHER_HEADING = re.compile(
    r"id|code|first|last|course|subject|teacher|author|group|class|grade|team|type|category"
    r"|colou?r|capital|town|state|e-?mail|date|.*name",
    re.IGNORECASE,
)
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_DIGIT = re.compile(r"\d")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Items(Struct, frozen=True):
    labels: tuple[str, ...]  # Each sort key as shown.
    keys: tuple[Key, ...]  # What is compared: all numbers or all words.
    details: tuple[str, ...]  # The name of a record's row, otherwise "".
    note: str = ""  # How ambiguous input was read.
    columns: tuple[str, ...] = ()  # A table's headings.
    column: str | None = None  # The heading sorted by.
    records: tuple[tuple[str, ...], ...] = ()  # A table's rows.
    decimal_comma: bool = False  # Likely, since semicolons divide the table's cells.

    def in_order(self, places: Sequence[int]) -> "Items":
        """The same items, rearranged."""

        def picked(values: tuple[_Value, ...]) -> tuple[_Value, ...]:
            return tuple(values[place] for place in places) if values else ()

        return replace(
            self,
            labels=picked(self.labels),
            keys=picked(self.keys),
            details=picked(self.details),
            records=picked(self.records),
        )


def read_items(
    text: str,
    column: str | None = None,
    limit: int | None = MAX_ITEMS,
    progress: Progress | None = None,
) -> Items:
    """Read a list or a table. `column` is a heading, or a column's number from 1."""
    progress = progress or Progress()
    text = unfenced(cleaned(text))
    if limit is not None:
        _refuse_far_too_many(text, limit, progress)
    pieces = None
    if "\n" in text.strip() and not is_bracketed(text):
        delimiter = find_delimiter(text)
        progress.check()
        table = _single_column(text, delimiter, column, progress)
        if table := table or _table(text, delimiter, column, progress):
            pieces = _typed_lines(text, table, progress) if column is None else None
            if not pieces:
                table, doubt = _without_guessed_headings(table, column)
                _check_count(len(table.rows), limit)
                items = _from_table(table, column, delimiter == ";", progress)
                return replace(items, note=_joined(items.note, doubt))
    if column is not None and text.strip():
        cause = "the items are not a table with rows under its headings"
        raise InputError(f"There is no column called {quoted(column)}: {cause}.")
    labels, split_note = pieces or split_items(text, progress)
    _check_count(len(labels), limit)
    prefer_comma = ";" in text and "," in text
    keys, note = _keys(labels, lambda index: f"item {index + 1:,}", prefer_comma, progress)
    return Items(tuple(labels), keys, ("",) * len(labels), _joined(split_note, note))


def _single_column(
    text: str, delimiter: str | None, column: str | None, progress: Progress
) -> Table | None:
    """One item a line under a heading, as copied from a spreadsheet."""
    lines = enumerate((line.strip().rstrip(",;").strip('"') for line in table_lines(text)), 1)
    rows = [Row(number, (line,)) for number, line in paced(lines, progress) if line]
    cells = [row.cells[0] for row in rows]
    if len(cells) < 2:
        return None
    heading_row = _heading_above_numbers(rows, progress)
    if heading_row is not None:
        return make_table(rows, heading_row, progress)
    named = column is not None and cells[0].casefold() == column.casefold()
    if named or (_WORD_HEADING.fullmatch(cells[0]) and len(cells) > 2):
        divided = delimiter and all(re.search("[,;\t]", cell) for cell in cells[-2:])
        return None if divided else make_table(rows, 0, progress)
    return None


def _heading_above_numbers(rows: list[Row], progress: Progress) -> int | None:
    cells = [row.cells[0] for row in rows]
    first = next((index for index, cell in enumerate(cells[:6]) if is_number(cell)), 0)
    below = cells[first:]
    if not first or len(below) <= first or 2 * sum(are_numbers(below, progress)) <= len(below):
        return None
    # Only what looks like a title is skipped. Any other word is then refused by its line.
    index = 0
    while index + 1 < first and (
        " " in cells[index] or rows[index + 1].line > rows[index].line + 1
    ):
        index += 1
    heading = cells[index]
    is_two_headings = "," in heading and all("," in cell for cell in below)
    is_items = not heading[0].isalpha() and any(
        map(is_number, split_items(heading, progress).texts)
    )
    return None if is_two_headings or is_items or _NOT_HEADING.fullmatch(heading) else index


def _table(
    text: str, delimiter: str | None, column: str | None, progress: Progress
) -> Table | None:
    if delimiter is None:
        return None
    rows = read_rows(text, delimiter, progress)
    start = first_full_row(rows)
    body = rows[start:]
    if len(body) < 2:
        return None
    width = len(body[0].cells)
    if column is None:
        only_numbers = all(map(is_number, _filled_cells(rows, progress)))
        has_numbers = any(map(is_number, _filled_cells(body, progress)))
        fitting = sum(len(row.cells) == width for row in body)
        # Lines of a wrapped list end in a comma, or differ in length.
        wrapped = text.strip().partition("\n")[0].endswith(",") and ", " in text and not start
        if only_numbers or width < 2 or 2 * fitting <= len(body) or (wrapped and not has_numbers):
            return None
    pairs = zip(body[0].cells, body[1].cells, strict=False)
    kinds = [(is_number(above), is_number(below)) for above, below in pairs if above]
    # A heading does not come again in its own column.
    recurs = any(
        row.cells[0] == body[0].cells[0] != "" and row.cells != body[0].cells for row in body
    )
    is_data = (True, True) in kinds or (recurs and not _has_heading_word(body[0].cells))
    if is_data and (False, True) not in kinds and not (recurs and column in body[0].cells):
        return replace(
            make_table(body, None, progress), skipped=tuple(row.line for row in rows[:start])
        )
    return make_table(rows, start, progress)


def _has_heading_word(cells: Iterable[str]) -> bool:
    return any(_WORD_HEADING.fullmatch(cell) or _OTHER_HEADING.fullmatch(cell) for cell in cells)


def _are_headings_a_guess(table: Table) -> bool:
    """Nothing tells them from the row beneath: no number there, and no usual word."""
    if table.heading_line is None or len(table.headings) < 2 or not table.rows:
        return False
    pairs = zip(table.headings, table.rows[0].cells, strict=True)
    differ = any(_DIGIT.search(below) and not _DIGIT.search(above) for above, below in pairs)
    has_numbers = any(map(is_number, table.rows[0].cells))
    return not (differ or has_numbers or _has_heading_word(table.headings))


def _without_guessed_headings(table: Table, column: str | None) -> tuple[Table, str]:
    """In doubt the first row is sorted too: a stray heading can be seen, and a lost row cannot."""
    is_named = column is not None and column.strip().casefold() in map(str.casefold, table.headings)
    is_full = not any(heading.startswith("Column ") for heading in table.headings)
    if is_named or not is_full or not _are_headings_a_guess(table):
        return table, ""
    rows = [Row(table.heading_line or 1, table.headings), *table.rows]
    note = f"{quoted(', '.join(table.headings))} was sorted too; if it is headings, leave it out."
    return replace(make_table(rows, None), skipped=table.skipped), note


def _typed_lines(text: str, table: Table, progress: Progress) -> Pieces | None:
    """Spreadsheets put no space after a comma, so `Smith, John` is no row of headings."""
    if not _are_headings_a_guess(table):
        return None
    first, lines = ", ".join(table.headings), text.split("\n")[(table.heading_line or 1) - 1 :]
    if not one_line(lines[0]).startswith(first):
        return None
    note = f"{quoted(first)} was not taken for headings; if it is, leave out the spaces."
    note = _joined(table.describe_skipped(), note)
    if len(table.headings) == 2 and not lines[0].islower():
        items = (one_line(line).strip(" ,") for line in paced(lines, progress))
        return Pieces(list(filter(None, items)), note)
    return Pieces(split_items("\n".join(lines), progress).texts, note)


def _filled_cells(rows: list[Row], progress: Progress) -> Iterable[str]:
    return paced((cell for row in rows for cell in row.cells if cell), progress)


def _from_table(table: Table, column: str | None, semicolons: bool, progress: Progress) -> Items:
    progress.check()
    if table.heading_line is not None:
        _check_widths(table)
    records = tuple(row.cells for row in paced(table.rows, progress))
    columns = [
        tuple(map(itemgetter(index), paced(records, progress)))
        for index in range(len(table.headings))
    ]
    chosen = _telling_column(columns, progress) if column is None else table.column(column)
    heading, labels = table.headings[chosen], columns[chosen]
    if "" in labels:
        line = table.rows[labels.index("")].line
        raise InputError(f"Line {line} has nothing in the column {quoted(heading)}.")
    keys, note = _keys(labels, lambda index: f"line {table.rows[index].line}", semicolons, progress)
    note = _joined(table.describe_skipped(), note)
    if len(columns) == 1:
        how = f"{quoted(heading)} was read as a heading."
        return Items(labels, keys, ("",) * len(labels), _joined(how, note))
    others = columns[:chosen] + columns[chosen + 1 :]
    names = max(others, key=lambda cells: (any(cells) and not is_number(cells[0]), len(set(cells))))
    how = f"{table.describe()}, and sorted by {quoted(heading)}."
    note = _joined(how, note)
    return Items(labels, keys, names, note, table.headings, heading, records, semicolons)


def _check_widths(table: Table) -> None:
    """An unquoted comma in one cell shifts the rest of its row under the wrong headings."""
    spilled = [row.line for row in table.rows if row.cells[-1]]
    unnamed = table.headings[-1] == f"Column {len(table.headings)}"
    if unnamed and spilled and len(spilled) < len(table.rows):
        raise InputError(f"Line {spilled[0]} has more cells than the table has headings.")


def _telling_column(columns: Sequence[tuple[str, ...]], progress: Progress) -> int:
    """Prefers numbers to words, and then any column to the first, which names the rows."""

    def rank(index: int) -> tuple[bool, ...]:
        cells = columns[index]
        numbers = sum(are_numbers(cells, progress))
        counts_rows = cells[:3] in (("0", "1", "2"), ("1", "2", "3"))
        return not any(cells), counts_rows, 2 * numbers <= len(cells), index == 0

    return min(range(len(columns)), key=rank)


def _refuse_far_too_many(text: str, limit: int, progress: Progress) -> None:
    """Megabytes take seconds to read, so their lines and words are counted roughly first."""
    lines = list(islice(paced(re.finditer(r"\S.*", text), progress), 10 * limit + 1))
    words = paced(re.finditer(r"[^\s,;]+", lines[0][0] if lines else ""), progress)
    if len(lines) > 10 * limit or next(islice(words, 10 * limit, None), None):
        raise InputError(f"There are far more items than the limit of {limit:,}.")


def _check_count(count: int, limit: int | None) -> None:
    if count == 0:
        raise InputError("There is nothing to sort: give some numbers or words, such as 5 2 4 7.")
    if limit is not None and count > limit:
        raise InputError(f"There are {count:,} items, and the limit is {limit:,}.")


def _keys(
    labels: Sequence[str], place: Callable[[int], str], prefer_comma: bool, progress: Progress
) -> tuple[tuple[Key, ...], str]:
    def named(index: int) -> str:
        return f"{quoted(labels[index])} ({place(index)})"

    numeric = are_numbers(labels, progress)
    has_numbers = any(numeric)
    for index, label in enumerate(paced(labels, progress)):
        # Among words, nan is somebody's grandmother.
        if _NAN.fullmatch(label) and (label == "NaN" or len(labels) == 1 or has_numbers):
            raise InputError(f"{named(index)} is not a number, so it has no place in any order.")
        if numeric[index] and is_too_long(label):
            raise InputError(f"{named(index)} passes the limit of {MAX_DIGITS} digits.")
    if not has_numbers:
        digits_first = all(label[:1].isdecimal() for label in labels)
        note = "These are not plain numbers, so they were compared as words."
        return tuple(map(_word_key, paced(labels, progress))), note if digits_first else ""
    if not all(numeric):
        word, number = numeric.index(False), numeric.index(True)
        if 2 * sum(numeric) >= len(labels):
            raise InputError(f"{named(word)} is a word among numbers; sort one kind or the other.")
        raise InputError(f"{named(number)} is a number among words; sort one kind or the other.")
    numbers = read_numbers(labels, prefer_comma, progress)
    if numbers is None:
        odd = next(i for i, label in enumerate(labels) if not fits_decimal_point(label))
        raise InputError(f"{named(odd)} does not use the same decimal mark as the other numbers.")
    return tuple(numbers.values), numbers.note


def _word_key(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).casefold()
    return letters if letters.isascii() else _ACCENTS.sub("", letters).translate(_PLAIN_LETTERS)


def _joined(*notes: str) -> str:
    return " ".join(filter(None, notes))
