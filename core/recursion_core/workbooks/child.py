"""The program that turns one sheet of a workbook into CSV. It imports nothing of the project's."""

import datetime
import io
import json
import re
import sys
import zipfile
from typing import Any, NamedTuple

_NUMBER = re.compile(r"-?[\d.]*(?:e[+-]\d+)?")
_NEEDS_QUOTES = re.compile(r'[\t\r\n,;|"]')

_VALUE = rb'(?: office:[\w-]++="[^"]*+"){0,4}'
# The library reads errors as empty cells. Each has a quick sign, its markup, and the same as text.
_ERRORS = (
    (b' t="e"', rb'(<c [^<>]*?t=)"e"', rb'\1"str"'),
    (
        b'type="error"',
        _VALUE + b' calcext:value-type="error"' + _VALUE,
        b' office:value-type="string"',
    ),
    (  # A formula that a program wrote, and no spreadsheet has worked out.
        b"</f>",
        rb'(<c(?: [rs]="\w++")*+)(?: t="n")?><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>',
        rb'\1 t="str"><v>#UNCALCULATED!</v></c>',
    ),
)


class Answer(NamedTuple):
    outcome: str
    sheets: tuple[str, ...] = ()
    chosen: str = ""
    width: int = 0
    text: str = ""


def _read(data: bytes, wanted: str | None, most_cells: int, most_characters: int) -> Answer:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_shown(data)))
    except PasswordError:
        return Answer("locked")
    tables = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    shown = tuple(each.name for each in tables if each.visible == SheetVisibleEnum.Visible)
    if wanted is None:
        sheet = next((each for each in map(book.get_sheet_by_name, shown) if each.end), None)
        if sheet is None:
            return Answer("empty")
    else:
        names = {str(number): name for number, name in enumerate(shown, 1)}
        names |= {each.name.strip().casefold(): each.name for each in tables}
        if wanted.strip().casefold() not in names:
            return Answer("no such sheet", shown)
        sheet = book.get_sheet_by_name(names[wanted.strip().casefold()])
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > most_cells:
        return Answer("too large")
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    # A cell that is merged downwards speaks for each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left == right <= last_column else ():
            row[left] = rows[top][left]
    margin = sheet.start[1] if sheet.start else 0
    text = "".join(_line(row[margin:]) for row in rows)
    if len(text) > most_characters:
        return Answer("too large")
    return Answer("read", shown, sheet.name, sheet.width, text)


def _with_errors_shown(data: bytes) -> bytes:
    if not data.startswith(b"PK"):
        return data
    old, changed = zipfile.ZipFile(io.BytesIO(data)), {}
    for name in old.namelist():
        part = old.read(name) if "sheets/" in name or name == "content.xml" else b""
        for sign, markup, text in _ERRORS:
            part, count = re.subn(markup, text, part) if sign in part else (part, 0)
            if count:
                changed[name] = part
    if not changed:
        return data
    shown = io.BytesIO()
    with zipfile.ZipFile(shown, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, changed.get(name) or old.read(name))
    return shown.getvalue()


def _line(row: list[Any]) -> str:
    cells = [_cell(value, is_alone=len(row) == 1) for value in row]
    # Without the space, 1 and 200 would be one number.
    between = ", " if all(map(_NUMBER.fullmatch, cells)) else ","
    return between.join(cells) + "\n" if any(cells) else "\n"


def _cell(value: object, is_alone: bool) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # As many digits as a spreadsheet shows.
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    text = str(value).upper() if isinstance(value, bool) else str(value)
    # In a single column, quotes also keep a cell's words together.
    needs_quotes = _NEEDS_QUOTES.search(text) or (is_alone and " " in text)
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _main() -> None:
    size, *request = json.loads(sys.stdin.buffer.readline())
    try:
        answer = _read(sys.stdin.buffer.read(size), *request)
    except ImportError as error:
        answer = Answer("no reader", text=str(error))
    except BaseException as error:  # A panic in the library is no ordinary exception.
        answer = Answer("too large" if "limit exceeded" in str(error) else "unreadable")
    sys.stdout.buffer.write(json.dumps(answer).encode() + b"\n")


if __name__ == "__main__":
    _main()
