"""The shapes of a drawn graph. y grows downwards, and labels are FONT_SIZE units high."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from recursion_core.graphs.model.graph import Edge
from recursion_core.progress import Progress, paced
from recursion_core.words import one_line

FONT_SIZE = 18
NODE_HEIGHT = 38
GAP_ACROSS = 24
GAP_DOWN = 34
ARROW_LENGTH = 11
BAND_LABEL_WIDTH = 130
CLEARANCE = 7  # The most room that an edge asks for beside a node.

_LONGEST_LABEL = 32
_CELL = 40

Point = tuple[float, float]
Size = tuple[float, float]
# A start, three points for each cubic Bézier piece, and last the arrow's tip.
Route = tuple[Point, ...]


class Box(NamedTuple):
    """A rectangle, placed by its centre."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, point: Point, margin: float = 0) -> bool:
        return (
            abs(point[0] - self.x) <= self.width / 2 + margin
            and abs(point[1] - self.y) <= self.height / 2 + margin
        )

    def overlaps(self, other: "Box", margin: float = 0) -> bool:
        return (
            abs(other.x - self.x) < (self.width + other.width) / 2 + margin
            and abs(other.y - self.y) < (self.height + other.height) / 2 + margin
        )

    def corners(self) -> tuple[Point, Point]:
        across, down = self.width / 2, self.height / 2
        return (self.x - across, self.y - down), (self.x + across, self.y + down)

    def border_towards(self, point: Point) -> Point:
        """Where a line from the centre towards the point leaves the box."""
        dx, dy = point[0] - self.x, point[1] - self.y
        reach = max(abs(dx) / self.width, abs(dy) / self.height) * 2
        return (self.x + dx / reach, self.y + dy / reach) if reach else (self.x, self.y)


class Band(NamedTuple):
    """A strip across the drawing, with words at its left end."""

    title: str
    detail: str
    box: Box


class Layout(Struct, frozen=True):
    boxes: Mapping[str, Box]
    routes: Mapping[Edge, Route]
    bounds: Box
    note: str = ""  # Why the plain layout was used, if it was.
    bands: tuple[Band, ...] = ()

    @property
    def span(self) -> float:
        return span_of(self.bounds)

    @classmethod
    def of(
        cls,
        boxes: Mapping[str, Box],
        routes: Mapping[Edge, Route],
        progress: Progress,
        note: str = "",
    ) -> "Layout":
        points = [point for box in paced(boxes.values(), progress) for point in box.corners()]
        for route in paced(routes.values(), progress):
            if not is_straight(route):  # A straight one stays between its boxes.
                points += bounding(along(route, 30)).corners()
        return cls(boxes, routes, bounding(points), note)


def span_of(box: Box) -> float:
    """The width of the smallest stage, of the usual shape, that holds the box."""
    return max(box.width, box.height * 1.9)


def bounding(points: Iterable[Point]) -> Box:
    listed = list(points) or [(0.0, 0.0)]
    xs, ys = [x for x, _ in listed], [y for _, y in listed]
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    return Box((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)


def is_straight(route: Route) -> bool:
    return len(route) == 5 and route[0] == route[1] and route[2] == route[3]


def along(route: Route, spacing: float = 14) -> Iterator[Point]:
    """Points on the route, from its start to its tip, about `spacing` apart."""
    yield route[0]
    for start in range(0, len(route) - 2, 3):
        a, b, c, d = route[start : start + 4]
        length = math.dist(a, b) + math.dist(b, c) + math.dist(c, d)
        count = min(int(length / spacing) + 1, 200)
        for step in range(1, count + 1):
            t = step / count
            s = 1 - t
            p, q, r, u = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
            yield (
                p * a[0] + q * b[0] + r * c[0] + u * d[0],
                p * a[1] + q * b[1] + r * c[1] + u * d[1],
            )
    yield route[-1]


class Obstacles:
    """Boxes, filed by where they are."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        self._cells: dict[Point, list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in _cells_near(box, CLEARANCE):
            self._cells[cell].append(box)

    def crowd(self, box: Box) -> bool:
        cells = _cells_near(box, GAP_ACROSS)
        near = (other for cell in cells for other in self._cells.get(cell, ()))
        return any(box.overlaps(other, GAP_ACROSS - 2) for other in near)

    def touched_by(self, route: Route, margin: float) -> Iterator[Box]:
        """Each once, and only when asked for, so that a hopeless route is soon given up."""
        touched = set()
        for point in along(route):
            for box in self._cells.get((point[0] // _CELL, point[1] // _CELL), ()):
                if box.holds(point, margin) and box not in touched:
                    touched.add(box)
                    yield box


def _cells_near(box: Box, margin: float) -> Iterator[Point]:
    (left, top), (right, bottom) = box.corners()
    for column in range(int((left - margin) // _CELL), int((right + margin) // _CELL) + 1):
        for row in range(int((top - margin) // _CELL), int((bottom + margin) // _CELL) + 1):
            yield column, row


def drawn_label(label: str) -> str:
    """One line of bounded length. Long names tend to differ at their ends, so both ends stay."""
    line = one_line(label)
    half = _LONGEST_LABEL // 2
    return line if len(line) <= _LONGEST_LABEL else f"{line[: half - 1]}…{line[-half:]}"


def size_for(label: str) -> Size:
    """Estimated without a font, so that a graph is laid out alike on every machine."""
    text = FONT_SIZE * sum(map(_width_in_ems, drawn_label(label)))
    return max(2 * round(text / 2) + 24, 48), NODE_HEIGHT


def _width_in_ems(character: str) -> float:
    if character in "ijlI.,:;'|! ":
        return 0.29
    if character in "frt()[]/-_1":
        return 0.43
    if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.72 if character.isupper() else 0.61
