"""What is marked on a graph at one step. It says what things mean, and a stage draws them."""

from collections.abc import Sequence

from msgspec import Struct

from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.tracing.demo import Tone
from recursion_core.words import isolated, listed, one_line, shortened, unbroken

MOST_IN_ROW = 40  # Of a longer row, only the latest are named.
_MOST_SPELLED = 8


class NodeMark(Struct, frozen=True):
    tone: Tone = Tone.PLAIN
    filled: bool = False
    on_cycle: bool = False
    badge: str = ""


class EdgeMark(Struct, frozen=True):
    tone: Tone
    cut: bool = False


class Picture(Struct):
    nodes: dict[str, NodeMark] = {}
    edges: dict[Edge, EdgeMark] = {}
    others: Tone = Tone.PLAIN  # Of the nodes and edges that have no mark.
    current: str | None = None  # The node of the call on top of the stack.
    followed: Edge | None = None  # The edge that this step travels along.
    backwards: bool = False  # Whether it travels against the arrow.
    legend: Sequence[tuple[str, NodeMark]] = ()
    # Beneath the drawing stand a row of nodes, such as the order so far, and lines of text.
    row_title: str = ""
    row: Sequence[str] = ()
    row_length: int = 0
    row_tone: Tone = Tone.DONE
    lines: Sequence[str] = ()
    lines_tone: Tone = Tone.CONFLICT
    key: str = ""  # Says how to read a picture that has no legend.
    banded: bool = False  # The layout's bands are shown.
    line_count: int = 0  # How many there are, if `lines` holds only some.
    line_count_is_least: bool = False  # There are more than could be counted.

    def keep_only(self, part: Graph) -> None:
        """Drop the marks of what is not drawn. A huge graph's would burden the collector."""
        self.nodes = {node: self.nodes[node] for node in part.needs if node in self.nodes}
        self.edges = {edge: self.edges[edge] for edge in part.edges() if edge in self.edges}


def name_of(graph: Graph, node: str, most: int = 30) -> str:
    name = shortened(one_line(graph.label(node)), most)
    safe = isolated(name)
    # A line that broke inside an isolated name would leave the rest of it exposed.
    return (name if safe == name else unbroken(safe)) or "“”"


def names_of(graph: Graph, nodes: Sequence[str], most: int = 6) -> str:
    """`a, b and 3 more`. Only those that are shown are looked up."""
    return listed([*(name_of(graph, node) for node in nodes[:most]), *nodes[most:]], most)


def spelled_nodes(ring: Sequence[str], length: int) -> Sequence[str]:
    """Those that are named when a cycle is spelled out."""
    return ring if length <= _MOST_SPELLED else (ring[0], *ring[-3:])


def cycle_in_words(graph: Graph, ring: Sequence[str], length: int = 0) -> str:
    """`a → b → a`. A long cycle may be given by its start and its last few, with its length."""
    length = length or len(ring) - 1
    start, *rest = (name_of(graph, node) for node in spelled_nodes(ring, length))
    if length <= _MOST_SPELLED:
        return " → ".join([start, *rest])
    return f"{' → '.join([start, '…', *rest])} ({length:,} nodes)"
