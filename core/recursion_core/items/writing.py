"""Items as JSON."""

import re
from collections.abc import Iterable, Sequence

from recursion_core.items.numbers import Number, is_too_long, read_numbers
from recursion_core.items.reading import Items


def items_as_json(items: Items, order: Iterable[int]) -> list[object]:
    """The items at those indices: numbers as numbers, words as typed, records as objects."""
    keys = [
        label if isinstance(key, str) else _json_number(key)
        for label, key in zip(items.labels, items.keys, strict=True)
    ]
    if not items.records:
        return [keys[index] for index in order]
    columns = {
        heading: keys if heading == items.column else _json_column(cells, items.decimal_comma)
        for heading, cells in zip(items.columns, zip(*items.records, strict=True), strict=True)
    }
    return [{heading: cells[index] for heading, cells in columns.items()} for index in order]


def _json_number(number: Number) -> int | float:
    return number if isinstance(number, int) else float(number)


def _json_column(cells: Sequence[str], decimal_comma: bool) -> Sequence[object]:
    # 007 is a code, and would lose its zeros. 555 123 may be a telephone's.
    if any(is_too_long(cell) or re.match(r"0\d|\d{3} \d", cell) for cell in cells):
        return cells
    numbers = read_numbers(cells, decimal_comma)
    return [_json_number(number) for number in numbers.values] if numbers else cells
