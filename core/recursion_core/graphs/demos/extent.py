"""Which part of a graph to draw, when the whole would be illegible."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.graphs.demos.picture import names_of
from recursion_core.graphs.layout import Layout, Pins, lay_out
from recursion_core.graphs.model.cycles import Analysis
from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.queries import nearest_first, part
from recursion_core.progress import Progress, paced

MOST_NODES_DRAWN = 3000
MOST_EDGES_DRAWN = 20_000

_ALWAYS_WHOLE = 60  # Nodes.
_WHOLE_IF_LABELLED = 150
_SPAN_WITH_LABELS = 2400  # A drawing that needs a wider stage than this is too small for names.
_SPAN_OF_A_PART = 1000
_PART_SIZES = (24, 16, 12, 9, 6)
_LARGEST_EDITED_PART = 40


class Extent(StrEnum):
    AUTOMATIC = "automatic"  # The whole of a small graph, and a telling part of a large one.
    WHOLE = "whole"
    CYCLES = "cycles"


class Drawn(Struct, frozen=True):
    graph: Graph
    layout: Layout
    which: str = ""  # Words for the part, such as "on cycles".


Arrange = Callable[[Graph], Layout]


def draw(
    graph: Graph,
    analysis: Analysis,
    view: Extent,
    near: Sequence[str],
    subject: Sequence[str],
    pins: Pins | None,
    progress: Progress,
    close_up: bool = False,
    arrange: Arrange | None = None,
) -> Drawn:
    """`subject` holds the nodes that a question is about, the most important first.

    For a `close_up`, they are drawn alone unless the whole graph is easy to read.
    `arrange` takes the place of the usual layout and of the pins.
    """

    def drawn(shown: Graph, which: str = "") -> Drawn:
        if arrange:
            return Drawn(shown, arrange(shown), which)
        return Drawn(
            shown, lay_out(shown, progress, pins if pins and pins.suit(shown) else None), which
        )

    def largest_legible(nodes: Callable[[int], Sequence[str]], which: str) -> Drawn:
        for size in _PART_SIZES:
            attempt = drawn(part(graph, nodes(size), progress), which)
            if attempt.layout.span <= _SPAN_OF_A_PART:
                break
        return attempt

    size = len(graph.needs)
    if view is Extent.WHOLE and not near:
        _check_size(graph)
        return drawn(graph)
    pinned = [node for node, _, _ in pins.nodes if node in graph.needs] if pins else []
    if 0 < len(pinned) <= _LARGEST_EDITED_PART and size > _ALWAYS_WHOLE and not subject:
        return drawn(part(graph, pinned, progress), "as edited")
    only_cycles = view is Extent.CYCLES and bool(analysis.cycles)
    if not near and not only_cycles and size <= _WHOLE_IF_LABELLED:
        whole = drawn(graph)
        labelled = size <= _ALWAYS_WHOLE or whole.layout.span <= _SPAN_WITH_LABELS
        if whole.layout.span <= _SPAN_OF_A_PART or (labelled and not close_up):
            return whole
    if not near and subject and (close_up or not only_cycles):
        return largest_legible(lambda most: subject[:most], "the first in the answer")
    if not near and analysis.cycles:
        return largest_legible(partial(_on_cycles, analysis), "on cycles")
    near = near or [max(paced(graph.needs, progress), key=lambda node: len(graph.needs[node]))]
    around = nearest_first(graph, near, _PART_SIZES[0], progress)
    names = names_of(graph, near, most=3)
    return largest_legible(lambda most: around[:most], f"around {names}")


def _check_size(graph: Graph) -> None:
    if len(graph.needs) > MOST_NODES_DRAWN or graph.edge_count > MOST_EDGES_DRAWN:
        raise InputError(
            f"A graph is drawn whole only up to {MOST_NODES_DRAWN:,} nodes and "
            f"{MOST_EDGES_DRAWN:,} edges, so find a node to see the part around it."
        )


def _on_cycles(analysis: Analysis, most: int) -> list[str]:
    """Whole groups while they fit. A large group is represented by its shortest cycle."""
    nodes: list[str] = []
    for group in analysis.cycles:
        more = group.members if len(group.members) <= most else group.path[:-1][:most]
        if len(nodes) + len(more) > most:
            break
        nodes += more
    return nodes
