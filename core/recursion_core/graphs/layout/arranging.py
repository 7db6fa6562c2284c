"""Chooses how to lay a graph out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from recursion_core.graphs.layout import graphviz
from recursion_core.graphs.layout.geometry import (
    BAND_LABEL_WIDTH,
    GAP_ACROSS,
    GAP_DOWN,
    NODE_HEIGHT,
    Band,
    Box,
    Layout,
    Route,
    bounding,
    size_for,
)
from recursion_core.graphs.layout.layered import condensed_layers, in_layers
from recursion_core.graphs.layout.pins import Pins, place
from recursion_core.graphs.layout.routing import loop, route_around, straight
from recursion_core.graphs.model.cycles import Group
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced

_MOST_NEW_ROUTES = 600  # More edges than this are drawn straight.
_BETWEEN_BANDS = 6
_FEW_BANDS = 4  # These have room to be tall.


def lay_out(graph: Graph, progress: Progress | None = None, pins: Pins | None = None) -> Layout:
    """Keeps what is pinned. With none of its nodes pinned, the graph is laid out afresh."""
    progress = progress or Progress()
    sizes = {node: size_for(graph.label(node)) for node in paced(graph.needs, progress)}
    if not sizes:
        return Layout.of({}, {}, progress)
    if pins and any(node in sizes for node, _, _ in pins.nodes):
        boxes = place(graph, sizes, pins, progress)
        known = {(a, b): route for a, b, route in pins.edges}
        return Layout.of(boxes, _routes(graph, boxes, known, progress), progress)
    if graph.edge_count > graphviz.MOST_EDGES:
        why = f"There are more than {graphviz.MOST_EDGES:,} edges"
    elif len(sizes) > graphviz.MOST_NODES:
        why = f"There are more than {graphviz.MOST_NODES:,} nodes"
    else:
        try:
            return graphviz.with_graphviz(graph, sizes, progress)
        except graphviz.GraphvizError as error:
            why = str(error)
    progress.report("Laying out the graph")
    boxes = in_layers(graph, condensed_layers(graph, progress), sizes, progress)
    note = f"{why}, so the layout is a plain one."
    return Layout.of(boxes, _routes(graph, boxes, {}, progress), progress, note)


def lay_out_rows(
    graph: Graph, rows: Sequence[Sequence[Group]], progress: Progress, gap: float = GAP_DOWN
) -> Layout:
    """The rows stand from the top down. Graphviz is not asked, so a few nodes take no time."""
    sizes = {node: size_for(graph.label(node)) for node in paced(graph.needs, progress)}
    boxes = in_layers(graph, rows, sizes, progress, gap)
    return Layout.of(boxes, _routes(graph, boxes, {}, progress), progress)


def lay_out_bands(
    graph: Graph, rows: Mapping[tuple[str, str], Sequence[Group]], progress: Progress
) -> Layout:
    """Each row is keyed by its band's title and detail."""
    gap = GAP_DOWN * (2 if len(rows) <= _FEW_BANDS else 1)
    layout = lay_out_rows(graph, list(rows.values()), progress, gap)
    (left, _), (right, _) = layout.bounds.corners()
    left, right = left - GAP_ACROSS - BAND_LABEL_WIDTH, right + GAP_ACROSS
    reach = (NODE_HEIGHT + gap - _BETWEEN_BANDS) / 2
    bands = []
    for words, row in paced(rows.items(), progress):
        ys = [layout.boxes[node].y for group in row for node in group]
        bands.append(Band(*words, bounding([(left, min(ys) - reach), (right, max(ys) + reach)])))
    boxes = [layout.bounds, *(band.box for band in bands)]
    bounds = bounding(corner for box in boxes for corner in box.corners())
    return replace(layout, bounds=bounds, bands=tuple(bands))


def _routes(
    graph: Graph, boxes: Mapping[str, Box], known: Mapping[Edge, Route], progress: Progress
) -> dict[Edge, Route]:
    if sum(edge not in known for edge in paced(graph.edges(), progress)) <= _MOST_NEW_ROUTES:
        return route_around(boxes, graph.edges(), known, progress)
    return {
        (a, b): loop(boxes[a]) if a == b else straight(boxes[a], boxes[b])
        for a, b in paced(graph.edges(), progress)
    }
