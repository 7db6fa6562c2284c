"""The running code, with the current line marked, and any line that a mistake changed."""

import keyword
import re
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.tracing import Event, Snapshot
from recursion_core.tracing.listing import Listing
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.text import text_width
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.pages.panel import HEADING_HEIGHT, paint_heading
from recursion_desktop.stages.notes import NO_NOTES, Notes, Piece

_CHARACTER = 0.6  # Its width, as a part of the font's size.
_LINE, _TIGHT_LINE = 1.5, 1.35
_GUTTER = 26
_SHORT_PROGRAM = 12  # Lines.
_LEAST_SIZE, _LARGEST_SIZE, _GROWN_SIZE = 14, 20, 28
_LEAST_COLUMNS, _CRAMPED_SIZE = 24, 12  # With fewer columns, wrapped code cannot be followed.
_STRING = "|".join(rf"{quote}(?:[^{quote}\\]|\\.)*{quote}" for quote in "\"'")
_LONG_QUOTES = '"""', "'''"
_LONG_STRING = "|".join(rf"{quotes}(?:[^\\]|\\.?)*?(?:{quotes}|$)" for quotes in _LONG_QUOTES)
_TOKEN = re.compile(rf"(#.*)|({_LONG_STRING}|{_STRING})|\b({'|'.join(keyword.kwlist)})\b")
_FILLED = "\n"  # Stands for the row beneath a line, where its results are filled in.


def paint_code(canvas: Canvas, rect: QRectF, now: Snapshot, notes: Notes = NO_NOTES) -> None:
    listing, theme = now.trace.listing, canvas.theme
    aside = "≠ marks the mistake" if listing.changed else notes.file_name
    body = paint_heading(canvas, rect, "Code", aside)
    size, rows = _grown(listing, notes, body.width(), body.height())
    current = now.site.line
    if now.event is Event.END and now.has_call:
        current = next(now.frames()).site.line
    filled = notes.filled(now)
    rows = _with_room(rows, notes.filled_lines | ({current} if filled else set()))
    pitch = size * (_TIGHT_LINE if len(rows) * size * _LINE > body.height() else _LINE)
    shown = _rows_to_show(rows, listing, current, max(1, int(body.height() / pitch)))

    inside = ""
    for place, (line, text) in enumerate(shown):
        band = QRectF(body.left() + 4, body.top() + place * pitch, body.width() - 8, pitch)
        middle = QPointF(band.left() + 10, band.center().y())
        starts_line = place == 0 or shown[place - 1][0] != line
        if text == _FILLED:
            if line == current:
                _paint_filled(canvas, band.adjusted(_GUTTER, 1, -8, 0), filled, size)
            continue
        if line == current:
            canvas.box(band, theme.tint(theme.looking, 0.28), radius=3)
        if line in listing.changed:
            canvas.box(
                band,
                None if line == current else theme.tint(theme.conflict),
                theme.conflict,
                radius=3,
            )
        if line == current and starts_line:
            canvas.arrowhead(middle + QPointF(5, 0), middle, theme.text, 9)
        elif line in listing.changed and starts_line:
            canvas.text("≠", middle, size + 2, theme.conflict, bold=True)
        elif notes.is_numbered and starts_line:
            canvas.text(str(line + 1), middle, 13 if line < 99 else 10, theme.finished)
        if starts_line:
            inside = _open_quotes(listing.lines)[line]
        start = QPointF(body.left() + _GUTTER, middle.y())
        _paint_row(canvas, text, start, size, line == current, inside)
        inside = quotes_left_open(text, inside)


def code_height(listing: Listing, notes: Notes, width: float, most: float) -> float:
    """What the panel needs to show the longest function whole, if it may have up to `most`."""
    size, rows = _grown(listing, notes, width, most - HEADING_HEIGHT - 10)
    rows = _with_room(rows, notes.filled_lines)
    longest = max(sum(line in span for line, _ in rows) for span in _spans(listing, notes))
    return longest * size * _TIGHT_LINE + HEADING_HEIGHT + 10


def coloured(line: str, theme: Theme, inside: str = "") -> Iterator[tuple[str, QColor]]:
    """A line of Python in pieces. It begins `inside` a string that has those quotes."""
    # Splitting gives plain text, a comment, a string and a keyword, in turn.
    colours = theme.text, theme.finished, theme.done, theme.active
    pieces = _TOKEN.split(inside + line)
    if inside:
        pieces[2] = pieces[2].removeprefix(inside)
    return ((piece, colours[n % 4]) for n, piece in enumerate(pieces) if piece)


def quotes_left_open(line: str, inside: str = "") -> str:
    """Those of a string that goes on to the next line, if one does."""
    strings = [found[2] or "" for found in _TOKEN.finditer(inside + line + " ")]
    return strings[-1][:3] if strings and strings[-1].endswith(" ") else ""


