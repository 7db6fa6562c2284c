"""Stacks of numbers as discs on pegs."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Canvas, between, centred
from recursion_desktop.drawing.text import SMALLEST

_FOOT = 64  # For each peg's name, and the variables that name it.


class Peg(Struct, frozen=True):
    name: str
    discs: list[int]  # From the bottom.
    roles: str = ""  # The current call's variables that stand for it.


def paint_towers(
    canvas: Canvas,
    area: QRectF,
    largest: int,
    before: list[Peg],
    pegs: list[Peg],
    t: float,
    to_come: list[Peg],
) -> None:
    """The discs `to_come` are outlined, while the program has yet to put any on."""
    theme, pitch = canvas.theme, area.width() / len(pegs)
    discs = max(3, sum(len(peg.discs) for peg in to_come or pegs), min(largest, 12))
    thick = min(pitch / 4, (area.height() - _FOOT) / (discs + 2))
    spare = area.height() - _FOOT - thick * (discs + 2)
    floor = area.bottom() - _FOOT - spare / 2
    top = floor - thick * (discs + 0.6)

    def place(peg: int, level: float) -> QPointF:
        return QPointF(area.left() + (peg + 0.5) * pitch, floor - (level + 0.5) * thick)

    def shape(at: QPointF, disc: int) -> QRectF:
        return centred(at, pitch * (0.24 + 0.7 * min(1, max(0, disc) / largest)), thick * 0.92)

    for number, peg in enumerate(pegs):
        x = place(number, 0).x()
        canvas.box(QRectF(x - 5, top, 10, floor - top + 4), theme.line, radius=5)
        canvas.text(peg.name, QPointF(x, floor + 28), 26, bold=True, width=pitch)
        canvas.text(peg.roles, QPointF(x, floor + 55), 20, theme.active, bold=True, width=pitch)
    canvas.box(QRectF(area.left(), floor, area.width(), 8), theme.finished, radius=4)

    for number, level, disc in _places(to_come):
        box = shape(place(number, level), disc)
        canvas.box(box, theme.card, theme.active, 2, radius=box.height() / 2, dashed=True)
    old, new = _places(before), _places(pegs)
    lifted = [spot for spot in old if spot not in new]
    for spot in sorted(new, key=lambda spot: spot not in old):
        number, level, disc = spot
        at, origin = place(number, level), next((s for s in lifted if s[2] == disc), None)
        if spot not in old and origin:
            at = _carried(place(*origin[:2]), at, top - thick * 0.7, t)
        box = shape(at, disc)
        fill, outline, ink = theme.cell(Tone.ACTIVE if spot in old or not origin else Tone.LOOKING)
        if spot in old or not origin:
            fill = theme.tint(theme.active, 0.16)
        with canvas.faded(1 if spot in old or origin else t):
            canvas.box(box, fill, outline, 2, radius=box.height() / 2)
            if thick * 0.6 >= SMALLEST:
                canvas.text(str(disc), at, min(30, thick * 0.6), ink, bold=True)


def _places(pegs: list[Peg]) -> list[tuple[int, int, int]]:
    return [
        (number, level, disc)
        for number, peg in enumerate(pegs)
        for level, disc in enumerate(peg.discs)
    ]


def _carried(start: QPointF, end: QPointF, height: float, t: float) -> QPointF:
    """Up, across and down."""
    way = [start, QPointF(start.x(), height), QPointF(end.x(), height), end]
    leg = min(2, int(t * 3))
    return between(way[leg], way[leg + 1], t * 3 - leg)
