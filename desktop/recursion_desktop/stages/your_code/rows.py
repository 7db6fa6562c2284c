"""A list or a string as cells or as bars, with its index variables beneath."""

import math
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size, text_width

_WIDEST_CELL, _WIDEST_BAR = 76, 120
_NAME_SIZE = 20
_INDEX_HEIGHT, _POINTER_HEIGHT = 24, 44


class Row(Struct, frozen=True):
    texts: list[str] = []
    heights: list[float] = []  # From 0 to 1, if it is drawn as bars.
    pointers: dict[str, int] = {}  # Index variables.
    span: range | None = None  # The part that the current call is about.


def cells_height(width: float, places: int, has_pointers: bool) -> float:
    side = min(_WIDEST_CELL, max(36, width / (places + 2)))
    return side * 0.8 + (_INDEX_HEIGHT + _POINTER_HEIGHT if has_pointers else 0)


def paint_row(
    canvas: Canvas,
    area: QRectF,
    name: str,
    places: int,
    has_pointers: bool,
    before: Row,
    row: Row,
    t: float,
    margin: float,
) -> None:
    """There is room for `places` items, the most that it ever holds, so that it holds still."""
    theme = canvas.theme
    pitch = min(
        _WIDEST_BAR if row.heights else _WIDEST_CELL, (area.width() - margin) / (places + 0.8)
    )
    foot = area.bottom() - (_INDEX_HEIGHT + _POINTER_HEIGHT if has_pointers else 0)
    tall = foot - area.top()
    left = max(area.left() + margin, area.center().x() - pitch * places / 2)
    at = QPointF(left - 12, foot - (_NAME_SIZE if row.heights else tall / 2))
    canvas.text(name, at, _NAME_SIZE, mono=True, align=Align.RIGHT, width=margin - 12)

    def centre(index: float) -> QPointF:
        return QPointF(left + (index + 0.5) * pitch, foot - tall / 2)

    def paint_item(of: Row, index: int, middle: QPointF, tone: Tone) -> None:
        box = centred(middle, pitch * 0.9, tall)
        if of.heights:
            box.setTop(box.bottom() - max(2, tall * of.heights[index]))
            _paint_bar(canvas, box, of.texts[index], tone)
        else:
            canvas.cell(box, of.texts[index], tone, min(tall * 0.52, 40))

    if not row.texts and t == 1:
        start = QPointF(left + 8, centre(0).y())
        canvas.text("empty", start, _NAME_SIZE, theme.finished, align=Align.LEFT)
    came_from = dict(_moves(before.texts, row.texts))
    for index in range(len(row.texts), len(before.texts) if t < 1 else 0):
        with canvas.faded(1 - t):
            paint_item(before, index, centre(index) - QPointF(0, 30 * t), Tone.FINISHED)
    for index in sorted(range(len(row.texts)), key=came_from.__contains__):
        origin = came_from.get(index, index)
        tone = Tone.LOOKING if index in came_from and before.texts != row.texts else Tone.PLAIN
        if tone is Tone.PLAIN and row.span is not None:
            tone = Tone.ACTIVE if index in row.span else Tone.FINISHED
        elif tone is Tone.PLAIN and index in row.pointers.values():
            tone = Tone.ACTIVE
        if origin is None:
            with canvas.faded(t):
                paint_item(row, index, centre(index) - QPointF(0, 30 * (1 - t)), tone)
        else:  # Two that change places pass over and under each other.
            lift = 0 if row.heights else math.sin(math.pi * t) * tall * 0.4
            arc = QPointF(0, lift * ((origin > index) - (origin < index)))
            paint_item(row, index, between(centre(origin), centre(index), t) + arc, tone)
    if has_pointers:
        every = math.ceil((text_width(str(places), LEGIBLE) + 8) / pitch)
        for index in range(0, len(row.texts), every):
            under = QPointF(centre(index).x(), foot + _INDEX_HEIGHT / 2 + 2)
            canvas.text(str(index), under, LEGIBLE, theme.finished)
        for index, names in _by_index(row.pointers).items():
            was = before.pointers.get(names[0], index)
            x = between(centre(was), centre(index), t).x()
            _paint_pointer(canvas, QPointF(x, foot + _INDEX_HEIGHT + 2), names, max(pitch, 40))


def _moves(before: list[str], after: list[str]) -> Iterator[tuple[int, int | None]]:
    """Each place that has changed, and where its item came from, or None if it is new."""
    left: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(before):
        if after[index : index + 1] != [text]:
            left[text].append(index)
    for index, text in enumerate(after):
        if before[index : index + 1] != [text]:
            yield index, left[text].pop(0) if left[text] else None


def _by_index(pointers: dict[str, int]) -> dict[int, list[str]]:
    names = defaultdict(list)
    for name, index in pointers.items():
        names[index].append(name)
    return names


def _paint_pointer(canvas: Canvas, tip: QPointF, names: list[str], width: float) -> None:
    colour, text = canvas.theme.active, ",".join(names)
    canvas.arrowhead(tip, tip + QPointF(0, 1), colour, 14)
    size = max(14, fitting_size(text, width - 4, 22, bold=True))
    canvas.text(text, tip + QPointF(0, 28), size, colour, bold=True)


def _paint_bar(canvas: Canvas, box: QRectF, text: str, tone: Tone) -> None:
    theme = canvas.theme
    fill, outline, ink = theme.cell(tone)
    if tone is not Tone.LOOKING:
        fill = theme.tint(theme.finished if tone is Tone.FINISHED else theme.active, 0.16)
        outline = theme.active if tone is Tone.ACTIVE else theme.line
    if box.width() < 6:
        canvas.painter.fillRect(box, theme.looking if tone is Tone.LOOKING else outline)
        return
    canvas.box(box, fill, outline, 1 if tone is Tone.FINISHED else 2, radius=4)
    size = fitting_size(text, box.width() - 4, min(28, box.height() * 0.8), bold=True)
    if size >= SMALLEST:
        at = QPointF(box.center().x(), box.bottom() - min(box.height() / 2, size))
        canvas.text(text, at, size, ink, bold=True)
