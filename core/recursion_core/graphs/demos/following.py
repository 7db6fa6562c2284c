"""The few nodes to draw at each step, when a search has left the part that was drawn first."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import groupby

from msgspec import Struct

from recursion_core.graphs.layout import Layout, lay_out_rows
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress, paced
from recursion_core.tracing.trace import Snapshot

Rows = Mapping[str, int]  # Nodes, each with a number that grows down the picture.

_MOST_ROWS, _MOST_IN_A_ROW, _MOST_NODES = 5, 3, 10
# Parts are chosen for this many steps at a time, so a jump to any step costs the same.
_STRETCH = 300
_KEPT = 8


class Part(Struct, frozen=True, eq=False):
    graph: Graph
    layout: Layout
    heading: str = ""  # Empty for the whole graph.
    hidden_edges: Mapping[str, int] = {}  # For each node, how many edges lead out of the drawing.


class Follower:
    """A part stays on screen for as many steps as it can hold, so the picture seldom moves."""

    def __init__(self, graph: Graph, first: Part, progress: Progress) -> None:
        self._graph, self._first = graph, first
        self._users = Counter(needed for _, needed in paced(graph.edges(), progress))
        self._stretches: dict[int, list[Rows | None]] = {}
        self._parts: dict[tuple[tuple[str, int], ...], Part] = {}

    def part_at(self, now: Snapshot, named: Callable[[Snapshot], Rows]) -> Part:
        """`named` gives the nodes that a step is about."""
        stretches, parts = self._stretches, self._parts  # Another thread may replace them.
        start = now.index - now.index % _STRETCH
        if start not in stretches:
            steps = range(start, min(start + _STRETCH, len(now.trace)))
            found = self._divide([named(now.trace[step]) for step in steps])
            self._stretches = stretches = dict(list(stretches.items())[-_KEPT:]) | {start: found}
        rows = stretches[start][now.index - start]
        if rows is None:
            return self._first
        key = tuple(rows.items())
        if key not in parts:
            self._parts = parts = dict(list(parts.items())[-_KEPT:]) | {key: self._part(rows)}
        return parts[key]

    def _divide(self, steps: list[Rows]) -> list[Rows | None]:
        """Steps that share a part share one dictionary. None stands for the first part."""
        found: list[Rows | None] = []
        rows: dict[str, int] | None = None
        for named in steps:
            if not named or (rows is None and named.keys() <= self._first.graph.needs.keys()):
                rows = None
            elif rows and (named.keys() <= rows.keys() or _fits({**named, **rows})):
                rows.update({**named, **rows})
            else:
                rows = dict(named)
            found.append(rows)
        return found

    def _part(self, rows: Rows) -> Part:
        whole = self._graph
        needs = {node: tuple(n for n in whole.needs[node] if n in rows) for node in rows}
        graph = Graph(needs, {node: whole.label(node) for node in rows})
        # By name, since the order of the visits would show which comes next.
        levels = groupby(sorted(rows, key=lambda node: (rows[node], node)), rows.__getitem__)
        layout = lay_out_rows(graph, [[(n,) for n in row] for _, row in levels], Progress())
        hidden = Counter({node: len(whole.needs[node]) + self._users[node] for node in rows})
        hidden -= Counter(end for edge in graph.edges() for end in edge)
        heading = f"Following the search: {len(rows)} of {len(whole.needs):,} nodes"
        heading += "; +n counts edges not drawn" * bool(hidden)
        return Part(graph, layout, heading, hidden)


def _fits(rows: Rows) -> bool:
    widths = Counter(rows.values())
    return (
        len(rows) <= _MOST_NODES
        and len(widths) <= _MOST_ROWS
        and max(widths.values()) <= _MOST_IN_A_ROW
    )
