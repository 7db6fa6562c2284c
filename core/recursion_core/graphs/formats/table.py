"""CSV and TSV: a list of edges, or a column of names and a column of prerequisites."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from recursion_core.graphs.formats.heading_words import (
    edge_ends,
    is_heading_row,
    means_name,
)
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.graphs.formats.table_cells import BETWEEN_NEEDS, Cells
from recursion_core.graphs.formats.table_columns import (
    Columns,
    chosen_columns,
    likely_columns,
    point_out_unread,
    with_whole_names,
)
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
from recursion_core.words import listed, one_line, quoted

_ERROR = re.compile(r"#[A-Z/0]++[!?]|Err:\d{3}")  # As a spreadsheet shows one.


def read_table(builder: Builder, format: str, columns: Sequence[str] | None) -> Reading:
    delimiter = find_delimiter(builder.text) or ("\t" if format == "tsv" else ",")
    rows = read_rows(builder.text, delimiter, builder.progress)
    if not any(len(row.cells) > 1 for row in rows):
        builder.line = rows[0].line if rows else 1
        raise builder.error("a table needs two columns, one of names and one of what they need")
    table = make_table(rows, _heading_row(rows, columns or (), builder.progress), builder.progress)
    table, joined = with_whole_names(table, builder.progress)
    read = chosen_columns(table, columns) if columns else likely_columns(table, builder.progress)
    meaning = _meaning(table, read)
    last = max(read.needs, read.needers, key=lambda indices: indices[-1:])
    spill = _spilled_columns(table, rows, last[-1], chosen=bool(columns))
    last += [index for index in spill if index != read.names]
    if table.heading_line is not None:
        point_out_unread(builder, table, read)
    _add_rows(builder, table, read)
    if table.heading_line is None and not columns:
        _warn_of_guesses(builder, table, 2 + len(spill))
    builder.point_out_misspellings()
    needer, needed = (table.headings[index] for index in read.pair)
    notes = f"{table.describe()}, in which {meaning}.", joined, table.describe_skipped()
    note = " ".join(filter(None, notes))
    return replace(builder.finish(format, note), headings=table.headings, columns=(needer, needed))


def _meaning(table: Table, columns: Columns) -> str:
    names, needs, needers = (
        listed([quoted(table.headings[index]) for index in indices])
        for indices in ([columns.names], columns.needs, columns.needers)
    )
    forwards = [f"{names} needs {needs}"] if needs else []
    return ", and ".join(forwards + ([f"{needers} needs {names}"] if needers else []))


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
        for name in BETWEEN_NEEDS.split(",".join(row.cells[1:2]))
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


def _spilled_columns(table: Table, rows: list[Row], needed: int, chosen: bool) -> range:
    """The columns that a list of needs runs on into when its commas are not in quotes."""
    rest = range(needed + 1, len(table.headings))
    if table.heading_line is None:
        ragged = len({len(row.cells) for row in rows} - {1}) > 1
        return rest if ragged and not chosen else range(0)
    unnamed = all(table.headings[index] == f"Column {index + 1}" for index in rest)
    return rest if unnamed else range(0)


def _add_rows(builder: Builder, table: Table, columns: Columns) -> None:
    names = {one_line(row.cells[columns.names]) for row in paced(table.rows, builder.progress)}
    names.discard("")
    one_a_cell = edge_ends(list(table.headings)) in (columns.pair, columns.pair[::-1])
    reader = Cells(builder, names, has_prose=table.heading_line is not None)

    def named_in(cells: tuple[str, ...], indices: list[int]) -> list[str]:
        if one_a_cell:
            found = (one_line(cells[index]) for index in indices)
            return [name for name in found if not reader.is_no_need(name)]
        return [name for index in indices if cells[index] for name in reader.needs(cells[index])]

    read = [columns.names, *columns.needs, *columns.needers]
    spellings: dict[str, str] = {}
    for line, written in table.rows:
        builder.line = line
        builder.step()
        cells = _without_errors(builder, written, read)
        name = one_line(cells[columns.names])
        other = spellings.setdefault(
            unicodedata.normalize("NFKC", name).casefold().rstrip("."), name
        )
        if other != name and len(name) > 1:
            builder.warn(f"{quoted(name)} and {quoted(other)} were read as two different nodes")
        needs, needers = named_in(cells, columns.needs), named_in(cells, columns.needers)
        if name:
            builder.link([name], needs)
            for needer in needers:
                builder.link([needer], [name], declares=False)
        elif needs or needers:
            heading = quoted(table.headings[columns.names])
            raise builder.error(f"this row has needs but no name in {heading}")


def _without_errors(builder: Builder, cells: tuple[str, ...], read: list[int]) -> tuple[str, ...]:
    errors = dict.fromkeys(cells[index] for index in read if _ERROR.fullmatch(cells[index]))
    for error in errors:
        builder.warn(f"{quoted(error)} is a formula with no result, so the cell was left out")
    return tuple("" if cell in errors else cell for cell in cells) if errors else cells


def _warn_of_guesses(builder: Builder, table: Table, columns_read: int) -> None:
    """Without headings, nothing says what the first row or a third column holds."""
    builder.line, cells = table.rows[0]
    if len(table.rows) > 1 and not _recurs(table.rows, 0, builder.progress):
        builder.warn("this row was read as data; if it holds headings, call them name and needs")
    if any(cells[columns_read:]):
        builder.warn("the table has no headings, so only its first two columns were read")
