"""Chooses how to lay a graph out."""

from collections.abc import Mapping

from recursion_core.graphs.layout import graphviz
from recursion_core.graphs.layout.geometry import Box, Layout, Route, size_for
from recursion_core.graphs.layout.layered import in_layers
from recursion_core.graphs.layout.pins import Pins, place
from recursion_core.graphs.layout.routing import loop, route_around, straight
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced

_MOST_NEW_ROUTES = 600  # More edges than this are drawn straight.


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
    boxes = in_layers(graph, sizes, progress)
    note = f"{why}, so the layout is a plain one."
    return Layout.of(boxes, _routes(graph, boxes, {}, progress), progress, note)


def _routes(
    graph: Graph, boxes: Mapping[str, Box], known: Mapping[Edge, Route], progress: Progress
) -> dict[Edge, Route]:
    if sum(edge not in known for edge in paced(graph.edges(), progress)) <= _MOST_NEW_ROUTES:
        return route_around(boxes, graph.edges(), known, progress)
    return {
        (a, b): loop(boxes[a]) if a == b else straight(boxes[a], boxes[b])
        for a, b in paced(graph.edges(), progress)
    }