@lru_cache(maxsize=32)
def _open_quotes(lines: tuple[str, ...]) -> list[str]:
    """At the start of each line."""
    return [*accumulate(lines, lambda inside, line: quotes_left_open(line, inside), initial="")]


def _paint_row(canvas: Canvas, text: str, at: QPointF, size: int, bold: bool, inside: str) -> None:
    column = 0
    for piece, colour in coloured(text, canvas.theme, inside):
        if piece.strip():
            start = at + QPointF(column * size * _CHARACTER, 0)
            canvas.text(piece, start, size, colour, bold=bold, mono=True, align=Align.LEFT)
        column += len(piece)


def _paint_filled(canvas: Canvas, band: QRectF, pieces: list[Piece], size: float) -> None:
    """Each result on a pill, ending where the room does."""
    theme = canvas.theme
    widths = [text_width(p.text, 100, mono=True) / 100 + 1.4 * p.is_result for p in pieces]
    size = int(max(_CRAMPED_SIZE, min(size, band.width() / (sum(widths) or 1))))
    x = max(band.left(), band.right() - sum(widths) * size)
    for piece, width in zip(pieces, widths, strict=True):
        box = QRectF(x, band.top(), width * size, band.height()) & band
        if piece.is_result:
            canvas.box(box, theme.tint(theme.done), theme.done, 1.2)
        canvas.text(
            piece.text, box.center(), size, theme.done, bold=True, mono=True, width=box.width()
        )
        x += width * size


def _with_room(rows: list[tuple[int, str]], lines: Set[int | None]) -> list[tuple[int, str]]:
    """With a row for `_paint_filled` beneath each of these lines."""
    added = [(line, _FILLED) for line in lines if line is not None]
    return sorted([*rows, *added], key=lambda row: row[0]) if added else rows


def _spans(listing: Listing, notes: Notes) -> list[range]:
    """What should be seen whole: each function, or all of a program that is short or has none."""
    is_whole = not listing.spans or (notes.is_numbered and len(listing.lines) <= _SHORT_PROGRAM)
    return [range(len(listing.lines))] if is_whole else list(listing.spans.values())


def _grown(
    listing: Listing, notes: Notes, width: float, height: float
) -> tuple[int, list[tuple[int, str]]]:
    """With height to spare the code grows, and its indents halve if that lets it grow more."""
    across = int(width - _GUTTER - 8)
    size, rows = _typeset(listing.lines, across)
    longest = max(map(len, _spans(listing, notes))) + len(notes.filled_lines)
    tallest = min(_GROWN_SIZE, height / _TIGHT_LINE / longest)
    halved = [line[(len(line) - len(line.lstrip())) // 2 :] for line in listing.lines]
    for lines in (listing.lines, halved):
        larger = int(min(tallest, across / _CHARACTER / max(1, *map(len, lines))))
        if larger > size:
            size, rows = larger, list(enumerate(lines))
    return size, rows


@lru_cache(maxsize=32)
def _typeset(lines: tuple[str, ...], width: int) -> tuple[int, list[tuple[int, str]]]:
    """The font's size and each row with its line. When narrow, indents halve and lines wrap."""
    size = int(min(_LARGEST_SIZE, width / _CHARACTER / max(1, *map(len, lines))))
    if size >= _LEAST_SIZE:
        return size, list(enumerate(lines))
    size = max(_CRAMPED_SIZE, min(_LEAST_SIZE, int(width / _CHARACTER / _LEAST_COLUMNS)))
    columns = max(12, int(width / _CHARACTER / size))
    rows = []
    for number, line in enumerate(lines):
        indent = min((len(line) - len(line.lstrip())) // 2, columns // 3)
        rest = " " * indent + line.lstrip()
        while len(rest) > columns:
            cut = rest.rfind(" ", indent + 5, columns + 1)
            if cut < 0:
                cuts = (rest.rfind(sign, indent + 5, columns) + 1 for sign in "([._")
                cut = next(filter(None, cuts), columns)
            rows.append((number, rest[:cut]))
            rest = " " * (indent + 4) + rest[cut:].lstrip()
        rows.append((number, rest))
    return size, rows


def _rows_to_show(
    rows: list[tuple[int, str]], listing: Listing, current: int | None, room: int
) -> list[tuple[int, str]]:
    """Everything, or else the current function, or else the part around the current line."""
    if len(rows) <= room:
        return rows
    spans = [*listing.spans.values(), range(len(listing.lines))]
    line = min(listing.changed, default=spans[0].start) if current is None else current
    span = next((span for span in spans if line in span), spans[0])
    function = [row for row in rows if row[0] in span]
    here = next((place for place, row in enumerate(function) if row[0] == line), 0)
    start = max(0, min(here - room // 2, len(function) - room))
    return function[start : start + room]
