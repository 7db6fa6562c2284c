"""A layered layout in linear time, for graphs too large for Graphviz and for when it is absent."""

from collections.abc import Iterator, Mapping, Sequence

from recursion_core.graphs.layout.geometry import GAP_ACROSS, GAP_DOWN, NODE_HEIGHT, Box, Size
from recursion_core.graphs.model.cycles import Group, analyse
from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.queries import levels, needers
from recursion_core.progress import Progress, paced


def condensed_layers(graph: Graph, progress: Progress) -> list[list[Group]]:
    return levels(graph, analyse(graph, progress), progress)[::-1]


def in_layers(
    graph: Graph,
    layers: Sequence[Sequence[Group]],
    sizes: Mapping[str, Size],
    progress: Progress,
    gap_down: float = GAP_DOWN * 1.5,
) -> dict[str, Box]:
    """The layers from the top down, each sorted to stand under what needs it."""
    users = needers(graph, progress)
    width = max(1000, 170 * len(sizes) ** 0.5)  # A wider layer wraps, to keep the picture compact.
    boxes: dict[str, Box] = {}
    y = 0.0

    def pull(group: tuple[str, ...]) -> float:
        xs = [boxes[user].x for node in group for user in users[node] if user in boxes]
        return sum(xs) / len(xs) if xs else 0

    for layer in paced(layers, progress):
        pulls = {group[0]: pull(group) for group in paced(layer, progress)}
        groups = sorted(layer, key=lambda group: pulls[group[0]])
        # Members of a cyclic group stand side by side, so their arrows need room between them.
        widths = {
            node: sizes[node][0]
            + GAP_ACROSS * (2.5 if len(group) > 1 or node in graph.needs[node] else 1.5)
            for group in groups
            for node in group
        }
        for row in _rows(widths, width, progress):
            x = -sum(widths[node] for node in row) / 2
            for node in row:
                boxes[node] = Box(x + widths[node] / 2, y, *sizes[node])
                x += widths[node]
            y += NODE_HEIGHT + gap_down
    return {node: boxes[node] for node in graph.needs}


def _rows(widths: Mapping[str, float], most: float, progress: Progress) -> Iterator[list[str]]:
    row: list[str] = []
    used = 0.0
    for node, width in paced(widths.items(), progress):
        if row and used + width > most:
            yield row
            row, used = [], 0
        row.append(node)
        used += width
    yield row
