"""CSV and TSV: a list of edges, or a column of names and a column of prerequisites."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.graphs.formats.heading_words import (
    edge_ends,
    is_heading_row,
    means_name,
    means_needs,
)
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.progress import Progress, paced
from recursion_core.tables import (
    Row,
    Table,
    find_delimiter,
    find_row,
    first_full_row,
    make_table,
    read_rows,
)
from recursion_core.words import one_line, quoted

_BETWEEN_NEEDS = re.compile(r"[,;|\n，、]")
_LOOSELY_BETWEEN_NEEDS = (
    (re.compile(r" (?:and|&|\+) |/"), all),
    (re.compile(" "), all),
    (re.compile(r" (?:and|&|\+) "), any),
)
_NOTHING = {"", "-", "–", "—", "none", "n/a", "#n/a", "na", "nil", "null", "nan"}
_SAMPLE_ROWS = 200


def read_table(builder: Builder, format: str, columns: Sequence[str] | None) -> Reading:
    delimiter = find_delimiter(builder.text) or ("\t" if format == "tsv" else ",")
    rows = read_rows(builder.text, delimiter, builder.progress)
    if not any(len(row.cells) > 1 for row in rows):
        builder.line = rows[0].line if rows else 1
        raise builder.error("a table needs two columns, one of names and one of what they need")
    table = make_table(rows, _heading_row(rows, columns or (), builder.progress), builder.progress)
    needer, needed = map(table.column, columns) if columns else _likely_columns(table)
    if needer == needed:
        raise InputError(f"{quoted(table.headings[needer])} cannot be both of the two columns.")
    spill = _spilled_columns(table, rows, needed, chosen=bool(columns))
    _add_rows(builder, table, needer, [needed, *spill])
    if table.heading_line is None and not columns:
        _warn_of_guesses(builder, table, 2 + len(spill))
    builder.point_out_misspellings()
    chosen = table.headings[needer], table.headings[needed]
    meaning = " needs ".join(map(quoted, chosen))
    note = f"{table.describe()}, in which {meaning}. {table.describe_skipped()}".rstrip()
    return replace(builder.finish(format, note), headings=table.headings, columns=chosen)


def _heading_row(rows: list[Row], columns: Sequence[str], progress: Progress) -> int | None:
    wanted = {name.strip().casefold() for name in columns if not name.isdecimal()}
    named = find_row(rows, lambda cells: bool(wanted) and wanted <= set(map(str.casefold, cells)))
    known = find_row(rows, is_heading_row) if named is None else named
    if known is not None and (known == named or not _recurs(rows, known, progress)):
        return known
    # Headings in an unknown language: they recur nowhere, though every other need has a row.
    first = first_full_row(rows)
    body = rows[first + 1 :]
    names = {row.cells[0] for row in paced(body, progress)}
    needs = {
        name.strip()
        for row in paced(body, progress)
        for name in _BETWEEN_NEEDS.split(",".join(row.cells[1:2]))
    }
    closed = len(needs - {""}) > 1 and needs - {""} <= names
    if (closed or any(map(means_name, rows[first].cells))) and not _recurs(rows, first, progress):
        return first
    return None


def _recurs(rows: Sequence[Row], index: int, progress: Progress) -> bool:
    """Whether a row's cells are also names in other rows, as headings are not."""
    cells = set(rows[index].cells) - {""}
    others = (row.cells for row in rows[index + 1 :] if row.cells != rows[index].cells)
    found = {cell for other in paced(others, progress) for cell in other if cell in cells}
    # A heading can happen to be a node's name too, such as "source".
    return bool(found) and (found == cells or not is_heading_row(rows[index].cells))


def _likely_columns(table: Table) -> tuple[int, int]:
    headings = list(table.headings)
    needed = next((index for index, word in enumerate(headings) if means_needs(word)), None)
    if needed is None:
        return edge_ends(headings) or (0, 1)
    sample = [row.cells for row in table.rows[:_SAMPLE_ROWS]]
    needs = {name.strip() for cells in sample for name in _BETWEEN_NEEDS.split(cells[needed])}
    needs.discard("")

    def fit(index: int) -> tuple[int, bool]:
        """Of a code and a title, the name is the one that the prerequisites use."""
        return len(needs & {cells[index] for cells in sample}), means_name(headings[index])

    return max((index for index in range(len(headings)) if index != needed), key=fit), needed


def _spilled_columns(table: Table, rows: list[Row], needed: int, chosen: bool) -> range:
    """The columns that a list of needs runs on into when its commas are not in quotes."""
    rest = range(needed + 1, len(table.headings))
    if table.heading_line is None:
        ragged = len({len(row.cells) for row in rows} - {1}) > 1
        return rest if ragged and not chosen else range(0)
    unnamed = all(table.headings[index] == f"Column {index + 1}" for index in rest)
    return rest if unnamed else range(0)


def _add_rows(builder: Builder, table: Table, needer: int, needed: list[int]) -> None:
    names = {one_line(row.cells[needer]) for row in paced(table.rows, builder.progress)}
    one_a_cell = edge_ends(list(table.headings)) in ((needer, needed[0]), (needed[0], needer))
    spellings: dict[str, str] = {}
    for line, cells in table.rows:
        builder.line = line
        builder.step()
        name = one_line(cells[needer])
        other = spellings.setdefault(
            unicodedata.normalize("NFKC", name).casefold().rstrip("."), name
        )
        if other != name and len(name) > 1:
            builder.warn(f"{quoted(name)} and {quoted(other)} were read as two different nodes")
        needs = [
            need
            for index in needed
            for need in ([one_line(cells[index])] if one_a_cell else _needs(cells[index], names))
            if need and (need in names or need.casefold() not in _NOTHING)
        ]
        for need in needs:
            if " or " in need and need not in names:
                builder.warn(f"an edge cannot offer a choice, so {quoted(need)} became one node")
        if name:
            builder.link([name], needs)
        elif needs:
            raise builder.error(
                f"this row has needs but no name in {quoted(table.headings[needer])}"
            )


def _warn_of_guesses(builder: Builder, table: Table, columns_read: int) -> None:
    """Without headings, nothing says what the first row or a third column holds."""
    builder.line, cells = table.rows[0]
    if len(table.rows) > 1 and not _recurs(table.rows, 0, builder.progress):
        builder.warn("this row was read as data; if it holds headings, call them name and needs")
    if any(cells[columns_read:]):
        builder.warn("the table has no headings, so only its first two columns were read")


def _needs(cell: str, names: set[str]) -> list[str]:
    if one_line(cell) in names:
        return [one_line(cell)]
    if cell.startswith("[") and cell.endswith("]"):
        cell = re.sub("[\"']", "", cell[1:-1])
    parts = [one_line(part) for part in _BETWEEN_NEEDS.split(cell)]
    return [name for part in parts for name in _known_parts(part, names)]


def _known_parts(text: str, names: set[str]) -> list[str]:
    """`A and B` is two needs if the table has a row for either; `A B` only if it has both."""
    for separator, enough in () if text in names else _LOOSELY_BETWEEN_NEEDS:
        parts = [part.strip() for part in separator.split(text)]
        if all(parts) and enough(part in names for part in parts):
            return parts
    return [text]
