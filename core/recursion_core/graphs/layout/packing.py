"""Setting a drawing's unconnected parts together, to suit a stage that is wider than tall."""

from recursion_core.graphs.layout.geometry import GAP_ACROSS, Box, Layout, Point, bounding, span_of
from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.queries import needers, reachable
from recursion_core.progress import Progress

_MOST_PARTS = 40  # The search for places is cubic. Graphviz's own square block serves for more.


def repacked(graph: Graph, layout: Layout, progress: Progress) -> Layout:
    parts = _parts(graph, progress)
    if not 1 < len(parts) <= _MOST_PARTS:
        return layout
    extents = [(part, _bounds(layout, part, progress)) for part in parts]
    placed: list[Box] = []
    shifts: dict[str, Point] = {}
    for part, old in sorted(extents, key=lambda each: -each[1].width * each[1].height):
        progress.check()
        placed.append(new := _best_place(old, placed))
        shifts.update(dict.fromkeys(part, (new.x - old.x, new.y - old.y)))
    boxes = {
        node: box._replace(x=box.x + shifts[node][0], y=box.y + shifts[node][1])
        for node, box in layout.boxes.items()
    }
    routes = {
        (a, b): tuple((x + shifts[a][0], y + shifts[a][1]) for x, y in route)
        for (a, b), route in layout.routes.items()
    }
    return min(Layout.of(boxes, routes, progress), layout, key=lambda each: round(each.span))


def _parts(graph: Graph, progress: Progress) -> list[set[str]]:
    links = {node: [*graph.needs[node], *users] for node, users in needers(graph, progress).items()}
    parts: list[set[str]] = []
    seen: set[str] = set()
    for node in links:
        if node not in seen:
            parts.append(reachable(links, [node], progress))
            seen |= parts[-1]
    return parts


def _bounds(layout: Layout, part: set[str], progress: Progress) -> Box:
    routes = {edge: route for edge, route in layout.routes.items() if edge[0] in part}
    return Layout.of({node: layout.boxes[node] for node in part}, routes, progress).bounds


def _best_place(box: Box, placed: list[Box]) -> Box:
    """Just right of or just below another part, wherever the whole then needs the least room."""
    if not placed:
        return box
    whole = bounding(corner for other in placed for corner in other.corners()).corners()
    tries = (
        box._replace(x=x + box.width / 2, y=y + box.height / 2)
        for (left, top), (right, bottom) in map(Box.corners, placed)
        for x, y in ((right + GAP_ACROSS, top), (left, bottom + GAP_ACROSS))
    )
    free = (
        new for new in tries if not any(new.overlaps(other, GAP_ACROSS - 1) for other in placed)
    )
    return min(free, key=lambda new: span_of(bounding([*whole, *new.corners()])))
