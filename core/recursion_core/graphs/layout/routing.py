"""Edges between nodes whose places are already fixed."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice

from recursion_core.graphs.layout.geometry import (
    ARROW_LENGTH,
    CLEARANCE,
    Box,
    Obstacles,
    Point,
    Route,
    along,
)
from recursion_core.graphs.model.graph import Edge
from recursion_core.progress import Progress

_BENDS = [side * bend for bend in (24, 48, 75, 105, 140, 190, 250) for side in (1, -1)]
_TOO_MANY = 6  # Nodes touched. If no bend does better, the edge stays straight.
_APART = 13  # Between the middles of two edges that join the same nodes.


def route_around(
    boxes: Mapping[str, Box], edges: Iterable[Edge], known: Mapping[Edge, Route], progress: Progress
) -> dict[Edge, Route]:
    """Keeps each known route that still fits, and bends the other edges around the nodes."""
    obstacles = Obstacles(boxes.values())
    routes: dict[Edge, Route] = {}
    for edge in edges:
        progress.check()
        route = known.get(edge, ())
        routes[edge] = route if _fits(route, boxes[edge[0]], boxes[edge[1]], obstacles) else ()
    for (a, b), route in routes.items():
        if not route:
            progress.check()
            opposite = routes.get((b, a), ())
            routes[a, b] = (
                loop(boxes[a]) if a == b else _best(boxes[a], boxes[b], obstacles, opposite)
            )
    return routes


def straight(start: Box, end: Box) -> Route:
    first, tip = start.border_towards(end[:2]), end.border_towards(start[:2])
    last = _short_of(tip, first)
    return first, first, last, last, tip


def loop(box: Box) -> Route:
    x, y = box.x + box.width / 2, box.y
    return (x, y - 10), (x + 26, y - 20), (x + 32, y + 15), (x + ARROW_LENGTH, y + 11), (x, y + 9)


def _fits(route: Route, start: Box, end: Box, obstacles: Obstacles) -> bool:
    if len(route) < 5 or len(route) % 3 != 2:
        return False
    ends = (start, route[0]), (end, route[-1])
    attached = all(box.holds(point, 3) and not box.holds(point, -3) for box, point in ends)
    return attached and set(obstacles.touched_by(route, 0)) <= {start, end}


def _best(start: Box, end: Box, obstacles: Obstacles, opposite: Route) -> Route:
    """The least bent route among those that touch the fewest nodes."""
    best, least = straight(start, end), _TOO_MANY
    for bend in (0, *_BENDS):
        route = _bent(start, end, bend) if bend else best
        others = (box for box in obstacles.touched_by(route, CLEARANCE) if box not in (start, end))
        faults = len(list(islice(others, least)))
        faults += bool(opposite) and _runs_beside(route, opposite)
        if faults < least:
            best, least = route, faults
        if not faults:
            break
    return best


def _runs_beside(route: Route, other: Route) -> bool:
    points = list(along(route, 5))
    return any(math.dist(points[len(points) // 2], point) < _APART for point in along(other, 5))


def _bent(start: Box, end: Box, bend: float) -> Route:
    dx, dy = end.x - start.x, end.y - start.y
    length = math.hypot(dx, dy) or 1
    aside_x, aside_y = dy / length * bend, -dx / length * bend
    first, tip = (
        box.border_towards((start.x + dx * share + aside_x, start.y + dy * share + aside_y))
        for box, share in ((start, 0.4), (end, 0.6))
    )
    # The handles carry on the way the curve leaves each box, so it never doubles back.
    reach = math.dist(first, tip) * 0.25
    early, late = (
        _towards(point, box[:2], -(reach + abs(bend) * 0.3))
        for point, box in ((first, start), (tip, end))
    )
    return first, early, late, _short_of(tip, late), tip


def _short_of(tip: Point, source: Point) -> Point:
    return _towards(tip, source, min(ARROW_LENGTH, math.dist(tip, source)))


def _towards(point: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(point, goal) or 1)
    return point[0] + (goal[0] - point[0]) * share, point[1] + (goal[1] - point[1]) * share
