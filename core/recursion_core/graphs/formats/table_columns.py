"""Which of a table's columns hold the names, and which what they need."""

from collections.abc import Sequence
from itertools import permutations, product
from typing import NamedTuple

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.graphs.formats.heading_words import (
    edge_ends,
    heading_stem,
    heads_needs,
    may_mean_needed_by,
    means_name,
    means_needed_by,
)
from recursion_core.graphs.formats.reading import Builder
from recursion_core.graphs.formats.table_cells import BETWEEN_NEEDS, Cells, is_nothing
from recursion_core.progress import Progress, paced
from recursion_core.tables import Row, Table
from recursion_core.words import quoted

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 200  # Of a cell.
_MOST_JOINED = 10  # The halves of a name are looked for in this many columns.


class Columns(NamedTuple):
    names: int
    needs: list[int]  # These list what a row's name needs,
    needers: list[int]  # and these what needs it.

    @property
    def pair(self) -> tuple[int, int]:
        """The needer and the needed."""
        return (self.names, self.needs[0]) if self.needs else (self.needers[0], self.names)


def with_whole_names(table: Table, progress: Progress) -> tuple[Table, str]:
    """A catalogue may keep `CS` and `101` in two columns, though its needs say `CS 101`."""
    lists = [i for i, h in enumerate(table.headings) if heads_needs(h) or means_needed_by(h)]
    mentioned = {name for index in lists for name in _parts(table, index)}
    others = {i: _sample(table, i) for i in range(len(table.headings)) if i not in lists}
    if not all(map(mentioned.isdisjoint, others.values())):
        return table, ""
    codes = {name for name in mentioned if not name.isdecimal()}
    for (left, right), gap in product(permutations(list(others)[:_MOST_JOINED], 2), (" ", "")):
        if codes.isdisjoint(map(gap.join, zip(others[left], others[right], strict=True))):
            continue
        rows = tuple(
            Row(
                line,
                (*cells[:left], (cells[left] + gap + cells[right]).strip(), *cells[left + 1 :]),
            )
            for line, cells in paced(table.rows, progress)
        )
        first, second = quoted(table.headings[left]), quoted(table.headings[right])
        return replace(table, rows=rows), f"{first} and {second} together make a name."
    return table, ""


def chosen_columns(table: Table, chosen: Sequence[str]) -> Columns:
    needer, needed = map(table.column, chosen)
    if needer == needed:
        raise InputError(f"{quoted(table.headings[needer])} cannot be both of the two columns.")
    if means_needed_by(table.headings[needer]) and not heads_needs(table.headings[needed]):
        return Columns(needed, [], [needer])
    return Columns(needer, [needed], [])


def likely_columns(table: Table, progress: Progress) -> Columns:
    headings = table.headings
    needs = [index for index, word in enumerate(headings) if heads_needs(word)]
    needers = [index for index, word in enumerate(headings) if means_needed_by(word)]
    ends = edge_ends(list(headings))
    if (not needs and (ends or not needers)) or len(headings) == len(needers):
        needer, needed = ends or (0, 1)
        return Columns(needer, [needed], [])
    lists = needs or needers
    mentioned = {name for index in lists for name in _parts(table, index)}

    def fit(index: int) -> tuple[int, bool]:
        """Of a code and a title, the name is the one that the prerequisites use."""
        is_named = means_name(headings[index]) and index not in needers
        return len(mentioned.intersection(_sample(table, index))), is_named

    others = [index for index in range(len(headings)) if index not in lists]
    names = max(others, key=fit, default=0)
    own = _own_names(table, names)
    cells = Cells(Builder("", progress), own)  # Its warnings are for no one.

    def clarity(index: int) -> tuple[float, bool]:
        found = (name for cell in _sample(table, index) for name in cells.needs(cell))
        return _share(_parts(table, index), own), not own.isdisjoint(found)

    clarities = {index: clarity(index) for index in needs + needers if index != names}
    best = max(clarities, key=lambda index: (clarities[index], index in needs))
    stems = {heading_stem(headings[i]) for i in clarities if i == best or clarities[i][0] >= 0.5}
    read = [index for index in clarities if heading_stem(headings[index]) in stems]
    return Columns(names, [i for i in read if i in needs], [i for i in read if i in needers])


def point_out_unread(builder: Builder, table: Table, columns: Columns) -> None:
    """A column is likely to hold edges if its heading says so, or if it is full of the names."""
    builder.line = table.heading_line or 1
    own, names = _own_names(table, columns.names), _sample(table, columns.names)
    read = {columns.names, *columns.needs, *columns.needers}
    for index, heading in enumerate(table.headings):
        builder.progress.check()
        if index in columns.needs and may_mean_needed_by(heading):
            builder.warn(f"{quoted(heading)} was read as needs, so the edges may be backwards")
        if index in read or not (parts := _parts(table, index)):
            continue
        # Credits and weeks are small numbers, as the names may be.
        words = [part for part in parts if not part.isdecimal()]
        has_names = _share(words, own) >= 0.5 and _sample(table, index) != names
        if has_names or heads_needs(heading) or means_needed_by(heading):
            builder.warn(f"the column {quoted(heading)} may hold needs too, and was not read")


def _own_names(table: Table, index: int) -> set[str]:
    return {row.cells[index] for row in table.rows} - {""}


def _sample(table: Table, index: int) -> list[str]:
    return [row.cells[index][:_SAMPLE_CHARACTERS] for row in table.rows[:_SAMPLE_ROWS]]


def _parts(table: Table, index: int) -> list[str]:
    parts = (part.strip() for cell in _sample(table, index) for part in BETWEEN_NEEDS.split(cell))
    return [part for part in parts if not is_nothing(part)]


def _share(parts: list[str], names: set[str]) -> float:
    return sum(part in names for part in parts) / max(len(parts), 1)
