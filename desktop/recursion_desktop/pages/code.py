"""The running code, with the current line marked, and any line that a mistake changed."""

import keyword
import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Event, Snapshot
from recursion_core.tracing.listing import Listing
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.pages.panel import HEADING_HEIGHT, paint_heading

_CHARACTER = 0.6  # Its width, as a part of the font's size.
_LINE, _TIGHT_LINE = 1.5, 1.35
_GUTTER = 26
_LEAST_SIZE, _LARGEST_SIZE, _GROWN_SIZE = 14, 20, 28
_LEAST_COLUMNS, _CRAMPED_SIZE = 24, 12  # With fewer columns, wrapped code cannot be followed.
_TOKEN = re.compile(rf"(#.*)|\b({'|'.join(keyword.kwlist)})\b")


def paint_code(canvas: Canvas, rect: QRectF, now: Snapshot) -> None:
    listing, theme = now.trace.listing, canvas.theme
    body = paint_heading(canvas, rect, "Code", "≠ marks the mistake" if listing.changed else "")
    size, rows = _grown(listing, body.width(), body.height())
    pitch = size * _LINE
    if len(rows) * pitch > body.height():
        pitch = size * _TIGHT_LINE
    current = now.site.line
    if now.event is Event.END and now.has_call:
        current = next(now.frames()).site.line
    shown = _rows_to_show(rows, listing, current, max(1, int(body.height() / pitch)))

    for place, (line, text) in enumerate(shown):
        band = QRectF(body.left() + 4, body.top() + place * pitch, body.width() - 8, pitch)
        middle = QPointF(band.left() + 10, band.center().y())
        starts_line = place == 0 or shown[place - 1][0] != line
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
        _paint_row(canvas, text, QPointF(body.left() + _GUTTER, middle.y()), size, line == current)


def code_height(listing: Listing, width: float, most: float) -> float:
    """What the panel needs to show the longest function whole, if it may have up to `most`."""
    size, rows = _grown(listing, width, most - HEADING_HEIGHT - 10)
    longest = max(sum(line in span for line, _ in rows) for span in listing.spans.values())
    return longest * size * _TIGHT_LINE + HEADING_HEIGHT + 10


def _paint_row(canvas: Canvas, text: str, at: QPointF, size: int, bold: bool) -> None:
    theme, column = canvas.theme, 0
    # Splitting gives plain text, a comment and a keyword, in turn.
    for place, piece in enumerate(_TOKEN.split(text)):
        if piece and piece.strip():
            colour = (theme.text, theme.finished, theme.active)[place % 3]
            start = at + QPointF(column * size * _CHARACTER, 0)
            canvas.text(piece, start, size, colour, bold=bold, mono=True, align=Align.LEFT)
        column += len(piece or "")


def _grown(listing: Listing, width: float, height: float) -> tuple[int, list[tuple[int, str]]]:
    """With height to spare the code grows, and its indents halve if that lets it grow more."""
    across = int(width - _GUTTER - 8)
    size, rows = _typeset(listing.lines, across)
    tallest = min(_GROWN_SIZE, height / _TIGHT_LINE / max(map(len, listing.spans.values())))
    halved = [line[(len(line) - len(line.lstrip())) // 2 :] for line in listing.lines]
    for lines in (listing.lines, halved):
        larger = int(min(tallest, across / _CHARACTER / max(map(len, lines))))
        if larger > size:
            size, rows = larger, list(enumerate(lines))
    return size, rows


@lru_cache(maxsize=32)
def _typeset(lines: tuple[str, ...], width: int) -> tuple[int, list[tuple[int, str]]]:
    """The font's size and each row with its line. When narrow, indents halve and lines wrap."""
    size = int(min(_LARGEST_SIZE, width / _CHARACTER / max(map(len, lines))))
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
    spans = list(listing.spans.values())
    line = min(listing.changed, default=spans[0].start) if current is None else current
    span = next((span for span in spans if line in span), spans[0])
    function = [row for row in rows if row[0] in span]
    here = next((place for place, row in enumerate(function) if row[0] == line), 0)
    start = max(0, min(here - room // 2, len(function) - room))
    return function[start : start + room]
