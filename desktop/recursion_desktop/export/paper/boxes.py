"""Things of a known size, and the ways to put them together."""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from msgspec import Struct
from PySide6.QtCore import QPointF

from recursion_desktop.drawing.canvas import Canvas


class Box(Struct, frozen=True):
    width: float
    height: float
    draw: Callable[[Canvas], object] = lambda _: None  # With its top left corner at (0, 0).
    keeps_with_next: bool = False  # As a heading does.

    def paint(self, canvas: Canvas, corner: QPointF, scale: float = 1) -> None:
        canvas.painter.save()
        canvas.painter.translate(corner)
        canvas.painter.scale(scale, scale)
        self.draw(canvas)
        canvas.painter.restore()

    def scaled(self, scale: float) -> "Box":
        return Box(
            self.width * scale,
            self.height * scale,
            lambda canvas: self.paint(canvas, QPointF(), scale),
            self.keeps_with_next,
        )

    def within(self, width: float, height: float = inf) -> "Box":
        """Made smaller, if it must be."""
        scale = min(width / max(self.width, 1), height / max(self.height, 1))
        return self if scale >= 1 else self.scaled(scale)


def _placed(width: float, height: float, places: Sequence[tuple[Box, QPointF]]) -> Box:
    def draw(canvas: Canvas) -> None:
        for box, corner in places:
            box.paint(canvas, corner)

    return Box(width, height, draw)


def stacked(boxes: Iterable[Box], gap: float = 0) -> Box:
    places, y = [], 0.0
    for box in boxes:
        places.append((box, QPointF(0, y)))
        y += box.height + gap
    return _placed(max((box.width for box, _ in places), default=0), max(0, y - gap), places)


def side_by_side(boxes: Sequence[Box], width: float) -> Box:
    """With equal room on both sides of each."""
    spare = (width - sum(box.width for box in boxes)) / len(boxes)
    height, x, places = max(box.height for box in boxes), spare / 2, []
    for box in boxes:
        places.append((box, QPointF(x, (height - box.height) / 2)))
        x += box.width + spare
    return _placed(width, height, places)


def flowed(boxes: Iterable[Box], width: float, gap: float = 16) -> Box:
    """In rows, as words fill lines."""
    rows: list[list[Box]] = []
    for box in (box.within(width) for box in boxes):
        if not rows or sum(each.width + gap for each in rows[-1]) + box.width > width:
            rows.append([])
        rows[-1].append(box)
    return stacked((side_by_side(row, width) for row in rows), gap)


def paginated(boxes: Iterable[Box], height: float, gap: float, squeeze: float = 1) -> list[Box]:
    """No box is split. A page may be shrunk to `squeeze`, and a box that is too tall, further."""
    pages: list[list[Box]] = []
    held: list[Box] = []
    used = 0.0
    for box in boxes:
        held.append(box)
        if box.keeps_with_next:
            continue
        unit, held = stacked(held, gap).within(inf, height), []
        if not pages or (used + unit.height) * squeeze > height:
            pages.append([])
            used = 0
        pages[-1].append(unit)
        used += unit.height + gap
    return [stacked(page, gap).within(inf, height) for page in pages]
